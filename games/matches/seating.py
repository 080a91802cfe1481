"""Keeping seats in step with their players: a new name, a merged guest, a deleted account."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Player
from games.matches import invitations, lists, play, roster, sitters
from games.matches.draft import Draft
from games.matches.store import changes_a_match
from games.models import Invitation, Match, Seat, Vacation

ERASED = {"player": None, "name": "Deleted player", "guest": False}
# The seat no longer leads to the player, so deleting them later could not erase a name on it.
_MERGED = {"player": None, "name": "Former guest"}


@transaction.atomic
def rename_everywhere(player: Player) -> None:
    """Call after a change to a player's name, or to their being a guest or a bot."""
    identity = sitters.identity(player)
    for match_id in lists.open_matches(player.id):
        _relabel(match_id, player.id, identity)
    _relabel_ended(Seat.objects.filter(player=player), identity)


@transaction.atomic
def withdraw(player_id: UUID) -> None:
    """Resign or leave every match, and erase the name. The others keep the history."""
    for match_id in lists.open_matches(player_id):
        _abandon(match_id, player_id, ERASED)
    _relabel_ended(Seat.objects.filter(player=player_id), ERASED)
    invitations.pass_held_seats(player_id, None)


@transaction.atomic
def transfer(guest_id: UUID, account: Player) -> None:
    """Give a guest's seats to an account. Where it already has one, the guest's resigns."""
    shared = Seat.objects.filter(player=account).values("match")
    taken = {*lists.open_matches(account.id)}
    # Or a fresh guest for every trip would make vacations endless.
    Vacation.objects.filter(player=guest_id).update(player=account)
    identity = sitters.identity(account)
    habits = {"sleep": sitters.sleep_of(account)} if account.time_zone else {}
    for match_id in lists.open_matches(guest_id):
        if match_id in taken:
            _abandon(match_id, guest_id, _MERGED)
        else:
            _relabel(match_id, guest_id, identity | habits)
    seats = Seat.objects.filter(player=guest_id)
    _relabel_ended(seats.filter(match__in=shared), _MERGED)
    _relabel_ended(seats, identity)
    invitations.pass_held_seats(guest_id, account.id)
    invited = Invitation.objects.filter(player=account).values("match")
    unanswered = Invitation.objects.filter(player=guest_id).exclude(match__in=invited)
    unanswered.exclude(match__in=shared).update(player=account)


@changes_a_match
def _relabel(draft: Draft, player: UUID, changes: Mapping[str, object]) -> None:
    _change_sitter(draft, player, changes)


@changes_a_match
def _abandon(draft: Draft, player: UUID, changes: Mapping[str, object]) -> None:
    if (seat := draft.game.find_seat(player)) is not None:
        play.give_up(draft, seat)
        _change_sitter(draft, player, {"sleep": None, "away": None, **changes})
        roster.replace_a_lost_host(draft)


def _change_sitter(draft: Draft, player: UUID, changes: Mapping[str, object]) -> None:
    seats = draft.game.seats
    if (seat := draft.game.find_seat(player)) is not None:
        draft.set_seat(seat, **changes)
    if draft.game.seats != seats:
        draft.notice("renamed", seat=seat)


def _relabel_ended(seats: QuerySet[Seat], changes: Mapping[str, object]) -> None:
    """There may be thousands, and no one is waiting at them, so they get no notice."""
    ended = seats.filter(ended_at__isnull=False)
    Match.objects.filter(pk__in=ended.values("match")).update(revision=F("revision") + 1)
    ended.update(**changes, sleep=None, away=None)
