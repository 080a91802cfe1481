"""Bringing a player's account and seats into line with the sanctions in force."""

from datetime import UTC, datetime
from uuid import UUID

from django.utils import timezone

from accounts import hints
from accounts.models import Player
from accounts.names import name_key
from games.matches import lists, moderating
from games.moderation import tables
from games.moderation.models import LOCKING_OUT, Kind, Sanction, in_force

# When a ban ends. Any later, and a time zone could carry it past the last year that Python has.
FOREVER = datetime(9000, 1, 1, tzinfo=UTC)


def _in_force(player: UUID) -> list[Sanction]:
    return [*Sanction.objects.filter(in_force(timezone.now()), player=player)]


def _until(sanctions: list[Sanction], *kinds: str) -> datetime | None:
    return max((each.ends_at or FOREVER for each in sanctions if each.kind in kinds), default=None)


def name_was_reset(player: Player, name: str) -> bool:
    resets = [each.removed for each in _in_force(player.id) if each.kind == Kind.RENAME]
    return name_key(name) in map(name_key, resets)


def settle_account(player: UUID) -> None:
    sanctions = _in_force(player)
    Player.objects.filter(pk=player).update(
        suspended_until=_until(sanctions, *LOCKING_OUT), muted_until=_until(sanctions, Kind.MUTE)
    )
    hints.announce("access", player)


def settle_seats(player: UUID) -> None:
    """Bots play for whoever is locked out, so that no table waits for them."""
    sanctions = _in_force(player)
    locked_out = _until(sanctions, *LOCKING_OUT)
    taken = {each.match_id for each in sanctions if each.kind == Kind.UNSEAT}
    for match_id in lists.open_matches(player):
        change = moderating.unseat if locked_out or match_id in taken else moderating.reseat
        if not tables.is_damaged(tables.find(match_id)):
            change(match_id, player)
