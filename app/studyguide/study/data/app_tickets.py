"""A ticket that lets an app on the home screen join the browser that installed it.

It is signed rather than stored, so that handing one out writes nothing. The signature covers the
student's devices, so joining or disconnecting one cancels their tickets. The used one is recorded,
or disconnecting the app would make it good again.
"""

import hmac
import re
from datetime import datetime, timedelta

from sqlalchemy import Connection

from studyguide.store import facts, students
from studyguide.store.database import Database
from studyguide.store.signing_key import signing_key
from studyguide.study.data.pairing import check_devices

LIFETIME = timedelta(hours=1)
_TICKET = re.compile(r"(\d{1,9})\.(\d{1,12})\.[0-9a-f]{32}", re.ASCII)


def issue(database: Database, token: str, now: datetime) -> str | None:
    """None for a visitor who has no progress to bring."""
    with database.read() as connection:
        student = students.find(connection, token)
    if student is None:
        return None
    key, expires = signing_key(database), int((now + LIFETIME).timestamp())
    with database.read() as connection:
        return _ticket(connection, key, student, expires)


def redeem(database: Database, ticket: str, token: str, now: datetime) -> bool:
    """Make this visitor the ticket's student, unless they have progress of their own."""
    found = _TICKET.fullmatch(ticket)
    if found is None or int(found[2]) <= now.timestamp():
        return False
    key, student, expires = signing_key(database), int(found[1]), int(found[2])
    with database.write() as connection:
        students.hold_register(connection)
        if not students.lock_number(connection, student):
            return False
        is_genuine = hmac.compare_digest(ticket, _ticket(connection, key, student, expires))
        if not is_genuine or students.find(connection, token) is not None:
            return False
        if not facts.use_ticket(connection, ticket, expires, now):
            return False
        students.add_device(connection, student, token)
        check_devices(connection, student)
    return True


def _ticket(connection: Connection, key: str, student: int, expires: int) -> str:
    # The same key signs the passcode, which is never in capitals, so the two cannot collide.
    signed = f"APP {student} {expires} {students.device_hashes(connection, student)}"
    signature = hmac.new(key.encode(), signed.encode(), "sha256").hexdigest()[:32]
    return f"{student}.{expires}.{signature}"
