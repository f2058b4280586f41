from datetime import UTC, datetime, timedelta
from random import Random

from studyguide.store import versions

START = datetime(2030, 1, 1, tzinfo=UTC)


def kept(connection, path):
    return [versions.content(connection, each) for each in versions.of(connection, path)]


def test_a_busy_day_does_not_push_out_earlier_days(database, monkeypatch):
    monkeypatch.setattr(versions, "RECENT", 2)
    monkeypatch.setattr(versions, "EARLIER_DAYS", 3)
    with database.write() as connection:
        versions.add(connection, "other.md", b"other", "saved", START)
        for day in range(5):
            for hour in range(4):
                at = START + timedelta(days=day, hours=hour)
                versions.add(connection, "a.md", b"%d.%d" % (day, hour), "saved", at)
        assert kept(connection, "a.md") == [b"4.3", b"4.2", b"4.1", b"3.3", b"2.3"]
        assert kept(connection, "other.md") == [b"other"]


def test_past_the_total_size_the_oldest_go(database, monkeypatch):
    monkeypatch.setattr(versions, "MOST_BYTES", 2500)
    with database.write() as connection:
        for path in "abcd":
            versions.add(connection, path, Random(path).randbytes(1000), "saved", START)
        assert [version.path for version in versions.last_of_each(connection)] == ["d", "c"]
