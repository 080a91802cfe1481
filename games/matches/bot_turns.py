"""Playing the seats of house bots and stand-ins."""

import logging
import time
from uuid import UUID

from accounts import hints
from games.bots import roster
from games.engine.events import cut
from games.engine.legality import check, tidy
from games.engine.options import Move
from games.matches import documents, log, play, stand_ins, store
from games.matches.draft import Draft, Entry
from games.matches.game import Game
from games.matches.store import changes_a_match

# Thinking about a Nope takes longer than having none, so every answer in a window takes this long.
WINDOW_SECONDS = 0.05
# Then the match goes to the back of the queue, so that others get their turn.
_MOST_SECONDS = 0.25

logger = logging.getLogger(__name__)


def play_bots_of(match_id: UUID) -> None:
    if game := store.find(match_id):
        play_bots(game)


def play_bots(game: Game) -> None:
    entries: list[Entry] = []
    stop_at = time.monotonic() + _MOST_SECONDS
    while game.awaited_bots:
        if time.monotonic() > stop_at:
            hints.wake("games.play.bots", str(game.id))
            return
        entries += log.entries(game, after=len(entries))
        ready_at = time.monotonic() + WINDOW_SECONDS
        chosen = {seat: _choose(game, seat, entries) for seat in game.awaited_bots}
        table = game.running()
        if table.phase == "window" and any(game.seats[seat].player for seat in table.living):
            time.sleep(max(0, ready_at - time.monotonic()))
        game = _answer(game.id, game.version, chosen)


def _choose(game: Game, seat: int, entries: list[Entry]) -> Move:
    sitter, table = game.seats[seat], game.running()
    level = sitter.bot if sitter.house_bot else stand_ins.LEVEL
    seen = [
        cut(event, seat) | {"version": entry.version} for entry in entries for event in entry.events
    ]
    try:
        move = tidy(roster.choose(level, documents.for_seat(game, seat), seen))
        check(table, seat, move)
    except Exception as error:
        # Its message might name a card.
        logger.error("The %s bot raised %s in match %s", level, type(error).__name__, game.id)
        return roster.as_the_clock_would(table, seat)
    return move


@changes_a_match
def _answer(draft: Draft, version: int, chosen: dict[int, Move]) -> None:
    """Make moves that were chosen at a version, until one of them ends the prompt."""
    if draft.game.version != version:
        return
    for seat, move in chosen.items():
        if draft.game.prompt == draft.before.prompt:
            play.apply(draft, seat, move, "bot")
