"""What a player chooses to be called, and to have done for them."""

from collections.abc import Callable

from django.db import transaction

from accounts.guests import ACCOUNT_NEEDED
from accounts.limits import DAY, SharedLimit
from accounts.models import Player
from accounts.names import clean_name, name_key
from accounts.refusals import invalid
from accounts.signup import claiming_a_name, free_name
from games.engine.orders import Orders, default_orders
from games.matches import seating, sitters

# Each one rewrites all of the player's seats.
RENAMES = SharedLimit("changes of name", 5, DAY)

# Higher layers add tests here. A player cannot take a name for which one is true.
TAKEN_AWAY: list[Callable[[Player, str], bool]] = []


def rename(player: Player, typed: str, limited: bool = True) -> None:
    """A moderator's renaming is not `limited` by how often the player has done so."""
    name = clean_name(typed) if player.is_guest else free_name(typed, player)
    if name == player.name:
        return
    if limited:
        if any(was_taken(player, name) for was_taken in TAKEN_AWAY):
            raise invalid("name", "A moderator has reset that name. Choose another.")
        RENAMES.spend(player.id)
    player.name, player.name_key = name, None if player.is_guest else name_key(name)
    with claiming_a_name():
        player.save(update_fields=["name", "name_key"])
        seating.rename_everywhere(player)


@transaction.atomic
def mark_as_bot(player: Player) -> None:
    """For good, so that no program can drop the mark for one match."""
    if player.is_guest:
        raise ACCOUNT_NEEDED()
    if not player.is_bot:
        player.is_bot = True
        player.save(update_fields=["is_bot"])
        seating.rename_everywhere(player)


@transaction.atomic
def set_default_orders(player: Player, changes_by_pace: dict[str, Orders]) -> None:
    player.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
    for pace, changes in changes_by_pace.items():
        orders = sitters.orders_of(player, pace) | changes
        player.default_orders[pace] = dict(orders.items() - default_orders(pace).items())
    player.save(update_fields=["default_orders"])
