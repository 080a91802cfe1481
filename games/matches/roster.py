"""Edits to who sits in a lobby, and the deal or the cancellation that closes it."""

from games.engine.chance import Chance
from games.engine.deal import deal
from games.matches import sitters
from games.matches.draft import Draft, Kind
from games.matches.game import Sitter

# A notice holds only numbers, so that it can never carry a card.
CANCELLED_BY_HOST, LOBBY_EXPIRED, EVERYONE_LEFT, CANCELLED_BY_MODERATOR = range(1, 5)


def sit(draft: Draft, sitter: Sitter) -> None:
    draft.game.seats += (sitter,)
    draft.notice("joined", seat=len(draft.game.seats) - 1)


def sit_bots(draft: Draft, levels: list[str]) -> None:
    for level in levels:
        sit(draft, sitters.house_bot(level, draft.game.names))


def vacate(draft: Draft, seat: int) -> None:
    """Empty a seat in the lobby. Those after it move up."""
    game = draft.game

    def renumbered(number: int | None) -> int | None:
        if number is None or number == seat:
            return None
        return number - (seat < number < len(game.seats))

    draft.set_up(host=renumbered(game.setup.host), first=renumbered(game.setup.first))
    game.seats = game.seats[:seat] + game.seats[seat + 1 :]
    draft.notice("left", seat=seat)
    if not game.players:
        cancel(draft, EVERYONE_LEFT)
    elif game.setup.host is None:
        pass_hosting(draft)


def pass_hosting(draft: Draft) -> None:
    """Make another player the host, if there is one. One who is still playing comes first."""
    game = draft.game
    others = [n for n, each in enumerate(game.seats) if each.present and n != game.setup.host]
    if others:
        draft.set_up(host=max(others, key=game.in_play))
        draft.notice("host_changed", seat=game.setup.host)


def replace_a_lost_host(draft: Draft) -> None:
    """Pass hosting on if the host's player has gone. One on vacation keeps it."""
    game = draft.game
    if game.status == "playing" and game.setup.host is not None:
        host = game.seats[game.setup.host]
        if not host.present and host.stand_in != "vacation":
            pass_hosting(draft)


def start_if_full(draft: Draft) -> None:
    if draft.game.status == "lobby" and len(draft.game.seats) == draft.game.setup.capacity:
        start(draft)


def start(draft: Draft) -> None:
    game, seats = draft.game, draft.game.seats
    first = game.setup.first if game.setup.first in range(len(seats)) else None
    draft.set_up(capacity=len(seats), first=first, held_for=(), barred=())
    chance = Chance.seeded(game.seed, [sitter.salt for sitter in seats])
    orders = [sitter.orders for sitter in seats]
    game.table, game.status = deal(game.setup.rules, chance, orders, first), "playing"
    logged = {str(seat): each for seat, each in enumerate(orders)}
    draft.log(game.table.events, 0, by="player", move={"type": "deal"}, orders=logged)
    draft.tell_all(Kind.STARTED)
    for seat, sitter in enumerate(seats):
        if sitter.away and sitter.away.stand_in and not game.setup.live:
            draft.set_seat(seat, stand_in="vacation")
    draft.ask()


def cancel(draft: Draft, reason: int) -> None:
    game = draft.game
    game.require("lobby", "playing")
    if table := game.table:
        table.pending = table.burying = None
        table.prompt += 1
        table.ask("over", [])
    draft.notice("match_cancelled", reason=reason)
    draft.end("cancelled", Kind.CANCELLED)
