"""Who is calling, and what their credential lets them do."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player, Token
from accounts.refusals import UNAUTHORIZED, Code
from accounts.tokens import digest

MISSING_SCOPE = Code("missing_scope", 403, "The token lacks the scope that this needs.")
SUSPENDED = Code("suspended", 403, "The account is suspended.")

_BY_TOKEN = """
SELECT p.id, p.is_guest, p.suspended_until, t.scopes
FROM accounts_token t JOIN accounts_player p ON p.id = t.player_id
WHERE t.digest = %s AND p.is_active
"""


@dataclass(frozen=True, slots=True)
class Caller:
    id: UUID
    is_guest: bool
    suspended: bool
    scopes: frozenset[str]
    # What `still_valid` looks for: a kind of credential and its key.
    credential: tuple[str, str]

    def player(self) -> Player:
        if player := Player.objects.filter(pk=self.id).first():
            return player
        raise UNAUTHORIZED("This account has been deleted.")

    def require(self, scope: str, while_suspended: bool = False) -> None:
        if self.suspended and not while_suspended:
            raise SUSPENDED()
        if scope not in self.scopes:
            raise MISSING_SCOPE(f"This needs the `{scope}` scope.")


def from_token(token: str) -> Caller:
    key = digest(token)
    with connection.cursor() as cursor:
        cursor.execute(_BY_TOKEN, [key])
        row = cursor.fetchone()
    if row is None:
        raise UNAUTHORIZED("The token is unknown, expired or revoked.")
    player, is_guest, suspended_until, scopes = row
    suspended = suspended_until is not None and suspended_until > timezone.now()
    return Caller(player, is_guest, suspended, frozenset(scopes), ("token", key))


def from_request(request: HttpRequest) -> Caller | None:
    """The caller by bearer token or else by session, or None for a stranger."""
    header = request.META.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise UNAUTHORIZED("Send the token as `Authorization: Bearer TOKEN`.")
    return from_token(token.strip())


def still_valid(callers: Collection[Caller]) -> set[Caller]:
    """Those whose credential has not been revoked and whose account is in good standing."""
    tokens = Token.objects.filter(digest__in=[caller.credential[1] for caller in callers])
    tokens = tokens.exclude(player__suspended_until__gt=timezone.now())
    keys = set(tokens.values_list("digest", flat=True))
    return {caller for caller in callers if caller.credential[1] in keys}


def address_of(meta: Mapping[str, Any]) -> str:
    """The client's address, believing only the proxies that the operator declared."""
    hops = [*meta.get("HTTP_X_FORWARDED_FOR", "").split(","), meta.get("REMOTE_ADDR", "")]
    return str(hops[max(0, len(hops) - 1 - settings.KITTENS_PROXIES)].strip() or hops[-1])
