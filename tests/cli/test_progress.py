import sys

from studyguide.cli import progress

PATHS = ["a.md", "b.md", "c.md"]


def test_a_quick_load_shows_nothing(capsys):
    assert list(progress.progress(PATHS)) == PATHS
    assert capsys.readouterr() == ("", "")


def test_a_slow_load_counts_lectures_in_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(progress.progress(PATHS)) == PATHS
    out, shown = capsys.readouterr()
    assert out == ""
    assert all(f"{done}/3" in shown for done in (1, 2, 3))


def test_a_log_gets_one_line(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert list(progress.progress(PATHS)) == PATHS
    assert capsys.readouterr().err == "Rendering lectures\n"
