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
from games.matches import seating
from games.models import Seat

IDLE_GUEST_LASTS = timedelta(days=90)
_GUESTS_AT_A_TIME = 2000


@transaction.atomic
def delete_player(player: Player) -> None:
    """Their seats resign and lose the name. All else that is theirs goes with their row."""
    for app in Client.objects.filter(owner=player):
        remove(player, app.id)
    retire(player.id, seating.withdraw)


def retire(player_id: UUID, vacate: Callable[[UUID], None]) -> None:
    """In a transaction, delete a player once `vacate` has dealt with their seats."""
    # The lock keeps them from sitting down again. Taken first, it could deadlock with a table.
    vacate(player_id)
    if player := Player.objects.select_for_update().filter(pk=player_id).first():
        vacate(player_id)
        player.delete()
    hints.announce("access", player_id)


def expire_guests() -> None:
    seated = Seat.objects.filter(player=OuterRef("pk"), ended_at=None)
    idle = Player.objects.filter(
        ~Exists(seated), is_guest=True, last_seen__lt=timezone.now() - IDLE_GUEST_LASTS
    )
    for guest_id in idle.values_list("pk", flat=True)[:_GUESTS_AT_A_TIME]:
        with transaction.atomic():
            # They may have come back since the list was made.
            if idle.select_for_update(skip_locked=True).filter(pk=guest_id).first():
                retire(guest_id, seating.withdraw)
