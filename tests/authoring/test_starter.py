import pytest

from studyguide.authoring.starter import StarterError, create
from studyguide.course.folder.config import course_id
from studyguide.course.loading.library import load
from studyguide.settings import BUNDLED_COURSE
from tests.instructor import contents


def test_the_starter_shows_each_feature_and_passes_check(tmp_path):
    create(tmp_path / "new" / "course", example=False)
    course = load(tmp_path / "new" / "course")
    assert course.diagnostics == ()
    assert all((course.flashcards, course.terms, course.charts, course.files))
    assert {one.parts[0].kind for one in course.problems.values()} == {"number", "choice"}
    assert any(lecture.formulas for lecture in course.lectures)


def test_the_example_is_the_bundled_course_under_an_id_of_its_own(tmp_path):
    copies = [tmp_path / parent / "Statistik für alle" for parent in "ab"]
    for folder in copies:
        create(folder, example=True)
    assert len({course_id(folder) for folder in (*copies, BUNDLED_COURSE)}) == 3
    wanted = {path for path in contents(BUNDLED_COURSE) if not path.endswith((".py", ".pyc"))}
    assert contents(copies[0]).keys() == wanted


def test_nothing_is_overwritten(write_course):
    folder = write_course({"notes.md": "Mine"})
    with pytest.raises(StarterError, match="not empty"):
        create(folder, example=False)
    with pytest.raises(StarterError, match="Not a directory"):
        create(folder / "notes.md", example=False)
    assert contents(folder) == {"notes.md": b"Mine"}


def test_a_fresh_git_repository_counts_as_empty(write_course):
    folder = write_course({".git/HEAD": "ref"})
    create(folder, example=False)
    assert (folder / "course.toml").exists()
