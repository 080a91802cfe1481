"""Secret links: to sign in, to be a guest elsewhere, to verify an address, to fetch an export."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Link, Player
from accounts.tokens import digest

LIFETIMES = {
    Link.Purpose.SIGN_IN: timedelta(days=7),
    Link.Purpose.ADDRESS: timedelta(days=3),
    Link.Purpose.EXPORT: timedelta(minutes=10),
}


def make_link(player: Player, purpose: Link.Purpose, email: str = "") -> str:
    """The URL of a new link, which replaces the player's last one for this purpose."""
    secret, lifetime = secrets.token_urlsafe(24), LIFETIMES.get(purpose)
    fields = {"digest": digest(secret), "email": email}
    expires_at = timezone.now() + lifetime if lifetime else None
    Link.objects.update_or_create(
        {**fields, "expires_at": expires_at}, player=player, purpose=purpose
    )
    return f"{settings.KITTENS_URL}{reverse(f'{purpose}-link', args=[secret])}"


def find_link(secret: str, purpose: Link.Purpose) -> Link | None:
    live = Link.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()))
    found = live.filter(digest=digest(secret), purpose=purpose, player__is_active=True)
    return found.select_related("player").first()
