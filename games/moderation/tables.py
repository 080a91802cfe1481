"""Matches as moderators need them: even one whose stored cards can no longer be loaded."""

import logging
from uuid import UUID

import orjson

from accounts.connections import run
from games.matches import moderating, roster, rows, sql, store
from games.matches.draft import Draft
from games.matches.game import Game

logger = logging.getLogger(__name__)


def find(match_id: UUID | None) -> Game | None:
    """A damaged match comes without its table."""
    if match_id is None:
        return None
    try:
        return store.find(match_id)
    except rows.DAMAGE:
        logger.exception("The state of match %s cannot be loaded", match_id)
        ((text,),) = run(sql.READ_MANY, [[match_id]])
        match, seats = orjson.loads(text)
        return rows.game_of(match | {"state": None}, seats)


def is_damaged(game: Game | None) -> bool:
    return game is not None and game.table is None and game.status in ("playing", "finished")


def cancel(match_id: UUID) -> None:
    """A damaged match loses its state, so that its players can open it again."""
    if (game := find(match_id)) and is_damaged(game):
        draft = Draft(game)
        roster.cancel(draft, roster.CANCELLED_BY_MODERATOR)
        if store.save(draft):
            return
    moderating.cancel(match_id)
