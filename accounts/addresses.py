"""Mail addresses. Only a verified one gets mail."""

from collections.abc import Callable

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from accounts.models import Player
from accounts.refusals import invalid

MAX_ADDRESS = 254

# Higher layers add tests here. An address for which one is true cannot be newly taken by anyone.
BARRED: list[Callable[[str], bool]] = []


def clean_address(typed: str) -> str:
    """The address in lower case, if someone may sign up with it or change to it."""
    address = typed.strip().lower()
    try:
        validate_email(address)
    except ValidationError:
        raise invalid("email", "This is not a mail address.") from None
    if len(address) > MAX_ADDRESS:
        raise invalid("email", f"An address has at most {MAX_ADDRESS} characters.")
    if any(is_barred(address) for is_barred in BARRED):
        raise invalid("email", "This address cannot be used here.")
    return address


def verified_address(player: Player) -> str | None:
    """Where the player's mail goes, if anywhere."""
    if player.is_guest:
        return player.guest_email or None
    found = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary")
    address: str | None = found.values_list("email", flat=True).first()
    return address
