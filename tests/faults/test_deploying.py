"""The nginx settings and the systemd unit, taken from docs/deploying.md as they stand."""

import asyncio
import configparser
import re
import ssl

import pytest
from websockets.asyncio.client import connect

from studyguide.cli.connections import raise_open_file_limit
from tests.faults.classroom import Grader
from tests.nginx import MANUAL, blocks, make_certificate, nginx
from tests.servers import free_port

OPEN_LECTURES = 1000


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path)


@pytest.fixture
def behind_nginx(serve, folder, certificate):
    port = free_port()
    server = serve(folder, "--public-url", f"https://127.0.0.1:{port}")
    with nginx(port, certificate, {"/": server}):
        yield f"127.0.0.1:{port}"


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
