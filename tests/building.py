"""A pytest plugin that builds the static files before any test imports the server."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Where the machine has no recent Node, `make` installs one beside Python.
NODE = shutil.which("node", path=sysconfig.get_path("scripts")) or "node"


def pytest_load_initial_conftests():
    if "PYTEST_XDIST_WORKER" not in os.environ:
        subprocess.run([NODE, "backend/build.js"], cwd=ROOT, check=True)


def serve_sources(page):
    """Lets a page import one module of `static/js` by itself, from under /sources/."""

    def answer(route):
        route.fulfill(path=ROOT / "static/js" / route.request.url.partition("/sources/")[2])

    page.route("**/sources/**", answer)
