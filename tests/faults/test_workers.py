"""Several processes, or several courses, on one machine."""

import time
from concurrent.futures import ThreadPoolExecutor

from tests.faults.classroom import COURSE, Grader, Saver
from tests.study.driver import Student


def test_two_workers_serve_one_student_and_both_follow_edits(
    serve, folder, visit, database_options
):
    server = serve(folder, "--workers", 2, *database_options)
    grader = Grader(visit(server.url))

    def send(seen):
        form = {"flashcard": grader.flashcard, "seen": seen, "grade": 3}
        return grader.client.post(grader.address, data=form).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(send, [seen for seen in range(40) for _ in range(3)])) == {303}
    assert grader.stored() == [3] * 40

    Saver(visit(server.url), server, *database_options).step()
    deadline, in_a_row = time.monotonic() + 60, 0
    while in_a_row < 20:
        assert time.monotonic() < deadline, "a worker never showed the edit"
        in_a_row = in_a_row + 1 if "Version 1." in grader.client.get("/lectures/notes").text else 0
    assert "Traceback" not in server.output


def test_two_courses_share_a_browser_and_a_data_folder_but_no_progress(
    serve, write_course, visit, database_options
):
    one, two = (serve(write_course(COURSE, name), *database_options) for name in ("one", "two"))
    first = visit(one.url)
    second = visit(two.url, cookies=first.cookies.jar)  # a browser's cookies ignore the port
    Student(first).start().grade(1)
    Student(second).start().grade(3).grade(3)
    second.post("/progress/delete")
    Student(second).start().grade(4)
    grades = [[review["grade"] for review in Student(client).reviews] for client in (first, second)]
    assert grades == [[1], [4]]
