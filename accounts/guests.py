"""Guests: players who give only a name."""

from django.core.mail import EmailMessage
from django.db import transaction
from django.dispatch import Signal
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.addresses import clean_address
from accounts.limits import DAY, HOUR, SharedLimit
from accounts.links import LIFETIMES, make_link
from accounts.mail import send_now
from accounts.models import Link, Player
from accounts.names import clean_name
from accounts.refusals import Code
from accounts.tokens import digest

GUESTS_ONLY = Code("guests_only", 403, "This is for guests. An account has its own way.")
ACCOUNT_NEEDED = Code("account_needed", 403, "This needs an account. Guests can sign up.")

# A school or a party shares one address.
NEW_GUESTS = SharedLimit("new guests", 200, HOUR)
# Anyone can type a stranger's address, so these bound what a stranger can be sent.
MAILS_TO_ONE_ADDRESS = SharedLimit("mails to this address", 5, DAY)
MAILS_FROM_ONE_CLIENT = SharedLimit("addresses to verify", 50, HOUR)

# Sent with `guest` and `account` when a guest's browser signs in, so that the two can be merged.
signed_in = Signal()
# Sent with `player`, an id, once reminders can reach a guest by mail.
address_confirmed = Signal()


def create_guest(name: str, address: str) -> Player:
    guest = Player(name=clean_name(name), is_guest=True)
    NEW_GUESTS.spend(address)
    guest.set_unusable_password()
    guest.save()
    return guest


def private_link(guest: Player) -> str:
    """A link that signs any browser in as this guest, until they make another."""
    if not guest.is_guest:
        raise GUESTS_ONLY()
    return make_link(guest, Link.Purpose.GUEST)


def offer_address(guest: Player, typed: str, client: str) -> None:
    """Mail a link that turns reminders on at this address."""
    if not guest.is_guest:
        raise GUESTS_ONLY()
    email = clean_address(typed)
    MAILS_FROM_ONE_CLIENT.spend(client)
    MAILS_TO_ONE_ADDRESS.spend(digest(email))
    link = make_link(guest, Link.Purpose.ADDRESS, email)
    days = LIFETIMES[Link.Purpose.ADDRESS].days
    text = render_to_string("accounts/verify_address.txt", {"link": link, "days": days})
    send_now(EmailMessage(_("Kittens: turn on your reminders"), text, to=[email]))


@transaction.atomic
def confirm_address(link: Link) -> None:
    Player.objects.filter(pk=link.player_id).update(guest_email=link.email)
    link.delete()
    address_confirmed.send(Player, player=link.player_id)


@transaction.atomic
def forget_address(guest: Player) -> None:
    if not guest.is_guest:
        raise GUESTS_ONLY()
    Player.objects.filter(pk=guest.pk).update(guest_email="")
    guest.links.filter(purpose=Link.Purpose.ADDRESS).delete()
