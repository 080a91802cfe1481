"""Muting: a player stops reading another's chat, but may still be seated with them."""

from uuid import UUID

from accounts.limits import check_quota
from accounts.models import Player
from accounts.refusals import NOT_FOUND, invalid
from games.community.models import Mute

MOST_MUTES = 500


def mute(player: UUID, other_id: UUID) -> Mute:
    if other_id == player:
        raise invalid("player", "You cannot mute yourself.")
    if (other := Player.objects.filter(pk=other_id).first()) is None:
        raise NOT_FOUND("There is no such player.")
    held = Mute.objects.filter(player=player).exclude(muted=other).count()
    check_quota(held, MOST_MUTES, "mutes")
    return Mute.objects.get_or_create(player_id=player, muted=other)[0]


def unmute(player: UUID, other_id: UUID) -> None:
    Mute.objects.filter(player=player, muted=other_id).delete()
