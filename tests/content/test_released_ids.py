"""Students keep their histories, and links their targets, when the bundled course is upgraded."""

import tomllib
from pathlib import Path

from studyguide.store import wordings
from studyguide.store.wordings import Record, Wording
from studyguide.study.identity.edition import identify

RELEASED = tomllib.loads(Path(__file__).with_name("released.toml").read_text(encoding="utf-8"))


def test_every_released_card_keeps_its_address(cards):
    assert set(RELEASED["ids"]["card"].split()) - cards.keys() == set()


def test_everything_released_keeps_its_id(course, database):
    """If a flashcard fails here after an edit, add its released wording to released.toml."""
    with database.write() as connection:
        for old in RELEASED["reworded"]:
            wording = Wording(old["question"], old["answer"], old["lecture"])
            wordings.save(connection, old["kind"], {old["id"]: Record(wording)})
    rolls = identify(database, course).rolls
    released = {(kind, id_) for kind, ids in RELEASED["ids"].items() for id_ in ids.split()}
    released |= {(old["kind"], old["id"]) for old in RELEASED["reworded"]}
    assert {(kind, id_) for kind, id_ in released if id_ not in rolls[kind].by_id} == set()
