"""No token can be read from the server's output, its files or a backup."""

from tests.faults.classroom import Grader, Saver


def test_tokens_are_nowhere_in_clear(serve, folder, visit, database_options, tmp_path, cache):
    server = serve(folder, *database_options)
    laptop, phone = visit(server.url), visit(server.url)
    Grader(laptop).step()
    invitation = laptop.post("/progress/devices").headers["location"]
    assert phone.post(invitation).status_code == 303
    link = server.run("login", *database_options)
    token = link.partition("token=")[2]
    assert laptop.post("/instructor/login", data={"token": token}).status_code == 303
    assert laptop.get(f"/instructor/source/{Saver.PATH}").status_code == 200
    assert laptop.post("/report", data={"lecture": "odds", "note": "Hm."}).status_code == 303

    # Whatever goes wrong on the way is the likeliest to be logged.
    for address in (link, invitation):
        for headers in ({}, {"Host": "other.example"}, {"Upgrade": "a", "Connection": "Upgrade"}):
            laptop.get(address, headers=headers)
            laptop.post(address, headers=headers | {"Content-Type": "multipart/form-data"})
    server.run("backup", tmp_path / "backup.db", *database_options)
    server.kill()

    secrets = [
        token,
        invitation.rpartition("/")[2],
        *laptop.cookies.values(),
        *phone.cookies.values(),
    ]
    files = [file for root in (tmp_path, cache) for file in root.rglob("*") if file.is_file()]
    assert len(secrets) == 5
    assert server.log in files
    assert [file for file in files for one in secrets if one.encode() in file.read_bytes()] == []
