"""Blocking other players."""

from typing import Any
from uuid import UUID

from rest_framework import serializers

from accounts import blocks, models
from accounts.names import name_key
from accounts.refusals import INVALID, NOT_FOUND
from games.operations.fields import Shape, Text
from games.operations.guests import Player
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation


class BlockRequest(Shape):
    player = serializers.UUIDField(required=False, help_text="The player's id.")
    name = Text(required=False, max_length=200, help_text="Or an account's name, in any case.")


class Block(Shape):
    """A player whom you have blocked."""

    player = Player(help_text="Who is blocked.")
    created_at = serializers.DateTimeField(help_text="Since when.")


def _shown(block: models.Block) -> Json:
    other = block.blocked
    player = {"id": other.id, "name": other.name, "guest": other.is_guest}
    return {"player": player, "created_at": block.created_at}


@operation("GET", "me/blocks", takes=Paging, gives=Block, paged=True, scope="account")
def my_blocks(call: Call, **paging: Any) -> Page:
    """List the players whom you have blocked, the latest first."""
    mine = models.Block.objects.filter(player_id=call.caller.id).select_related("blocked")
    return page_of(mine, _shown, **paging)


@operation("POST", "me/blocks", takes=BlockRequest, gives=Block, status=201, scope="account")
def block_player(call: Call, player: UUID | None = None, name: str | None = None) -> Json:
    """Block a player. They are not told, and blocking them again changes nothing."""
    if (player is None) == (name is None):
        raise INVALID("body: Give either `player` or `name`.")
    wanted = {"pk": player} if name is None else {"name_key": name_key(name)}
    if other := models.Player.objects.filter(**wanted).first():
        return _shown(blocks.block(call.caller.player(), other))
    raise NOT_FOUND("There is no such player.")


@operation("DELETE", "me/blocks/<uuid:player>", scope="account")
def unblock_player(call: Call, player: UUID) -> None:
    """Lift a block, if there is one."""
    blocks.unblock(call.caller.id, player)
