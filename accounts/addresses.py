"""Mail addresses. Only a verified one gets mail."""

from allauth.account.models import EmailAddress

from accounts.models import Player


def verified_address(player: Player) -> str | None:
    """Where the player's mail goes, if anywhere."""
    if player.is_guest:
        return player.guest_email or None
    found = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary")
    address: str | None = found.values_list("email", flat=True).first()
    return address
