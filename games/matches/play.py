"""What a seated player can do."""

from uuid import UUID

from accounts.refusals import Code
from games.engine import moves
from games.engine.legality import IllegalMove, Reason, tidy
from games.engine.options import Move
from games.engine.orders import Orders
from games.matches import log, roster, stand_ins
from games.matches.draft import Draft
from games.matches.store import changes_a_match

ILLEGAL_MOVE = Code("illegal_move", 422, "The rules do not allow that move now.")
STALE_PROMPT = Code("stale_prompt", 409, "The table is no longer asking that question.")
PAUSED = Code("paused", 409, "The match is paused.")


@changes_a_match
def make_move(draft: Draft, player: UUID, prompt: int, move: Move) -> None:
    game, move = draft.game, tidy(move)
    seat = game.seat_of(player)
    if prompt != game.prompt or (game.table and seat in game.table.passed):
        if prompt <= game.prompt and log.answered(game.id, seat, prompt, move):
            return
        raise STALE_PROMPT()
    if game.status != "playing":
        words = "The match has not started." if game.status == "lobby" else "The match is over."
        raise ILLEGAL_MOVE(words, reason=Reason.NOT_PLAYING.value)
    if game.setup.paused_by:
        raise PAUSED()
    stand_ins.player_is_back(draft, seat)
    try:
        apply(draft, seat, move, "player")
    except IllegalMove as refusal:
        raise ILLEGAL_MOVE(str(refusal), reason=refusal.reason.value) from None


def apply(draft: Draft, seat: int, move: Move, by: str) -> None:
    draft.step(seat, move, by, lambda table: moves.make_move(table, seat, move))


@changes_a_match
def set_orders(draft: Draft, player: UUID, changes: Orders) -> None:
    game = draft.game
    seat = game.seat_of(player)
    game.require("lobby", "playing")
    if game.table is None:
        draft.set_seat(seat, orders=game.orders(seat) | changes)
    elif not changes.items() <= game.orders(seat).items():
        moves.set_orders(game.table, seat, changes)
        game.reordered = (*sorted({*game.reordered, seat}),)


@changes_a_match
def resign(draft: Draft, player: UUID) -> None:
    give_up(draft, draft.game.seat_of(player))


def give_up(draft: Draft, seat: int) -> None:
    game = draft.game
    if game.status == "lobby":
        roster.vacate(draft, seat)
    elif game.in_play(seat):
        draft.step(seat, {"type": "resign"}, "player", lambda table: moves.resign(table, seat))
        if seat == game.setup.host and game.status == "playing":
            roster.pass_hosting(draft)


@changes_a_match
def reclaim(draft: Draft, player: UUID) -> None:
    """Take a seat back from the stand-in. The clock that is running runs on."""
    seat = draft.game.seat_of(player)
    draft.game.require("playing")
    stand_ins.player_is_back(draft, seat)
