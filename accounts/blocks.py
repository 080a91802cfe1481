"""Blocking. It works both ways, and the blocked player is not told."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Q

from accounts.limits import check_quota
from accounts.models import Block, Player
from accounts.refusals import invalid

MOST_BLOCKS = 500


def block(player: Player, other: Player) -> Block:
    if other == player:
        raise invalid("player", "You cannot block yourself.")
    check_quota(player.blocks.exclude(blocked=other).count(), MOST_BLOCKS, "blocks")
    return Block.objects.get_or_create(player=player, blocked=other)[0]


def unblock(player_id: UUID, other_id: UUID) -> None:
    Block.objects.filter(player_id=player_id, blocked_id=other_id).delete()


def between(player_id: UUID, others: UUID | Collection[UUID]) -> bool:
    """Whether the player has blocked any of the others, or any of them the player."""
    ids = [others] if isinstance(others, UUID) else others
    either_way = Q(player=player_id, blocked__in=ids) | Q(player__in=ids, blocked=player_id)
    return Block.objects.filter(either_way).exists()
