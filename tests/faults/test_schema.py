"""Requests generated from `/openapi.json`, both those that it allows and those that it forbids."""

import subprocess
import sys
from pathlib import Path

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "response_schema_conformance",  # which invalid JSON fails too
]


def test_every_reply_is_as_the_schema_says(bundled_server, tmp_path):
    options = ["--seed=1", "--max-examples=10", "--phases=fuzzing", f"--checks={','.join(CHECKS)}"]
    command = [SCHEMATHESIS, "run", f"{bundled_server.url}/openapi.json", *options]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
