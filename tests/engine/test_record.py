import json
from pathlib import Path

import pytest

from games.engine.events import NOTICES
from games.engine.record import BadRecord, replay, verify
from games.engine.record_format import checksum
from tests.engine.random_play import RandomMatch

RECORDED = sorted((Path(__file__).parent / "recorded").glob("*.json"))
SHORT = Path(__file__).parent / "recorded/classic.json"
# Entries that may change nothing in the game, and are then the checksum's to catch.
IDLE = {"orders", *NOTICES}


def short():
    return json.loads(SHORT.read_bytes())


def complaint(record):
    """What verify says of an edit whose maker took care to redo the checksum."""
    with pytest.raises(BadRecord) as refused:
        verify(record | {"checksum": checksum(record)})
    return str(refused.value)


def kind_of(entry):
    return entry.get("move", entry)["type"]


def first(entries, kind):
    return next(entry for entry in entries if kind_of(entry) == kind)


def test_the_record_of_any_match_verifies_and_replays_to_its_last_table():
    for number in range(25):
        match = RandomMatch(number)
        record = json.loads(json.dumps(match.record()))
        verify(record, record["commitment"])
        steps = [*replay(record)]
        assert [entry for entry, _, _ in steps] == [None, *record["moves"]]
        assert steps[0][1] != steps[-1][1] == match.table


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_recorded_games_still_verify(path):
    """Never rewrite these files: players hold records like them, and their matches are running."""
    record = json.loads(path.read_bytes())
    verify(record)
    assert [*replay(record)][-1][1].places == [seat["place"] for seat in record["seats"]]


def test_orders_changed_before_a_notice_wait_for_the_next_move():
    match = RandomMatch(3, plain_orders=True)
    match.table.orders[0]["other"] = "nope"
    match.log([{"type": "paused"}], orders={"0": match.table.orders[0].copy()})
    record = match.record()
    verify(record)
    orders, move = record["moves"][:2]
    assert (orders["move"]["type"], orders["version"]) == ("orders", move["version"])


def test_a_tampered_card_names_its_version():
    record = short()
    event = first(record["events"], "drew")
    event["card"] = "kitten"
    assert complaint(record).startswith(f"Version {event['version']}: the replay gives")


def test_a_tampered_move_names_its_version():
    record = short()
    entry = first(record["moves"], "bury")
    entry["move"]["position"] ^= 1
    assert complaint(record).startswith(f"Version {entry['version']}")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda record: record.update(seed="00" * 32), "The seed"),
        (lambda record: record.update(commitment="00" * 32), "The seed"),
        (lambda record: record["salts"].__setitem__(0, "other"), "The deal"),
        (lambda record: record["salts"].pop(), "one salt"),
        (lambda record: record.update(first=9), "no seat 9"),
        (lambda record: record["rules"].update(imploding=True), "The deal"),
        (lambda record: record["rules"].update(jokers=True), "no rule 'jokers'"),
        (lambda record: record["deal"]["deck"].reverse(), "`deck`"),
        (lambda record: record["deal"]["hands"].reverse(), "`hands`"),
        (lambda record: record["seats"][0].update(place=7), "The result"),
        (lambda record: record["moves"][0].update(prompt=5), "answers prompt 5"),
        (lambda record: record["moves"][0].update(seat=-1), "no seat of this match"),
        (lambda record: record["moves"].append(record["moves"][-1]), "already over"),
        (lambda record: record["moves"].pop(), "no move accounts"),
        (lambda record: record["events"].pop(0), "Version 1"),
        (lambda record: record["events"][0].update(card="defuse"), "Version 1"),
        (lambda record: record["events"][0].update(seat="defuse"), "Version 1"),
        (lambda record: first(record["moves"], "draw")["move"].update(card=None), "stored as"),
    ],
)
def test_tampering_is_named(edit, words):
    record = short()
    edit(record)
    assert words in complaint(record)


def test_a_truncated_record_fails():
    record = short()
    for name in ("moves", "events"):
        record[name] = [entry for entry in record[name] if entry["version"] < 8]
    assert complaint(record) == "The record stops before the match ends."


@pytest.mark.parametrize("name", ["moves", "events"])
def test_the_replay_alone_catches_a_dropped_doubled_or_swapped_entry(name):
    record = short()
    entries = record[name]
    for at, entry in enumerate(entries):
        if kind_of(entry) in IDLE:
            continue
        assert complaint(record | {name: entries[:at] + entries[at + 1 :]})
        assert complaint(record | {name: entries[: at + 1] + entries[at:]})
        swapped = [*entries[: at - 1], entry, entries[at - 1], *entries[at + 1 :]]
        assert not at or kind_of(entries[at - 1]) in IDLE or complaint(record | {name: swapped})


def test_the_checksum_catches_an_edit_that_changed_nothing_in_the_game():
    record = short()
    record["rules"]["theme"] = "kittens" if record["rules"]["theme"] == "dogs" else "dogs"
    with pytest.raises(BadRecord, match="checksum"):
        verify(record)


def test_a_name_that_was_garbled_in_saving_does_no_harm():
    record = short()
    record["seats"][0]["name"] = "Zoë".encode().decode("cp437")
    verify(record)


def test_a_record_must_match_the_commitment_that_was_published():
    record = short()
    verify(record, f" {record['commitment'].upper()}\n")
    for wrong in ("ab" * 32, ""):
        with pytest.raises(BadRecord, match="not the given commitment"):
            verify(record, wrong)


def places_in(value):
    """Every (container, key) of a JSON value, down to the first and last few of each array."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            if isinstance(key, str) or key < 2 or key == len(value) - 1:
                yield value, key
                yield from places_in(value[key])


def test_any_value_changed_to_any_other_is_a_complaint_and_never_a_crash():
    record = short()
    for container, key in [*places_in(record)]:
        original = container[key]
        for junk in (None, True, -1, 1.0, "\ud800", [[]], {}):
            if junk is not original and key not in ("name", "bot"):
                container[key] = junk
                with pytest.raises(BadRecord):
                    verify(record)
        container[key] = original
    verify(record)
