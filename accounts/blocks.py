"""Blocking. It works both ways, and the blocked player is not told."""

from collections.abc import Collection
from uuid import UUID

from accounts.connections import run
from accounts.limits import check_quota
from accounts.models import Block, Player
from accounts.refusals import invalid

MOST_BLOCKS = 500

_EITHER_WAY = """
SELECT FROM accounts_block
WHERE player_id = %(player)s AND blocked_id = ANY(%(others)s::uuid[])
    OR blocked_id = %(player)s AND player_id = ANY(%(others)s::uuid[])
"""


def block(player: Player, other: Player) -> Block:
    if other == player:
        raise invalid("player", "You cannot block yourself.")
    check_quota(player.blocks.exclude(blocked=other).count(), MOST_BLOCKS, "blocks")
    return Block.objects.get_or_create(player=player, blocked=other)[0]


def unblock(player_id: UUID, other_id: UUID) -> None:
    Block.objects.filter(player_id=player_id, blocked_id=other_id).delete()


def between(player_id: UUID, others: UUID | Collection[UUID]) -> bool:
    """Whether the player has blocked any of the others, or any of them the player."""
    ids = [others] if isinstance(others, UUID) else [*others]
    return bool(run(_EITHER_WAY, {"player": player_id, "others": ids}))
