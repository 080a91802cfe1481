"""Making tokens."""

import hashlib
import secrets
from collections.abc import Iterable

from accounts.models import Player, Token

SCOPES = {
    "read": "See your matches, with your cards",
    "play": "Create, join and play matches",
    "chat": "Chat and report",
    "account": "Change your account's settings",
}


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue_token(player: Player, label: str = "", scopes: Iterable[str] = SCOPES) -> str:
    token = f"kit_{secrets.token_urlsafe(32)}"
    Token.objects.create(digest=digest(token), player=player, label=label, scopes=[*scopes])
    return token
