"""Guests' and personal tokens."""

import hashlib
import secrets
from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts import hints
from accounts.limits import check_quota
from accounts.models import Player, Token
from accounts.refusals import NOT_FOUND

PREFIX = "kit_"
MOST_TOKENS = 50
SCOPES = {
    "read": _("See your matches, with your cards"),
    "play": _("Create, join and play matches"),
    "chat": _("Chat and report"),
    "account": _("Change your account's settings"),
}


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue_token(player: Player, label: str = "", scopes: Iterable[str] = SCOPES) -> str:
    token = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(digest=digest(token), player=player, label=label, scopes=[*scopes])
    return token


def add_personal_token(player: Player, label: str, scopes: Iterable[str]) -> tuple[Token, str]:
    check_quota(player.tokens.count(), MOST_TOKENS, "tokens")
    token = issue_token(player, label, [scope for scope in SCOPES if scope in scopes])
    return Token.objects.get(digest=digest(token)), token


def revoke_token(player_id: UUID, id: UUID) -> None:
    if not Token.objects.filter(player_id=player_id, id=id).delete()[0]:
        raise NOT_FOUND("You have no such token.")
    hints.announce("access", player_id)
