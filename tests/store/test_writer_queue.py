import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from studyguide.store.errors import StoreError
from studyguide.store.writer_queue import WriterQueue


def test_writers_are_served_in_order_of_arrival(tmp_path):
    turns, served = WriterQueue(tmp_path / "lock", patience=60), []

    def write(number):
        with turns.turn():
            served.append(number)

    with ThreadPoolExecutor(20) as pool, turns.turn():
        for number in range(20):
            pool.submit(write, number)
            while len(turns._queue) < number + 2:
                time.sleep(0.001)
    assert served == list(range(20))


@pytest.mark.parametrize("same_process", [True, False])
def test_a_writer_who_gives_up_blocks_nobody(tmp_path, same_process):
    holder = WriterQueue(tmp_path / "lock", patience=0.01)
    other = holder if same_process else WriterQueue(tmp_path / "lock", patience=0.01)
    with holder.turn(), pytest.raises(StoreError, match="busy or locked"), other.turn():
        pytest.fail("two writers at once")
    with other.turn():
        assert len(other._queue) == 1
