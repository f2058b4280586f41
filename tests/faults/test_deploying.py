"""The nginx settings and the systemd unit, taken from docs/deploying.md as they stand."""

import asyncio
import configparser
import getpass
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.asyncio.client import connect

from studyguide.cli.connections import raise_open_file_limit
from tests.faults.classroom import Grader
from tests.servers import free_port

MANUAL = (Path(__file__).parents[2] / "docs/deploying.md").read_text()
OPEN_LECTURES = 1000


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", MANUAL)


@pytest.fixture
def certificate(tmp_path):
    file = tmp_path / "site.pem"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", file]
    names = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *names, "-out", file], check=True)
    return file


@pytest.fixture
def behind_nginx(serve, folder, certificate, tmp_path):
    """The site's address. Only ports and paths differ from the manual's settings."""
    port = free_port()
    server = serve(folder, "--public-url", f"https://127.0.0.1:{port}")
    events, site = blocks("nginx")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
    site = re.sub(r"/etc/ssl/[\w.]+", str(certificate), site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; user {getpass.getuser()}; {events} http {{ {scratch} {site} }}"
    )
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    as_systemd_would = ["prlimit", "--nofile=1024:"]
    command = [*as_systemd_would, nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            while True:
                assert process.poll() is None
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield f"127.0.0.1:{port}"
        finally:
            process.terminate()


def test_nginx_carries_a_thousand_open_lectures(behind_nginx, certificate, folder, visit):
    raise_open_file_limit()
    tls = ssl.create_default_context(cafile=certificate)

    async def lecture_hall():
        address = f"wss://{behind_nginx}/live/odds"
        tabs = []
        try:
            for _ in range(OPEN_LECTURES):
                tabs.append(await connect(address, ssl=tls, proxy=None, ping_interval=None))
            (before,) = {await tab.recv() for tab in tabs}

            student = visit(f"https://{behind_nginx}", verify=tls)
            assert student.get("/lectures/odds").status_code == 200
            Grader(student).step()
            upload = student.post("/progress/import", files={"file": b" " * 5_000_000})
            assert "not a progress file" in upload.text

            (folder / "odds.md").write_text("## Changed\n")
            async with asyncio.timeout(60):
                assert before not in {await tab.recv() for tab in tabs}
        finally:
            await asyncio.gather(*(tab.close() for tab in tabs))

    asyncio.run(lecture_hall())


def test_the_service_shares_its_cache_with_commands_run_as_its_user():
    unit = configparser.ConfigParser()
    unit.read_string(*blocks("ini"))
    service = unit["Service"]
    home = re.search(r"useradd .*--home-dir (\S+)", MANUAL)[1]
    assert "Environment" not in service  # which sudo would not set
    assert home == f"/var/lib/{service['StateDirectory']}"  # so the service may write there
    # At the default pause, systemd gives up for good after five quick failures in ten seconds.
    assert int(service["RestartSec"]) > 2
