"""One seat's chance of winning after each move, and what moved it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.bots.hard import player
from games.bots.hard.memory import Memory
from games.bots.hard.outlook import Outlook
from games.bots.offline import glance
from games.coach.analysis.imagining import Position
from games.coach.analysis.weighing import Disagreement, weigh
from games.engine.events import Event, cut
from games.engine.legality import tidy
from games.engine.options import Move
from games.engine.record import Entry, Record, replay
from games.engine.table import Table
from games.engine.view import risk

CAUSES = ("choice", "luck", "rivals")
MOST_MISTAKES = 3
# Events in which the cards decide.
_LUCKY = {"drew", "drew_bomb", "stole", "demanded"}
_DEEDS = {
    "draw": "drew",
    "play": "played",
    "pass": "passed",
    "nope": "noped",
    "give": "gave",
    "bury": "buried",
}


@dataclass
class Step:
    version: int
    # None for the deal and the clock.
    mover: int | None
    events: list[Event]
    chance: float
    disagreement: Disagreement | None


def review(record: Record, seat: int) -> dict[str, Any]:
    """The points and the mistakes, without words: names may change after this is stored."""
    steps = [*_steps(record, seat)]
    doubted = {step.version: step.disagreement for step in steps if step.disagreement}
    weigh(doubted.values())
    mistakes = [describe(version, each) for version, each in doubted.items() if each.is_mistake]
    mistakes.sort(key=lambda mistake: mistake["cost"], reverse=True)
    points = [*_points(steps, seat)]
    return {
        "points": points,
        "totals": {cause: round(sum(point[cause] for point in points), 3) for cause in CAUSES},
        "mistakes": mistakes[:MOST_MISTAKES],
    }


def _steps(record: Record, seat: int) -> Iterator[Step]:
    before = None
    for entry, table, events in replay(record):
        if not events:
            continue
        if before is None:
            own, public = (Memory(seat, len(table.hands), table.rules) for _ in range(2))
        else:
            own, public = own.copy(), public.copy()
        seen = [cut(event, seat) for event in events]
        own.read(seen)
        public.read(cut(event, None) for event in events)
        if place := table.places[seat]:
            chance = float(place == 1)
        else:
            [chance] = player.winning_chances([Outlook(glance(table, seat), own)])
        doubt = _disagreement(before, entry) if before and entry else None
        yield Step(
            (entry or record["deal"])["version"],
            entry["seat"] if entry else None,
            seen,
            chance,
            doubt,
        )
        if place:
            return
        before = Position(table, own, public)


def _disagreement(position: Position, entry: Entry) -> Disagreement | None:
    table, seat, played = position.table, position.own.me, entry["move"]
    # What a stand-in did is not the player's to answer for.
    if (entry["seat"], entry["by"]) != (seat, "player") or played["type"] == "resign":
        return None
    if seat not in table.waiting_on:
        # A Nope that no one asked for is weighed against a pass.
        table.waiting_on.append(seat)
    [better] = player.moves([Outlook(glance(table, seat), position.own)])
    return None if tidy(better) == played else Disagreement(position, played, tidy(better))


def _points(steps: list[Step], seat: int) -> Iterator[dict[str, Any]]:
    chance = round(steps[0].chance, 3)
    for step in steps:
        swing = dict.fromkeys(CAUSES, 0.0)
        if step.disagreement:
            swing["choice"] = -min(chance, round(step.disagreement.cost, 3))
        # A move of its own that shows the seat nothing new moves its chance by its cost alone.
        if cause := _cause(step, seat):
            swing[cause] = round(step.chance, 3) - chance - swing["choice"]
        chance = round(chance + sum(swing.values()), 3)
        yield {
            "version": step.version,
            "chance": chance,
            **{cause: round(change, 3) + 0.0 for cause, change in swing.items()},
        }


def _cause(step: Step, seat: int) -> str | None:
    """What, beside the cost of a move, a step's swing is put down to."""
    own = {event["type"] for event in step.events if event.get("seat") == seat}
    others = {event["type"] for event in step.events if event.get("seat") != seat}
    if "resigned" in own:
        return "choice"
    if (own | others) & _LUCKY or "peeked" in own:
        return "luck"
    return "rivals" if step.mover != seat or others & {"noped", "gave"} else None


def describe(version: int, disagreement: Disagreement) -> dict[str, Any]:
    table, seat = disagreement.position.table, disagreement.position.own.me
    return {
        "version": version,
        "cost": round(disagreement.cost, 3),
        "played": disagreement.played,
        "better": disagreement.better,
        "hand": table.hands[seat],
        "risk": risk(table, seat),
        "deeds": [
            *_occasion(table),
            *(_deed(table, seat, move) for move in (disagreement.played, disagreement.better)),
        ],
    }


def _occasion(table: Table) -> Iterator[Event]:
    """What an open window is about."""
    if table.phase == "window" and table.pending:
        play = table.pending.as_json()
        nopes = play.pop("nopes")
        yield {"type": "played", **play}
        yield from ({"type": "noped", "seat": seat} for seat in nopes)


def _deed(table: Table, seat: int, move: Move) -> Event:
    """The event that tells of a move, less what came of it."""
    implied: dict[str, Event] = {"give": {"target": table.turn}, "bury": {"card": table.burying}}
    kind = move["type"]
    return {"seat": seat, "card": None, **move, **implied.get(kind, {}), "type": _DEEDS[kind]}
