"""A player's own account."""

from typing import Any

from django.db import transaction
from rest_framework.serializers import DateTimeField, URLField

from accounts import access, guests, links
from accounts.addresses import MAX_ADDRESS, verified_address
from accounts.models import Link
from accounts.refusals import Refusal, invalid
from games.matches import sitters
from games.models import Pace
from games.operations.absences import set_sleep
from games.operations.fields import NULL, SOMETIMES, Flag, Shape, Text
from games.operations.guests import Player
from games.operations.play import OrdersChanges
from games.operations.registry import Call, Json, operation
from games.operations.shapes import Orders
from games.players import deletion, merge, profile


class Me(Player):
    """You."""

    bot = Flag(help_text="Whether tables are told that a program plays this account.")
    email = Text(**NULL, help_text="Your verified address. It needs the `account` scope.")
    time_zone = Text(**NULL, help_text="Your IANA time zone, once it is known.")
    created_at = DateTimeField(help_text="When you joined.")
    suspended_until = DateTimeField(**NULL, help_text="When your suspension ends, if you have one.")
    muted_until = DateTimeField(**NULL, help_text="When you may chat again, if you are muted.")


class MeChanges(Shape):
    name = Text(**SOMETIMES, max_length=200, help_text="A new name. An account's is unique.")
    time_zone = Text(**SOMETIMES, max_length=64, help_text="An IANA zone, like `Europe/Paris`.")
    bot = Flag(**SOMETIMES, help_text="Mark the account as a bot. It cannot be undone.")


class DefaultOrders(Shape):
    """The standing orders that your new seats start with."""

    live = Orders(help_text="In live matches.")
    correspondence = Orders(help_text="In correspondence matches.")


class DefaultOrdersChanges(Shape):
    live = OrdersChanges(**SOMETIMES, help_text="What to change for live matches.")
    correspondence = OrdersChanges(**SOMETIMES, help_text="What to change for correspondence.")


class AddressRequest(Shape):
    email = Text(max_length=MAX_ADDRESS, help_text="Where reminders should go.")


class MergeRequest(Shape):
    token = Text(max_length=200, help_text="The guest's token.")


class SecretLink(Shape):
    """A link that works for whoever holds it."""

    url = URLField(help_text="The link. It is shown only this once.")


@operation("GET", "me", gives=Me, while_suspended=True)
def me(call: Call) -> Json:
    """Find out who you are."""
    player = call.caller.player()
    return {
        "id": player.id,
        "name": player.name,
        "guest": player.is_guest,
        "bot": player.is_bot,
        "email": verified_address(player) if "account" in call.caller.scopes else None,
        "time_zone": player.time_zone or None,
        "created_at": player.date_joined,
        "suspended_until": player.suspended_until if player.is_suspended else None,
        "muted_until": player.muted_until if player.is_muted else None,
    }


@operation("PATCH", "me", takes=MeChanges, gives=Me, scope="account")
@transaction.atomic
def change_me(call: Call, **changes: Any) -> Json:
    """Change your name or time zone, or become a bot account."""
    if "time_zone" in changes:
        set_sleep(call, changes["time_zone"])
    player = call.caller.player()
    if "name" in changes:
        profile.rename(player, changes["name"])
    if changes.get("bot"):
        call.caller.require_full_access()
        profile.mark_as_bot(player)
    elif "bot" in changes and player.is_bot:
        raise invalid("bot", "A bot account stays one.")
    return me(call)


@operation("DELETE", "me", scope="account", while_suspended=True)
def delete_me(call: Call) -> None:
    """Delete yourself, at once and for good. Your seats resign, and your name is erased."""
    call.caller.require_full_access()
    deletion.delete_player(call.caller.player())


@operation("POST", "me/export", gives=SecretLink, status=201, scope="account", while_suspended=True)
def export_me(call: Call) -> Json:
    """Get a link, good for ten minutes, to a zip of all that is stored about you."""
    call.caller.require_full_access()
    return {"url": links.make_link(call.caller.player(), Link.Purpose.EXPORT)}


@operation("GET", "me/orders", gives=DefaultOrders)
def my_default_orders(call: Call) -> Json:
    """Read the standing orders that your new seats start with."""
    player = call.caller.player()
    return {pace: sitters.orders_of(player, pace) for pace in Pace.values}


@operation("PUT", "me/orders", takes=DefaultOrdersChanges, gives=DefaultOrders, scope="account")
def set_default_orders(call: Call, **changes: Json) -> Json:
    """Change your default orders. Those left out stay, and so do those of the seats you have."""
    profile.set_default_orders(call.caller.player(), changes)
    return my_default_orders(call)


@operation("POST", "me/link", gives=SecretLink, status=201, scope="account")
def create_guest_link(call: Call) -> Json:
    """As a guest, get a link that signs a browser in as you. It replaces your last one."""
    call.caller.require_full_access()
    return {"url": guests.private_link(call.caller.player())}


@operation("PUT", "me/address", takes=AddressRequest, scope="account")
def set_guest_address(call: Call, email: str) -> None:
    """As a guest, ask for reminders by mail. They begin once you follow the link that we send."""
    guests.offer_address(call.caller.player(), email, call.address)


@operation("DELETE", "me/address", scope="account", while_suspended=True)
def forget_guest_address(call: Call) -> None:
    """As a guest, take your address back."""
    guests.forget_address(call.caller.player())


@operation("POST", "me/merge", takes=MergeRequest, gives=Me, scope="account")
def merge_guest(call: Call, token: str) -> Json:
    """Take over a guest's matches. A browser does this by itself when its guest signs in."""
    try:
        guest = access.from_token(token)
        guest.require_full_access()
    except Refusal:
        raise invalid("token", "This is not a guest's token with every scope.") from None
    merge.merge(guest.player(), call.caller.player())
    return me(call)
