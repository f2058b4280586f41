"""A cap on the database's size. Newcomers and imports are refused first, and nothing is removed."""

from dataclasses import dataclass

from sqlalchemy import Connection

from studyguide.settings import MAX_MEGABYTES, MAX_STUDENTS
from studyguide.store.errors import LimitError

OPEN_TO_ALL = 0.8  # of the cap; the rest is kept for the students who are already here

_BYTES_USED = {
    "sqlite": "SELECT (page_count - freelist_count) * page_size"
    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    "postgresql": "SELECT sum(pg_total_relation_size(oid)) FROM pg_class"
    " WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace",
}


@dataclass(frozen=True, slots=True)
class Capacity:
    students: int = MAX_STUDENTS
    megabytes: float = MAX_MEGABYTES


def of(connection: Connection) -> Capacity:
    capacity: Capacity = connection.info["capacity"]
    return capacity


def is_crowded(connection: Connection) -> bool:
    return _share_used(connection) >= OPEN_TO_ALL


def require_room(connection: Connection, share: float = 1.0) -> None:
    if _share_used(connection) >= share:
        raise LimitError(
            "This course has no room to save that. Everything saved so far is kept. "
            "Ask your instructor to raise the limit."
        )


def _share_used(connection: Connection) -> float:
    used = connection.exec_driver_sql(_BYTES_USED[connection.dialect.name]).scalar_one()
    return float(used) / (of(connection).megabytes * 1e6)
