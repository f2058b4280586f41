from tests.faults.classroom import Grader, at_work


def test_a_backup_taken_under_load_restores_whole(serve, folder, visit, database_options, tmp_path):
    live = serve(folder, "--writes-per-minute", 100_000, *database_options)
    graders = [Grader(visit(live.url)) for _ in range(3)]
    with at_work(*graders):
        promised = [len(grader.acknowledged) for grader in graders]
        live.run("backup", tmp_path / "backup.db", *database_options)
    live.kill()

    live.data, live.arguments = tmp_path / "new-machine", []
    assert "Restored 3 students" in live.run("restore", tmp_path / "backup.db")
    live.start()
    for grader, at_least in zip(graders, promised, strict=True):
        restored = grader.stored()
        assert len(restored) >= at_least
        assert restored == grader.acknowledged[: len(restored)]
