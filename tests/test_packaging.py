"""Installed away from the checkout, `studyguide serve` runs the bundled course."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.servers import Server

ROOT = Path(__file__).parents[1]


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The tracked files as they now stand, in a repository of their own."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", cwd=ROOT).splitlines():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=t", "-c", "user.email=t@t.example", "commit", "-qm", "t", cwd=copy)
    return copy


def wheel_by_way_of_the_sdist(repository):
    run(sys.executable, "-m", "build", cwd=repository)
    return next(repository.glob("dist/*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel_by_way_of_the_sdist, git_url])
def test_an_installed_copy_serves_the_bundled_course(tmp_path, repository, source):
    home = tmp_path / "environment"
    venv.create(home)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    run(*pip, "install", "--no-deps", source(repository))
    shutil.rmtree(repository)
    # Dependencies are borrowed. A path added this way does not bring the editable install along.
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    server = Server(None, tmp_path / "data", command=str(home / "bin/studyguide"))
    try:
        server.start()
        assert str(packages) in server.output
        for path in ("/lectures/bayes-theorem", "/explore/binomial"):
            with urlopen(server.url + path) as page:
                assets = set(re.findall(r'"(/static/[^"]+)"', page.read().decode()))
            assert any(asset.endswith("/site.js") for asset in assets)
            for asset in assets:
                with urlopen(server.url + asset) as response:
                    assert response.read()
    finally:
        server.kill()
    run(server.command, "init", tmp_path / "starter")
    run(server.command, "check", tmp_path / "starter")
