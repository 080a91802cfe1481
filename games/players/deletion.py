"""Deleting players: at their own wish, and guests who have stopped coming."""

from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from allauth.idp.oidc.models import Client
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import hints
from accounts.models import Player
from accounts.oauth.clients import remove
from games.community import belongings as community
from games.matches import seating
from games.models import Seat

IDLE_GUEST_LASTS = timedelta(days=90)
_GUESTS_AT_A_TIME = 2000


@transaction.atomic
def delete_player(player: Player) -> None:
    """Their seats resign and lose the name. All else that is theirs goes with their row."""
    for app in Client.objects.filter(owner=player):
        remove(player, app.id)
    vacate(player.id, seating.withdraw)
    community.erase(player.id)
    remove_row(player.id)


def vacate(player_id: UUID, leave_seats: Callable[[UUID], None]) -> None:
    """Leave a player with no seat, and unable to take one until the transaction ends."""
    # Taken first, the lock could deadlock with a table.
    leave_seats(player_id)
    Player.objects.select_for_update().filter(pk=player_id).first()
    leave_seats(player_id)


def remove_row(player_id: UUID) -> None:
    Player.objects.filter(pk=player_id).delete()
    hints.announce("access", player_id)


def expire_guests() -> None:
    seated = Seat.objects.filter(player=OuterRef("pk"), ended_at=None)
    idle = Player.objects.filter(
        ~Exists(seated), is_guest=True, last_seen__lt=timezone.now() - IDLE_GUEST_LASTS
    )
    for guest_id in idle.values_list("pk", flat=True)[:_GUESTS_AT_A_TIME]:
        with transaction.atomic():
            # They may have come back since the list was made.
            if guest := idle.select_for_update(skip_locked=True).filter(pk=guest_id).first():
                delete_player(guest)
