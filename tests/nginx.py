"""nginx, with the settings of docs/deploying.md as they stand but for ports and paths."""

import getpass
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

MANUAL = (Path(__file__).parents[1] / "docs/deploying.md").read_text()


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", MANUAL)


def make_certificate(folder):
    file = folder / "site.pem"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", file]
    names = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *names, "-out", file], check=True)
    return file


@contextmanager
def nginx(port, certificate, servers):
    """`servers` maps each path to the server that answers under it."""
    events, site, under_path = blocks("nginx")
    at_root = re.search(r"(?s)location / \{.*?\}", site)[0]
    locations = [
        (at_root if path == "/" else under_path.replace("/~me/course/", path)).replace(
            ":8000", f":{server.port}"
        )
        for path, server in servers.items()
    ]
    site = site.replace(at_root, "".join(locations))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = re.sub(r"/etc/ssl/[\w.]+", str(certificate), site)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    folder = certificate.parent
    (folder / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; user {getpass.getuser()}; {events} http {{ {scratch} {site} }}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    as_systemd_would = ["prlimit", "--nofile=1024:"]
    command = [*as_systemd_would, program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            while True:
                assert process.poll() is None
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield
        finally:
            process.terminate()
