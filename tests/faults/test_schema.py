"""Requests generated from the routes' schemas, both allowed and forbidden ones."""

import json
import subprocess
import sys
from pathlib import Path

from tests.faults.every_route import COURSE, whole_schema

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "response_schema_conformance",  # which invalid JSON fails too
]


def fuzz(folder, schema, checks, *options):
    usual = ["--seed=1", "--max-examples=10", "--phases=fuzzing", f"--checks={','.join(checks)}"]
    command = [SCHEMATHESIS, "run", schema, *usual, *options]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_every_reply_is_as_the_schema_says(bundled_server, tmp_path):
    fuzz(tmp_path, f"{bundled_server.url}/openapi.json", CHECKS)


def test_the_routes_that_it_leaves_out_do_not_fail(make_client, serve, write_course, tmp_path):
    app = make_client(write_course(COURSE, "described")).app
    schema, listed = whole_schema(app), app.openapi()["paths"]
    schema["paths"] = {path: one for path, one in schema["paths"].items() if path not in listed}
    assert "/offline/index" in schema["paths"]
    (tmp_path / "unlisted.json").write_text(json.dumps(schema))
    server = serve(write_course(COURSE))
    fuzz(tmp_path, "unlisted.json", ["not_a_server_error"], f"--url={server.url}")
