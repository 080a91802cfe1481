"""The match document."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from games.engine import view
from games.engine.chance import commitment
from games.matches import deadlines
from games.matches.game import Game, Setup
from games.matches.outages import outages

type Document = dict[str, Any]

_UNDEALT = {"alive": True, "cards": 0, "defused": 0, "place": None}


def document(game: Game, viewer: UUID | None) -> Document:
    """The match as a player sees it, or as a spectator does if they have no seat."""
    return for_seat(game, game.find_seat(viewer))


def for_seat(game: Game, seat: int | None) -> Document:
    you = None if seat is None else _own_part(game, seat)
    return {**public_part(game), "now": datetime.now(UTC), "you": you}


def public_part(game: Game) -> Document:
    """Built once for all viewers, so no one may change it."""
    # An outage moves deadlines without touching any match.
    if game.shown is None or game.shown[0] != outages.latest:
        game.shown = outages.latest, _build_public_part(game)
    return game.shown[1]


def terms(setup: Setup) -> Document:
    """What a player agrees to by sitting down."""
    return {
        "rules": setup.rules.as_json(),
        "capacity": setup.capacity,
        "pace": setup.pace,
        "clock": {"turn": setup.turn_seconds, "window": setup.window_seconds},
        "visibility": setup.visibility,
        "rated": setup.rated,
        "vacations": setup.allows_vacations,
        "stand_ins": setup.uses_stand_ins,
        "chat": setup.chat_mode,
    }


def _build_public_part(game: Game) -> Document:
    setup, table = game.setup, None
    if game.table:
        table = view.public_table(game.table)
        table["deadline"] = deadlines.as_datetime(deadlines.of_table(game))
    return {
        "id": game.id,
        "code": game.code,
        "status": game.status,
        "version": game.version,
        "prompt": game.prompt,
        "commitment": commitment(game.seed),
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        **terms(setup),
        "host": setup.host,
        "first": setup.first,
        "paused_by": setup.paused_by or None,
        "rematch": setup.rematch,
        "seats": [_public_seat(game, seat) for seat in range(len(game.seats))],
        "table": table,
    }


def _public_seat(game: Game, seat: int) -> Document:
    sitter = game.seats[seat]
    away = sitter.away if game.setup.allows_vacations and not game.ended_at else None
    return {
        "seat": seat,
        "name": sitter.name,
        "bot": sitter.bot or None,
        **(view.public_seat(game.table, seat) if game.table else _UNDEALT),
        "player": sitter.player,
        "guest": sitter.guest,
        "stand_in": sitter.stand_in or None,
        "vacation_until": away and deadlines.as_datetime(away.ends),
    }


def _own_part(game: Game, seat: int) -> Document:
    sitter = game.seats[seat]
    if game.table is None:
        you = {"seat": seat, "hand": [], "known": [], "risk": 0.0, "options": []}
        return you | {"orders": sitter.orders, "salt": sitter.salt}
    you = view.own_seat(game.table, seat)
    you["salt"] = sitter.salt
    if game.setup.paused_by:
        you["options"] = []
    return you
