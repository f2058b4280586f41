import os
import time


def test_edits_are_still_followed_after_a_file_name_that_is_not_utf8(make_client, write_course):
    folder = write_course({"a.md": "## One\nFirst."})
    client = make_client(folder)

    def edit_is_followed(text):
        (folder / "a.md").write_text(f"## One\n{text}")
        for _ in range(300):
            if text in client.get("/lectures/a").text:
                return True
            time.sleep(0.05)
        return False

    assert edit_is_followed("Second.")
    (folder / os.fsdecode(b"caf\xe9.png")).touch()
    assert edit_is_followed("Third.")
    assert edit_is_followed("Fourth.")
