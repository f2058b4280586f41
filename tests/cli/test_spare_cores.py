import subprocess
import sys
import threading

import pytest

from studyguide.cli import spare_cores
from studyguide.course.library import Library, load
from studyguide.settings import BUNDLED_COURSE, Settings


def help_out(settings):
    """The number of processes that were started, once they have ended."""
    before = set(threading.enumerate())
    spare_cores.start(settings)
    started = set(threading.enumerate()) - before
    for thread in started:
        thread.join()
    return len(started)


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setattr(spare_cores, "_cores", lambda: 3)
    return lambda folder: Settings(folder, "course", tmp_path / "data", tmp_path / "cache")


def test_other_processes_render_the_same_course_and_only_once(settings, monkeypatch, tmp_path):
    monkeypatch.setattr(spare_cores, "BYTES_FOR_EACH", (1, 2, 3))
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    bundled = settings(BUNDLED_COURSE)
    assert help_out(bundled) == 2
    cached = Library(BUNDLED_COURSE, bundled.course_cache).load(may_render=lambda: False)
    assert cached == load(BUNDLED_COURSE)
    assert list(bundled.cache.glob("figures/*/binomial.json"))
    assert help_out(bundled) == 0


def test_a_small_course_gets_no_help(settings, write_course):
    folder = write_course({"a.md": "## A", "CHANGELOG.md": "Not a lecture. " * 10_000})
    assert help_out(settings(folder)) == 0


def test_a_cache_that_cannot_be_written_gets_no_help(settings):
    bundled = settings(BUNDLED_COURSE)
    bundled.cache.touch()
    assert help_out(bundled) == 0


def test_a_process_stops_rendering_when_its_command_has_gone(settings, write_course):
    small = settings(write_course({"a.md": "## A"}))
    places = small.folder, small.course_cache, small.cache
    command = [sys.executable, "-m", spare_cores.__name__, *places, "0", "1", "2"]
    (small.folder / "b.md").write_text("## B")
    subprocess.run(command, check=True)
    assert not small.course_cache.exists()


def test_a_start_from_the_cache_leaves_slow_imports_for_later(tmp_path, cache):
    script = (
        "import sys; from pathlib import Path; from studyguide.cli import serving, settings_for;"
        "serving.create_app(settings_for(None, Path(sys.argv[1]), None)).state.site.refresh();"
        "print(*sys.modules)"
    )
    first, second = (
        set(subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split())
        for _ in range(2)
    )
    assert "fastapi" in first & second
    assert second.isdisjoint(
        ["markdown_it", "quickjs", "alembic", "tomlkit", "sqlalchemy.dialects.postgresql"]
    )
