"""Keeping a banned address from signing up again. Only hashes are stored."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import Player
from accounts.tokens import digest
from games.moderation.models import Sanction, in_force


def fingerprint(address: str) -> str:
    """The same for the spellings that are known to reach one mailbox."""
    mailbox, _, domain = address.strip().lower().rpartition("@")
    mailbox = mailbox.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        mailbox, domain = mailbox.replace(".", ""), "gmail.com"
    return digest(f"{mailbox}@{domain}")


def of_player(player: Player) -> list[str]:
    """Only verified ones: anyone can type someone else's address and then get banned."""
    verified = EmailAddress.objects.filter(user=player, verified=True)
    addresses = [*verified.values_list("email", flat=True), player.guest_email]
    return sorted({fingerprint(address) for address in addresses if address})


def newcomer_at(fingerprints: list[str], since: datetime) -> Player | None:
    """An account that has signed up with one of these addresses since then."""
    recent = EmailAddress.objects.filter(verified=True, user__date_joined__gte=since)
    for address, player in recent.values_list("email", "user"):
        if fingerprint(address) in fingerprints:
            return Player.objects.get(pk=player)
    return None


def is_barred(address: str) -> bool:
    barring = Sanction.objects.filter(addresses__contains=[fingerprint(address)])
    return barring.filter(in_force(timezone.now())).exists()
