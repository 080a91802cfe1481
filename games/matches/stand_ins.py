"""Edits by which the `normal` bot takes a player's seat over, and gives it back."""

from accounts.refusals import FORBIDDEN
from games.matches import roster
from games.matches.draft import Draft, Kind

LEVEL = "normal"
MISSES_ALLOWED = 2


def begin(draft: Draft, seat: int, reason: str) -> None:
    game, sitter = draft.game, draft.game.seats[seat]
    if not game.in_play(seat) or sitter.player is None:
        return
    if sitter.stand_in == reason or (sitter.stand_in and reason != "moderator"):
        return
    draft.set_seat(seat, stand_in=reason)
    draft.notice("stand_in_began", seat=seat)
    if reason in ("missed", "host"):
        draft.follow_ups.append((Kind.STAND_IN, sitter.player))
    roster.replace_a_lost_host(draft)


def end(draft: Draft, seat: int) -> None:
    # A seat that went out under a stand-in stays marked, since its rating depends on that.
    if draft.game.seats[seat].stand_in and draft.game.in_play(seat):
        draft.set_seat(seat, stand_in="")
        draft.notice("stand_in_ended", seat=seat)
        roster.replace_a_lost_host(draft)


def player_is_back(draft: Draft, seat: int) -> None:
    sitter = draft.game.seats[seat]
    if sitter.stand_in == "moderator":
        raise FORBIDDEN("A moderator has handed this seat to a bot.")
    if sitter.misses:
        draft.set_seat(seat, misses=0)
    end(draft, seat)


def count_miss(draft: Draft, seat: int) -> None:
    sitter = draft.game.seats[seat]
    draft.set_seat(seat, misses=sitter.misses + 1, timeouts=sitter.timeouts + 1)
    if sitter.misses + 1 >= MISSES_ALLOWED and draft.game.setup.uses_stand_ins:
        begin(draft, seat, "missed")
