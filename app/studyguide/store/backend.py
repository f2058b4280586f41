"""What the store needs from a kind of database."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

import orjson
from sqlalchemy import Connection, Engine

PATIENCE_SECONDS = 5.0  # how long anything waits for a lock or a connection

ENGINE_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,  # keeps what students wrote out of logged errors
    "json_serializer": lambda value: orjson.dumps(value).decode(),
    "json_deserializer": orjson.loads,
    "pool_timeout": PATIENCE_SECONDS,
}


class Backend(Protocol):
    location: str  # for people to read, so without a password
    reader: Engine  # a transaction sees one snapshot, and cannot write
    writer: Engine

    def exists(self) -> bool:
        """Whether there is anything to connect to, found out without creating it."""

    def turn(self) -> AbstractContextManager[None]:
        """Wait for this writer's turn, and hold it around one write transaction."""

    def setting_up(self) -> AbstractContextManager[Connection]:
        """Create the place for the tables, and begin a write that keeps other starters waiting."""
