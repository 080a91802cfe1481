"""Between a `Game` and the rows of `Match` and `Seat`."""

from dataclasses import fields
from datetime import datetime
from typing import Any
from uuid import UUID

from games.clocks import Sleep
from games.engine import state
from games.engine.rules import Rules
from games.matches.game import Away, Game, Setup, Sitter, Wait

type Row = dict[str, Any]

# What loading raises when a stored value is not as it was written.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError)

_SETUP = [field.name for field in fields(Setup)]
_SITTER = [field.name for field in fields(Sitter)]
SETTLED = [*_SETUP, "status", "ended_at"]


def game_of(match: Row, seats: list[Row]) -> Game:
    """From rows as Postgres turns them into JSON."""
    rules = match["rules"] = Rules(**match["rules"])
    for name in ("held_for", "barred"):
        match[name] = (*map(UUID, match[name]),)
    match["rematch"] = match["rematch"] and UUID(match["rematch"])
    hands, orders = [seat["hand"] for seat in seats], [seat["orders"] for seat in seats]
    return Game(
        id=UUID(match["id"]),
        code=match["code"],
        seed=match["seed"],
        created_at=datetime.fromisoformat(match["created_at"]),
        wait=_wait_of(match["wait"]),
        setup=Setup(*[match[name] for name in _SETUP]),
        seats=(*map(_sitter_of, seats),),
        status=match["status"],
        ended_at=match["ended_at"] and datetime.fromisoformat(match["ended_at"]),
        version=match["version"],
        revision=match["revision"],
        table=match["state"] and state.load(match["state"], rules, hands, orders),
        reordered=(*match["reordered"],),
    )


def _wait_of(wait: Row) -> Wait:
    sleeps = [(seat, Sleep(**sleep)) for seat, sleep in wait["sleeps"]]
    return Wait(wait["since"], (*sleeps,), (*map(tuple, wait["stops"]),), wait["paused_at"])


def _sitter_of(seat: Row) -> Sitter:
    seat["player"] = seat["player_id"] and UUID(seat["player_id"])
    seat["sleep"] = seat["sleep"] and Sleep(**seat["sleep"])
    seat["away"] = seat["away"] and Away(**seat["away"])
    return Sitter(*[seat[name] for name in _SITTER])


def settled_fields(game: Game) -> Row:
    """The fields of `Match` that an ordinary move leaves alone."""
    setup = {name: getattr(game.setup, name) for name in _SETUP}
    return setup | {"status": game.status, "ended_at": game.ended_at}


def seats_of(game: Game) -> list[Row]:
    table, rows = game.table, []
    for number, sitter in enumerate(game.seats):
        row = {name: getattr(sitter, name) for name in _SITTER}
        row |= {"match_id": game.id, "number": number, "player_id": row.pop("player")}
        row |= {"orders": game.orders(number), "ended_at": game.ended_at}
        row["hand"] = table.hands[number] if table else []
        row["place"] = table.places[number] if table and game.status == "finished" else None
        rows.append(row)
    return rows
