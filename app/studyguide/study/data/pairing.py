"""Continuing on another device: a link that joins two browsers into one student."""

import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from studyguide.store import events, pairings, students
from studyguide.store.database import Database
from studyguide.store.errors import LimitError
from studyguide.store.pairings import Pairing
from studyguide.study.data.histories import BATCH, add_history, in_batches

LIFETIME = timedelta(minutes=10)
MAX_DEVICES = 50
# A link's secret is also a code to type. Crockford's base 32 has no two characters that look alike.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 12
_MISREAD = str.maketrans("OIL", "011")


@dataclass(frozen=True, slots=True)
class Invitation:
    """A link that has not expired, as one visitor sees it."""

    is_own: bool
    used: bool
    expires_at: datetime


def invite(database: Database, token: str, now: datetime) -> str:
    """Make a link, cancelling the student's previous one, and return its secret."""
    secret = as_code("".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH)))
    with database.write() as connection:
        student = students.enrol(connection, token, now)
        pairings.replace(connection, secret, Pairing(student, now + LIFETIME, used=False))
    return secret


def as_code(typed: str) -> str:
    """A secret as links spell it, such as K7QM-2XWD-9RTB, from a typed code or a pasted link."""
    code = unicodedata.normalize("NFKC", typed).strip().rstrip("/").rpartition("/")[2]
    letters = "".join(filter(str.isalnum, code.upper().translate(_MISREAD)))
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def look_at(database: Database, secret: str, token: str, now: datetime) -> Invitation | None:
    """The link's state, without using it up. None if it has expired or another has used it."""
    with database.read() as connection:
        pairing = pairings.find(connection, secret, now)
        is_own = pairing is not None and pairing.student == students.find(connection, token)
    if pairing is None or (pairing.used and not is_own):
        return None
    return Invitation(is_own, pairing.used, pairing.expires_at)


def join(database: Database, secret: str, token: str, now: datetime) -> bool:
    """Use the link up. True if this visitor is now the student who made it."""
    _copy_ahead(database, secret, token, now)
    with database.write() as connection:
        students.hold_register(connection)
        if pairing := pairings.find(connection, secret, now):
            students.lock_number(connection, pairing.student)
            pairing = pairings.find(connection, secret, now)  # it may have gone while we waited
        if pairing is None:
            return False
        guest = students.lock(connection, token)
        if guest == pairing.student or pairing.used:
            return guest == pairing.student
        if guest is None:
            student = pairing.student
            students.add_device(connection, student, token)
        else:
            student = _merge(connection, pairing.student, guest)
        pairings.replace(connection, secret, pairing._replace(student=student, used=True))
        check_devices(connection, student)
    return True


def reunite(database: Database, tokens: Sequence[str]) -> str | None:
    """Merge the progress of several tokens that one browser holds, and return the one to keep.

    That is the first which has progress, or None if none has.
    """
    with database.read() as connection:
        known = [token for token in tokens if students.find(connection, token) is not None]
    if not known:
        return None
    kept, *others = known
    for token in others:
        with database.write() as connection:
            students.hold_register(connection)
            student, other = students.lock(connection, kept), students.lock(connection, token)
            if student is None or other is None:  # another request has got there first
                continue
            if student != other:
                _merge(connection, student, other)
            students.remove_device(connection, token)
    return kept


def disconnect_others(database: Database, token: str) -> None:
    with database.write() as connection:
        if (student := students.lock(connection, token)) is not None:
            students.remove_other_devices(connection, student, token)
            pairings.withdraw(connection, student)


def leave(database: Database, token: str) -> bool:
    """Disconnect this device, unless it is the last: that would strand the history."""
    with database.write() as connection:
        student = students.lock(connection, token)
        if student is None or students.count_devices(connection, student) == 1:
            return False
        students.remove_device(connection, token)
    return True


def _merge(connection: Connection, *pair: int) -> int:
    """The shorter history moves into the longer. Returns the student who remains."""
    merged, kept = _shorter_first(connection, *pair)
    add_history(connection, kept, events.admit(connection, kept, events.of(connection, merged)))
    students.move_devices(connection, merged, kept)
    students.remove(connection, merged)
    return kept


def _copy_ahead(database: Database, secret: str, token: str, now: datetime) -> None:
    """Do most of a long merge in batches, between which other students' grades get their turn."""
    with database.read() as connection:
        pairing, guest = pairings.find(connection, secret, now), students.find(connection, token)
        if pairing is None or pairing.used or guest is None or guest == pairing.student:
            return
        merged, kept = _shorter_first(connection, pairing.student, guest)
        if events.count(connection, merged) <= BATCH:
            return
        check_devices(connection, merged, kept)
        fresh = events.admit(connection, kept, events.of(connection, merged))
    for batch in in_batches(fresh):
        with database.write() as connection:
            if not students.lock_number(connection, kept):
                return
            add_history(connection, kept, batch)


def _shorter_first(connection: Connection, *pair: int) -> list[int]:
    return sorted(pair, key=lambda student: events.count(connection, student))


def check_devices(connection: Connection, *joined: int) -> None:
    if sum(students.count_devices(connection, student) for student in joined) > MAX_DEVICES:
        raise LimitError(
            f"One student can have {MAX_DEVICES} devices. On a device that has your progress, "
            "disconnect the others, then make a new link."
        )
