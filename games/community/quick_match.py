"""The queue for a table of strangers."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.limits import MINUTE, Limit
from accounts.models import Block, Player
from accounts.refusals import NOT_FOUND, Code, Refusal
from games.community import pairing
from games.community.locks import keep_players, take_turns
from games.community.models import Standing, Ticket
from games.community.ratings import Skill
from games.matches import lobby, settings
from games.matches.game import Setup

ALREADY_SEATED = Code("already_seated", 409, "The ticket has been given a table.")
TOO_SOON = Code("too_soon", 409, "Wait a little for people before you call in bots.")

# From when its player last looked at it. A live table must not wait for someone who has gone.
TICKET_LASTS = {"live": timedelta(seconds=60), "correspondence": timedelta(days=7)}
BOTS_AFTER = timedelta(seconds=10)
TICKETS = Limit("quick matches", 30, MINUTE)

_MOST_COMPARED = 200


class Wish(NamedTuple):
    """The kind of table. Each kind has its own queue."""

    pace: str
    preset: str
    seats: int
    rated: bool

    @property
    def setup(self) -> Setup:
        choices = self._asdict() | {"rules": {"preset": self.preset}, "visibility": "public"}
        # With no host, no stranger can stretch the clock or turn free text on.
        return settings.chosen(Setup(host=None), choices)

    def lock(self) -> None:
        take_turns(f"queue:{self.pace}:{self.preset}:{self.seats}:{self.rated}")


def wish_of(ticket: Ticket) -> Wish:
    return Wish(ticket.pace, ticket.preset, ticket.seats, ticket.rated)


def enter(player: Player, wish: Wish) -> Ticket:
    """Asking again keeps the place in the queue. Another wish at the same pace replaces it."""
    settings.check_size(wish.setup)
    lobby.check_may_play(player, wish.setup)
    TICKETS.spend(player.id)
    with transaction.atomic():
        take_turns(f"tickets:{player.id}")
        old = player.tickets.filter(pace=wish.pace).select_for_update().first()
        if old and _waiting().filter(pk=old.pk, **wish._asdict()).exists():
            ticket = old
        else:
            player.tickets.filter(pace=wish.pace).delete()
            points = Standing.objects.filter(player=player, pace=wish.pace).values_list("points")
            (rating,) = points.first() or (Skill().points,)
            ticket = player.tickets.create(
                **wish._asdict(), points=rating, expires_at=_expiry(wish.pace)
            )
    _seat_queue(wish)
    return look_at(ticket.id, player.id)


def held_by(player: UUID) -> QuerySet[Ticket]:
    return Ticket.objects.filter(player=player, expires_at__gt=timezone.now())


def _held(ticket_id: UUID, player: UUID) -> Ticket:
    if ticket := held_by(player).filter(pk=ticket_id).first():
        return ticket
    raise NOT_FOUND("There is no such ticket. It was withdrawn or replaced, or has run out.")


def look_at(ticket_id: UUID, player: UUID) -> Ticket:
    """Looking shows that the player is still there, so it renews a waiting ticket."""
    ticket = _held(ticket_id, player)
    if ticket.match_id is None:
        ticket.expires_at = _expiry(ticket.pace)
        Ticket.objects.filter(pk=ticket_id).update(expires_at=ticket.expires_at)
    return ticket


def withdraw(ticket_id: UUID, player: UUID) -> None:
    mine = Ticket.objects.filter(pk=ticket_id, player=player)
    mine.filter(match_id=None).delete()
    if seated := mine.first():
        raise ALREADY_SEATED(match=str(seated.match_id))


@transaction.atomic
def fill_with_bots(ticket_id: UUID, player: UUID, level: str) -> Ticket:
    """Start now. Others who wait for the same casual table come along, and it is never rated."""
    wish = wish_of(_held(ticket_id, player))
    queue, feuds = _locked_queue(wish)
    ticket = _held(ticket_id, player)
    if ticket.match_id is None:
        if (early := (ticket.created_at + BOTS_AFTER - timezone.now()).total_seconds()) > 0:
            raise TOO_SOON(f"Bots can fill the table in {int(early) + 1} s.")
        lobby.check_may_play(ticket.player, wish.setup)
        others = [] if wish.rated else _still_welcome(queue, wish.setup)
        _seat(pairing.company(ticket, others, feuds), wish._replace(rated=False), level)
    return _held(ticket_id, player)


def seat_the_waiting() -> None:
    """A ticket reaches further as it waits, so tables form with no one new arriving."""
    queues = _waiting().values_list(*Wish._fields).annotate(waiting=Count("id"))
    for pace, preset, seats, rated, waiting in queues:
        if waiting >= seats:
            _seat_queue(Wish(pace, preset, seats, rated))


def throw_away_expired() -> None:
    Ticket.objects.filter(expires_at__lte=timezone.now()).delete()


def _expiry(pace: str) -> datetime:
    return timezone.now() + TICKET_LASTS[pace]


def _waiting() -> QuerySet[Ticket]:
    now = timezone.now()
    tickets = Ticket.objects.filter(match_id=None, expires_at__gt=now, player__is_active=True)
    return tickets.exclude(player__suspended_until__gt=now)


def _locked_queue(wish: Wish) -> tuple[list[Ticket], pairing.Feuds]:
    wish.lock()
    oldest = _waiting().filter(**wish._asdict()).order_by("id")
    kept = keep_players(oldest[:_MOST_COMPARED])
    tickets = oldest.filter(player__in=kept).select_related("player")
    # The row locks make a withdrawal either come first or find its ticket seated.
    queue = [*tickets.select_for_update(of=["self"])]
    blocks = Block.objects.filter(player__in=kept, blocked__in=kept)
    return queue, {*map(frozenset, blocks.values_list("player", "blocked"))}


@transaction.atomic
def _seat_queue(wish: Wish) -> None:
    queue, feuds = _locked_queue(wish)
    for table in pairing.full_tables(queue, feuds, timezone.now()):
        if _still_welcome(table, wish.setup) == table:
            _seat(table, wish)


def _still_welcome(tickets: list[Ticket], setup: Setup) -> list[Ticket]:
    """Throw away the ticket of anyone who, since joining the queue, may no longer play."""
    welcome = []
    for ticket in tickets:
        try:
            lobby.check_may_play(ticket.player, setup)
        except Refusal:
            Ticket.objects.filter(pk=ticket.pk).delete()
        else:
            welcome.append(ticket)
    return welcome


def _seat(table: list[Ticket], wish: Wish, level: str = "") -> None:
    bots = [level] * (wish.seats - len(table))
    game = lobby.open_table([ticket.player for ticket in table], wish.setup, bots)
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in table]).update(match_id=game.id)


def shown(ticket: Ticket) -> dict[str, Any]:
    seated = ticket.match_id is not None
    return {
        "id": ticket.id,
        **wish_of(ticket)._asdict(),
        "status": "seated" if seated else "waiting",
        "match": ticket.match_id,
        "waiting": 0 if seated else _waiting().filter(**wish_of(ticket)._asdict()).count(),
        "created_at": ticket.created_at,
        "bots_from": ticket.created_at + BOTS_AFTER,
        "expires_at": ticket.expires_at,
        "now": timezone.now(),
    }
