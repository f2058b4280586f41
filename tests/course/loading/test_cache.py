from studyguide.course.loading.cache import write_whole


def test_a_file_is_replaced_and_a_failure_leaves_nothing_behind(tmp_path):
    write_whole(tmp_path / "figures" / "beta.json", b"old")
    write_whole(tmp_path / "figures" / "beta.json", b"new")
    write_whole(tmp_path / "figures", b"a folder is in the way")
    assert [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()] == [b"new"]
