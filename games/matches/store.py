"""Reading a match, and the one path by which every change to it is stored."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Concatenate
from uuid import UUID

import orjson
from django.db import transaction

from accounts import hints, presumption
from accounts.connections import run
from accounts.refusals import Refusal
from games.clocks import NEVER
from games.engine import state
from games.matches import deadlines, rows, sql
from games.matches.draft import Draft, Entry
from games.matches.game import Game, no_such_match

_MOST_REMEMBERED = 2000

logger = logging.getLogger(__name__)

# Matches as this process last saw them. Nothing rests on one until Postgres confirms its revision.
_remembered: OrderedDict[UUID, Game] = OrderedDict()

# Called with each change that this process commits, so that its streams need not read it back.
listeners: list[Callable[[Game, list[Entry]], None]] = []


def _remember(game: Game) -> None:
    # Matches that have ended would crowd out those in play, and few are asked for again.
    if game.ended_at:
        _remembered.pop(game.id, None)
        return
    _remembered[game.id] = game
    if len(_remembered) > _MOST_REMEMBERED:
        _remembered.popitem(last=False)


def find(match_id: UUID) -> Game | None:
    known = _remembered.get(match_id)
    for (text,) in run(sql.READ, _at(match_id, known.revision if known else -1)):
        if text is None:
            return known
        game = rows.game_of(*orjson.loads(text))
        # A revision that is rolled back will be used again, for some other change.
        transaction.on_commit(partial(_remember, game))
        return game
    return None


def read(match_id: UUID, viewer: UUID | None) -> Game:
    """A match that this player, or a stranger, may see."""
    game = find(match_id)
    if game is None:
        raise no_such_match(viewer)
    game.viewpoint(viewer)
    return game


def find_many(match_ids: Iterable[UUID], skip_damaged: bool = False) -> list[Game]:
    """In the order given, in one statement. One damaged match should not fail a list."""
    wanted, by_id = [*match_ids], {}
    for (text,) in run(sql.READ_MANY, [wanted]) if wanted else ():
        match, seats = orjson.loads(text)
        try:
            by_id[UUID(match["id"])] = rows.game_of(match, seats)
        except rows.DAMAGE:
            if not skip_damaged:
                raise
            logger.exception("Match %s cannot be loaded", match["id"])
    return [by_id[each] for each in wanted if each in by_id]


def changes_a_match[**P](
    edit: Callable[Concatenate[Draft, P], None],
) -> Callable[Concatenate[UUID, P], Game]:
    """Turn a function that edits a draft into one that takes a match's id and stores the edit.

    The edit runs again whenever another change got in first, so it must do nothing but edit.
    """

    @wraps(edit)
    def change(match_id: UUID, /, *arguments: P.args, **options: P.kwargs) -> Game:
        game, confirmed = _remembered.get(match_id), False
        while True:
            if game is not None:
                draft = Draft(game)
                try:
                    edit(draft, *arguments, **options)
                except Refusal:
                    if confirmed:
                        raise
                else:
                    if draft.changed and save(draft):
                        return draft.game
                    if confirmed and not draft.changed:
                        return game
            game, confirmed = find(match_id), True
            if game is None:
                raise no_such_match(match_id)

    return change


def save_new(draft: Draft) -> bool:
    """Store the first draft of a match, unless its room code is taken."""
    empty = draft.before
    born = ("id", "code", "seed", "created_at", "wait", "version", "revision", "reordered")
    row = {name: getattr(empty, name) for name in born} | rows.settled_fields(empty)
    with transaction.atomic():
        return bool(run(sql.INSERT, [_json(row | {"waiting": []})])) and save(draft)


def save(draft: Draft) -> bool:
    """Store a draft, unless its match has changed since it was read."""
    draft.remind_the_awaited()
    if not draft.rearranged:
        saved = _write(draft)
    else:
        with transaction.atomic():
            if saved := _write(draft):
                _rearrange(draft)
    if saved:
        transaction.on_commit(partial(_spread_the_news, draft))
    return saved


def _write(draft: Draft) -> bool:
    game, before, table = draft.game, draft.before, draft.game.table
    deadline = deadlines.of_table(game)
    due = deadlines.next_look(game, deadline, draft.now)
    match = {
        "version": game.version,
        "state": table and state.dump(table),
        "wait": game.wait,
        "reordered": game.reordered,
        "waiting": game.awaited_people,
        "deadline": deadlines.as_datetime(deadline),
        "due_at": deadlines.as_datetime(due),
        "may_be_early": due != NEVER and not _by_the_worker(draft),
    }
    hands = []
    if table and (old := before.table):
        hands = [
            {"number": seat, "hand": hand, "orders": orders}
            for seat, (hand, orders) in enumerate(zip(table.hands, table.orders, strict=True))
            if hand != old.hands[seat] or orders != old.orders[seat]
        ]
    when = {"prompt": game.prompt, "version": game.version, "at": draft.at}
    follow_ups = [{"kind": kind, "player": player, **when} for kind, player in draft.follow_ups]
    parts = {"hands": hands, "steps": draft.entries, "follow_ups": follow_ups}
    written = {name: _json(part) for name, part in parts.items() if part}
    parameters = {"match": _json(match), **written, **_at(game.id, before.revision)}
    return bool(run(sql.write(*written), parameters))


def _rearrange(draft: Draft) -> None:
    game, before = draft.game, draft.before
    match, seats = _json(rows.settled_fields(game)), _json(rows.seats_of(game))
    run(sql.REARRANGE, {"id": game.id, "match": match, "seats": seats})
    for write in draft.also:
        write()
    for player in {*game.players} ^ {*before.players}:
        hints.announce("seats", player)


def _at(match_id: UUID, revision: int) -> dict[str, object]:
    return {"id": match_id, "revision": revision, **presumption.parameters()}


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _by_the_worker(draft: Draft) -> bool:
    return any(entry.by in ("bot", "clock") for entry in draft.entries)


def _spread_the_news(draft: Draft) -> None:
    game = draft.game
    _remember(game)
    if not draft.entries:
        return
    for listener in listeners:
        listener(game, draft.entries)
    hints.announce("match", f"{game.id}@{game.version}")
    if game.awaited_bots and not _by_the_worker(draft):
        hints.wake("games.play.bots", str(game.id))
