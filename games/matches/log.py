"""A match's log: its events as a viewer may know them, and its record once it is over."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import datetime
from typing import Any
from uuid import UUID

import orjson

from accounts.connections import run
from games.engine import record
from games.engine.events import Event, cut
from games.engine.narration import narrate
from games.engine.options import Move
from games.matches import sql
from games.matches.documents import public_part
from games.matches.draft import Entry
from games.matches.game import Game
from games.models import Step

_FIELDS = [field.name for field in fields(Entry)]


def entries(game: Game, after: int = 0, limit: int | None = None) -> list[Entry]:
    """The uncut log, up to the version that `game` is at."""
    if after >= game.version:
        return []
    last = min(game.version, after + limit) if limit else game.version
    [(text,)] = run(sql.READ_LOG, [game.id, after, last])
    return [
        Entry(version, prompt, datetime.fromisoformat(at), *rest)
        for version, prompt, at, *rest in orjson.loads(text)
    ]


def events(game: Game, log: Iterable[Entry], seat: int | None) -> list[Event]:
    """The events of these entries, cut for a seat or a spectator, and told in words."""
    names, theme, told = game.names, game.setup.rules.theme, []
    for entry in log:
        for event in entry.events:
            seen = cut(event, seat)
            seen["text"] = narrate(seen, names, theme)
            seen["version"], seen["at"] = entry.version, entry.at
            told.append(seen)
    return told


def answered(match_id: UUID, seat: int, prompt: int, move: Move) -> bool:
    steps = Step.objects.filter(match=match_id, seat=seat, prompt=prompt, by="player")
    return move in steps.values_list("move", flat=True)


def record_of(game: Game) -> dict[str, Any]:
    game.require("finished")
    return record.build(
        id=game.id,
        seed=game.seed,
        salts=[sitter.salt for sitter in game.seats],
        rules=game.setup.rules,
        first=game.setup.first,
        seats=public_part(game)["seats"],
        steps=({name: getattr(entry, name) for name in _FIELDS} for entry in entries(game)),
    )


def last_move(game: Game, seat: int) -> int:
    """The version of the last move that the seat's player made themselves, or 0."""
    own = Step.objects.filter(match=game.id, seat=seat, by="player").order_by("-version")
    return own.values_list("version", flat=True).first() or 0
