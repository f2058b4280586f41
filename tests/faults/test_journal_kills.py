import time
from random import Random

from studyguide.web.site import wall_clock
from tests.faults.classroom import at_work
from tests.study.device import Device
from tests.study.driver import Student

KILLS = 15


class Commuter:
    """Grades offline, then sends that batch again and again until the server acknowledges it."""

    def __init__(self, client, random):
        self.device = Device(client, wall_clock)
        self.random = random
        self.acknowledged = []
        self.batch = []  # the keys of its grades that are not undone

    def step(self):
        device, random = self.device, self.random
        if not device.journal:
            graded = [device.grade(random.randrange(5), random.randint(1, 4)) for _ in range(6)]
            device.undo(graded.pop())
            self.batch = [review["key"] for review in graded]
        device.send()
        self.acknowledged += self.batch

    def stored(self):
        return [review["key"] for review in Student(self.device.client).reviews]


def test_a_batch_counts_whole_and_once_however_often_the_server_is_killed(server, visit):
    random = Random(1)
    commuters = [Commuter(visit(server.url), Random(seed)) for seed in range(2)]
    for _ in range(KILLS):
        with at_work(*commuters):
            time.sleep(random.uniform(0, 0.04))
            server.kill()
        server.start()
        for each in commuters:
            assert each.stored() in (each.acknowledged, each.acknowledged + each.batch)
    for each in commuters:
        each.step()
        assert each.stored() == each.acknowledged
