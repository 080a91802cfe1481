"""The record of a finished match: building it, playing it again and checking it."""

from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any

from games.engine import chance
from games.engine.deal import deal, share_out, who_starts
from games.engine.events import NOTICES, Event
from games.engine.legality import IllegalMove, tidy
from games.engine.moves import make_move, resign, set_orders, time_out
from games.engine.record_format import FORMAT, BadRecord, Record, canonical, check_shape, checksum
from games.engine.rules import Rules, choose_rules
from games.engine.table import Table

__all__ = ["BadRecord", "Entry", "Record", "build", "replay", "verify"]

type Entry = dict[str, Any]


def build(
    *,
    id: object,
    seed: str,
    salts: list[str],
    rules: Rules | dict[str, Any],
    first: int | None,
    seats: list[dict[str, Any]],
    steps: Iterable[dict[str, Any]],
) -> Record:
    """The record of a match, from its log.

    A step is one version: `{"version", "prompt", "seat", "move", "by", "orders", "events"}`. Its
    `move` is None if it holds only notices, and `{"type": "deal"}` for the deal. Its `orders` maps
    the seats whose orders changed (at the deal, all) to those in force just before it.
    """
    rules = rules if isinstance(rules, Rules) else choose_rules(**rules)
    record: Record = {
        "format": FORMAT,
        "id": str(id),
        "commitment": chance.commitment(seed),
        "seed": seed,
        "salts": [*salts],
        "rules": rules.as_json(),
        "first": first,
        "seats": [{key: seat[key] for key in ("seat", "name", "bot", "place")} for seat in seats],
        "deal": None,
        "moves": [],
        "events": [],
    }
    changed: dict[int, Any] = {}
    for step in steps:
        version, move = step["version"], step["move"]
        record["events"] += [{"version": version, **event} for event in step["events"]]
        changed |= {int(seat): orders for seat, orders in (step["orders"] or {}).items()}
        if move is None:
            continue
        if move["type"] == "deal":
            orders = [changed[seat] for seat in range(len(seats))]
            record["deal"] = {"version": version, "orders": orders, **_as_dealt(record)}
        else:
            when = {"version": version, "prompt": step["prompt"]}
            record["moves"] += [
                when | {"seat": seat, "move": {"type": "orders", "orders": orders}, "by": "player"}
                for seat, orders in sorted(changed.items())
            ]
            record["moves"].append(when | {"seat": step["seat"], "move": move, "by": step["by"]})
        changed = {}
    record["checksum"] = checksum(record)
    return record


def _set_up(record: Record) -> tuple[Rules, chance.Chance]:
    return choose_rules(**record["rules"]), chance.Chance.seeded(record["seed"], record["salts"])


def _as_dealt(record: Record) -> dict[str, Any]:
    """The cards and the first seat, before a `draws` order can move anything."""
    rules, luck = _set_up(record)
    hands, deck = share_out(rules, luck, len(record["seats"]))
    return {"hands": hands, "deck": deck, "turn": who_starts(luck, len(hands), record["first"])}


def replay(record: Record) -> Iterator[tuple[Entry | None, Table, list[Event]]]:
    """The deal (None) and each entry of `moves`, with a copy of the table after it and its events.

    A change of orders has no events.
    """
    table = deal(*_set_up(record), record["deal"]["orders"], record["first"])
    yield None, table.copy(), table.events
    for entry in record["moves"]:
        events = _apply(table, entry)
        yield entry, table.copy(), events


def _apply(table: Table, entry: Entry) -> list[Event]:
    seat, move = entry["seat"], entry["move"]
    if table.phase == "over":
        raise _fault(entry, "the match was already over.")
    if entry["prompt"] != table.prompt:
        raise _fault(entry, f"it answers prompt {entry['prompt']}, not {table.prompt}.")
    if move == {"type": "timeout"} and seat is None and entry["by"] == "clock":
        return time_out(table)
    if seat not in range(len(table.hands)):
        raise _fault(entry, "no seat of this match made it.")
    if move["type"] == "orders":
        set_orders(table, seat, move["orders"])
        return []
    if move == {"type": "resign"} and seat in table.living:
        return resign(table, seat)
    try:
        events = make_move(table, seat, move)
    except IllegalMove as refusal:
        raise _fault(entry, f"the move is not legal. {refusal}") from None
    if move != tidy(move):
        raise _fault(entry, f"the move is stored as {canonical(tidy(move))}.")
    return events


def _fault(entry: Entry, words: str) -> BadRecord:
    who = "the clock" if entry["seat"] is None else f"seat {entry['seat']}"
    return BadRecord(f"Version {entry['version']}, {canonical(entry['move'])} by {who}: {words}")


def verify(record: Any, commitment: str | None = None) -> None:
    """Raise BadRecord, naming the first step that does not follow from the seed and the moves."""
    check_shape(record)
    _check_seed(record, commitment)
    _check_deal(record)
    table = _check_steps(record)
    if table.phase != "over":
        raise BadRecord("The record stops before the match ends.")
    for seat, (stated, place) in enumerate(zip(record["seats"], table.places, strict=True)):
        if (stated["seat"], stated["place"]) != (seat, place):
            raise BadRecord(
                f"The result: entry {seat} of `seats` is seat {seat}, in place {place}."
            )
    if record["checksum"].lower() != checksum(record):
        raise BadRecord("The game adds up, but the checksum does not: the record was edited.")


def _check_seed(record: Record, published: str | None) -> None:
    actual = chance.commitment(record["seed"])
    for whose, stated in (("the record's", record["commitment"]), ("the given", published)):
        if stated is not None and stated.strip().lower() != actual:
            raise BadRecord(f"The seed: its SHA-256 is {actual}, which is not {whose} commitment.")


def _check_deal(record: Record) -> None:
    if not len(record["seats"]) == len(record["salts"]) == len(record["deal"]["orders"]):
        raise BadRecord("The deal: each seat needs one salt and one set of orders.")
    try:
        dealt = _as_dealt(record)
    except ValueError as error:
        raise BadRecord(f"The deal: {error}") from None
    for name, value in dealt.items():
        if record["deal"][name] != value:
            raise BadRecord(f"The deal: the seed and the salts give `{name}` {canonical(value)}.")


def _check_steps(record: Record) -> Table:
    """Walk the logged versions beside the replay, and return the last table."""
    logged = _logged_steps(record["events"])
    orders_at = None
    for entry, table, events in replay(record):  # noqa: B007
        version = (entry or record["deal"])["version"]
        if orders_at not in (None, version):
            raise BadRecord(f"Version {orders_at}: no move follows its change of orders.")
        orders_at = None if events else version
        if events:
            _compare(version, events, *next(logged, (version, [])))
    if orders_at is not None:
        raise BadRecord(f"Version {orders_at}: no move follows its change of orders.")
    for version, _ in logged:
        raise BadRecord(f"Version {version}: no move accounts for its events.")
    return table


def _compare(version: int, events: list[Event], logged_at: int, logged: list[Event]) -> None:
    if logged_at < version:
        raise BadRecord(f"Version {logged_at}: no move accounts for its events.")
    for due, found in zip_longest(events, logged if logged_at == version else []):
        if canonical(due) != canonical(found):
            gives, has = (canonical(event) if event else "nothing" for event in (due, found))
            raise BadRecord(
                f"Version {version}: the replay gives {gives}, but the record has {has}."
            )


def _logged_steps(events: list[Event]) -> Iterator[tuple[int, list[Event]]]:
    """Each version that holds more than notices, with its other events."""
    for due, (version, group) in enumerate(groupby(events, itemgetter("version")), start=1):
        if version != due:
            raise BadRecord(f"Version {due}: its events are missing or out of order.")
        bare = [{name: event[name] for name in event if name != "version"} for event in group]
        if played := [event for event in bare if not _is_notice(event)]:
            yield version, played


def _is_notice(event: Event) -> bool:
    """A notice holds only its own fields, and only numbers, so it cannot name a card."""
    kind = NOTICES.get(event["type"])
    return kind is not None and all(
        name == "type" or (name in kind.fields and (value is None or type(value) is int))
        for name, value in event.items()
    )
