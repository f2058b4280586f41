import os
import pty
import socket
import subprocess

import pytest

from tests.servers import COMMAND

LECTURE = {"a.md": "## One\nText."}


def run(*arguments, **variables):
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=120, env=os.environ | variables
    )


def assert_one_sentence(result, words):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert words in line


def test_a_busy_port_is_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = run("serve", "--data", tmp_path, STUDYGUIDE_PORT=str(port))
    assert_one_sentence(result, f"Port {port} is in use")


@pytest.mark.parametrize("command", ["serve", "check", "login"])
def test_a_missing_folder_is_one_sentence(tmp_path, command):
    assert_one_sentence(run(command, tmp_path / "nothing"), "There is no folder")


def test_a_public_url_with_a_query_is_refused():
    assert_one_sentence(run("serve", "--public-url", "https://study.example/?a"), "--public-url")


def test_a_data_folder_that_is_a_file_is_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert_one_sentence(run("serve", "--port", 0, "--data", tmp_path / "file"), str(tmp_path))


def test_check_lists_every_problem_and_fails(write_course):
    result = run("check", write_course({"a.md": "## A\n$\\oops$", "b.md": "## B\n\n\\val{1/0}"}))
    assert result.returncode == 1
    assert [line.split(" ")[0] for line in result.stdout.splitlines()] == ["a.md:2:", "b.md:3:"]


@pytest.mark.parametrize("options", [[], ["--example"]])
def test_a_new_course_passes_check(tmp_path, options):
    assert run("init", tmp_path / "new", *options).returncode == 0
    result = run("check", tmp_path / "new")
    assert (result.returncode, result.stdout) == (0, "")


def test_no_command_fails_on_output_that_has_no_greek(tmp_path, write_course):
    folder = write_course({"θ.md": "## A\n$θ\\oops$ [β](β.md)"}, "θ")
    data = ["--data", tmp_path / "δ"]
    in_cp1252 = {"PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(
        [COMMAND, "serve", folder, "--port", "0", *data],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | in_cp1252,
    ) as server:
        first_line = server.stdout.readline()
        server.terminate()
    assert first_line.strip().endswith(rb"\u03b8")
    for command, status in [
        (["check", folder], 1),
        (["init", tmp_path / "μ"], 0),
        (["backup", tmp_path / "β.db", folder, *data], 0),
        (["restore", tmp_path / "β.db", folder, "--data", tmp_path / "ε"], 0),
        (["serve", "--help"], 0),
    ]:
        result = subprocess.run(
            [COMMAND, *command], capture_output=True, env=os.environ | in_cp1252
        )
        assert (result.returncode, b"Traceback" in result.stderr) == (status, False)
        assert result.stdout


def test_the_login_link_reaches_a_terminal_but_never_a_log(serve, write_course):
    server = serve(write_course(LECTURE))
    assert "/login" not in server.output
    assert server.run("login").startswith(f"{server.url}/")

    screen, terminal = pty.openpty()
    command = [COMMAND, "serve", server.folder, "--port", "0", "--data", server.data]
    with subprocess.Popen(command, stdout=terminal) as process, os.fdopen(screen) as shown:
        os.close(terminal)
        line = next(line for line in shown if line.startswith("Instructor"))
        process.terminate()
    assert "http://127.0.0.1:" in line


@pytest.mark.parametrize(
    ("public_url", "allows_login"),
    [
        ("https://study.example", True),
        ("http://localhost:9", True),
        ("http://study.example", False),
    ],
)
def test_the_login_link_leads_to_where_logging_in_is_allowed(
    serve, write_course, public_url, allows_login
):
    server = serve(write_course(LECTURE))
    link = server.run("login", "--public-url", public_url)
    assert link.startswith(f"{public_url if allows_login else server.url}/")
