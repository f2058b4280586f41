from studyguide.cache_files import keep


def test_a_file_is_replaced_and_a_failure_leaves_nothing_behind(tmp_path):
    keep(tmp_path / "figures" / "beta.json", b"old")
    keep(tmp_path / "figures" / "beta.json", b"new")
    keep(tmp_path / "figures", b"a folder is in the way")
    assert [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()] == [b"new"]
