import subprocess
import sys

from studyguide.explorers.catalogue import BUILT_IN
from studyguide.explorers.figures import figures_of

READ_FROM_CACHE = """
import sys
from pathlib import Path
from studyguide.explorers.catalogue import BUILT_IN
from studyguide.explorers.figures import figures_of
print(figures_of(BUILT_IN["binomial"], Path(sys.argv[1])), "plotly.basedatatypes" in sys.modules)
"""


def test_a_later_start_reads_figures_back_without_loading_plotly(tmp_path):
    figures = figures_of(BUILT_IN["binomial"], tmp_path)
    command = [sys.executable, "-c", READ_FROM_CACHE, tmp_path]
    assert subprocess.check_output(command, text=True) == f"{figures} False\n"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert figures_of(BUILT_IN["binomial"], tmp_path / "file")[0]["data"]


def test_each_role_has_a_colour_and_a_line_style_of_its_own(tmp_path):
    (figure,) = figures_of(BUILT_IN["beta-posterior"], tmp_path)
    lines = {trace["uid"]: trace.get("line") for trace in figure["data"]}
    roles = ("prior", "likelihood", "posterior")
    assert [lines[role]["color"] for role in roles] == [f"var(--{role})" for role in roles]
    assert len({lines[role]["dash"] for role in roles}) == 3
