"""What a moderator can do to a match. Its players cannot undo any of it."""

from uuid import UUID

from games.matches import hosting, roster, stand_ins
from games.matches.draft import Draft
from games.matches.store import changes_a_match


@changes_a_match
def pause(draft: Draft) -> None:
    draft.game.require("playing")
    hosting.stop_the_clocks(draft, "moderator")


@changes_a_match
def resume(draft: Draft) -> None:
    hosting.start_the_clocks(draft)


@changes_a_match
def cancel(draft: Draft) -> None:
    roster.cancel(draft, roster.CANCELLED_BY_MODERATOR)


@changes_a_match
def unseat(draft: Draft, player: UUID) -> None:
    """Take a player out of a lobby, or have a bot play their seat."""
    game = draft.game
    if (seat := game.find_seat(player)) is None:
        return
    if game.status == "lobby":
        roster.vacate(draft, seat)
    else:
        stand_ins.begin(draft, seat, "moderator")
        # A host who is out of the game needs no stand-in, but could still pause it.
        if seat == game.setup.host and game.status == "playing":
            roster.pass_hosting(draft)


@changes_a_match
def reseat(draft: Draft, player: UUID) -> None:
    """Give back a seat that `unseat` gave to a bot, if it is still in play."""
    seat = draft.game.find_seat(player)
    if seat is not None and draft.game.seats[seat].stand_in == "moderator":
        stand_ins.end(draft, seat)
