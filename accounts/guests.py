"""Guests: players who give only a name."""

from accounts.limits import HOUR, SharedLimit
from accounts.models import Player
from accounts.names import clean_name

# A school or a party shares one address.
NEW_GUESTS = SharedLimit("new guests", 200, HOUR)


def create_guest(name: str, address: str) -> Player:
    guest = Player(name=clean_name(name), is_guest=True)
    NEW_GUESTS.spend(address)
    guest.set_unusable_password()
    guest.save()
    return guest
