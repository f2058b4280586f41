import pytest

from benchmarks.courses import write_course
from benchmarks.report import Table, percentile, times
from studyguide.course.loading.library import load
from studyguide.course.maths.typesetter import find_formulas


def test_a_generated_course_is_sound_and_its_copies_share_nothing(tmp_path):
    write_course(tmp_path / "course", times=2)
    course = load(tmp_path / "course")
    assert course.diagnostics == ()

    def contents(in_copy):
        found = set()
        for lecture in course.lectures:
            if ("/" in lecture.path) == in_copy:
                runs = [run for card in lecture.cards for run in card.body if isinstance(run, str)]
                found |= {formula for *_, formula in find_formulas("".join(runs))}
                found |= {flashcard.question for flashcard in lecture.flashcards}
        return found

    assert len(contents(True)) > 500
    assert not contents(True) & contents(False)


def test_a_table_replaces_only_the_one_with_its_heading():
    other = str(Table(["Pages", "ms"], [["Home", 1]]))
    new = Table(["Page", "ms"], [["Home", 2.345], ["Search", 1234.5]])
    document = new.put_into(f"{other}\n| Page |\n| --- |\n\nAfter.\n")
    assert document.startswith(other)
    assert document.endswith("| Home | 2.3 |\n| Search | 1,234 |\n\nAfter.\n")
    assert new.put_into(document) == document
    with pytest.raises(LookupError):
        new.put_into(other)


def test_a_lead_is_never_overstated():
    assert times(5.99) == "5.9×"
    assert percentile(range(1, 201), 99) == 198
