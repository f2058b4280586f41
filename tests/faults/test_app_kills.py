import time
from random import Random

from tests.faults.classroom import Grader, at_work
from tests.study.driver import Student

KILLS = 10
SAFARI = {"User-Agent": "AppleWebKit"}


class Installer:
    """Installs an app, which sends its ticket until it is answered and then installs the next."""

    def __init__(self, browser, app):
        self.browser, self.app = browser, app
        self.ticket = None

    def step(self):
        if self.ticket is None:
            self.browser.post("/progress/devices/disconnect-others")
            self.app.cookies.clear()
            self.app.get("/")
            manifest = self.browser.get("/manifest.webmanifest", headers=SAFARI).json()
            self.ticket = manifest["start_url"].partition("#app=")[2]
        self.app.post("/progress/devices/app", data={"ticket": self.ticket}).raise_for_status()
        self.browser, self.app, self.ticket = self.app, self.browser, None


def test_a_ticket_is_never_spent_without_joining_the_app(server, visit):
    random, grader = Random(1), Grader(visit(server.url))
    grader.step()
    installer = Installer(grader.client, visit(server.url))
    for _ in range(KILLS):
        with at_work(installer):
            time.sleep(random.uniform(0, 0.04))
            server.kill()
        server.start()
        installer.step()
        grades = [review["grade"] for review in Student(installer.browser).reviews]
        assert grades == grader.acknowledged
