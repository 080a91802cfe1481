"""Making tokens."""

import hashlib
import secrets
from collections.abc import Iterable

from accounts.models import Player, Token

PREFIX = "kit_"
SCOPES = {
    "read": "See your matches, with your cards",
    "play": "Create, join and play matches",
    "chat": "Chat and report",
    "account": "Change your account's settings",
}


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue_token(player: Player, label: str = "", scopes: Iterable[str] = SCOPES) -> str:
    token = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(digest=digest(token), player=player, label=label, scopes=[*scopes])
    return token
