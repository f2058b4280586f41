import pytest

from tests.study.driver import MONDAY, Student, lecture

UNTITLED = "::: {.problem #sum}\nQ: What is two and two?\nA: 4\n:::\n"


@pytest.mark.parametrize(
    "path", ["/", "/today", "/progress", "/flashcards", "/practice/sum?variant=0"]
)
def test_a_page_is_whole_if_its_lecture_is_renamed_half_way(make_client, write_course, path):
    folder = write_course({"old.md": lecture("old", [1], UNTITLED)})
    edits = []

    def clock():
        """Routes ask the time after they have taken up the course."""
        while edits:
            with client.app.state.site.changing():
                edits.pop()()
        return MONDAY

    client = make_client(folder, now=clock)
    Student(client).start().grade(1)
    edits.append(lambda: (folder / "old.md").rename(folder / "new.md"))
    assert client.get(path).status_code == 200
    assert not edits
