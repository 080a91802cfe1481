"""Who is calling, and what their credential lets them do."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from io import BytesIO
from ipaddress import IPv6Address, IPv6Network
from typing import Any, NoReturn
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.utils import timezone

from accounts.connections import run
from accounts.models import Player, Token, lasts
from accounts.refusals import UNAUTHORIZED, Code
from accounts.tokens import PREFIX, SCOPES, digest

MISSING_SCOPE = Code("missing_scope", 403, "The token lacks the scope that this needs.")
SUSPENDED = Code("suspended", 403, "The account is suspended.")
CSRF_FAILED = Code(
    "csrf_failed", 403, "A call with a cookie must come from this site, with `X-CSRFToken`."
)

_BY_TOKEN = """
SELECT p.id, p.is_guest, p.suspended_until, t.scopes, t.last_used
FROM accounts_token t JOIN accounts_player p ON p.id = t.player_id
WHERE t.digest = %s AND p.is_active
"""
_BY_OAUTH = """
SELECT p.id, p.is_guest, p.suspended_until, string_to_array(t.scopes, E'\\n')
FROM allauth_idp_oidc_token t JOIN accounts_player p ON p.id = t.user_id
WHERE t.type = 'at' AND t.hash = %s AND t.expires_at > %s AND p.is_active
"""
_LIVE_CREDENTIALS = """
SELECT 'token', digest FROM accounts_token WHERE digest = ANY(%(token)s)
UNION ALL SELECT 'oauth', hash FROM allauth_idp_oidc_token
    WHERE type = 'at' AND hash = ANY(%(oauth)s) AND expires_at > %(now)s
UNION ALL SELECT 'session', session_key FROM django_session
    WHERE session_key = ANY(%(session)s) AND expire_date > %(now)s
"""
_IN_GOOD_STANDING = """
SELECT id, password FROM accounts_player
WHERE id = ANY(%s) AND is_active AND (suspended_until IS NULL OR suspended_until <= %s)
"""
_A_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Caller:
    id: UUID
    is_guest: bool
    suspended: bool
    scopes: frozenset[str]
    # `token` or `oauth` with the token's digest, or `session` with the session's key.
    credential: tuple[str, str]
    # A session lasts only as long as the password does.
    password_digest: str | None = None

    @property
    def is_app(self) -> bool:
        return self.credential[0] == "oauth"

    def player(self) -> Player:
        if player := Player.objects.filter(pk=self.id).first():
            return player
        raise UNAUTHORIZED("This account has been deleted.")

    def require(self, scope: str, while_suspended: bool = False) -> None:
        if self.suspended and not while_suspended:
            raise SUSPENDED()
        if scope not in self.scopes:
            raise MISSING_SCOPE(f"This needs the `{scope}` scope.")

    def require_full_access(self) -> None:
        """For what would hand over the account, or end it."""
        if self.is_app or not self.scopes >= SCOPES.keys():
            raise MISSING_SCOPE("This needs a session, or a personal token with every scope.")


def from_token(token: str) -> Caller:
    """The caller behind a guest's token, a personal token or an OAuth access token."""
    key, now = digest(token), timezone.now()
    # An OAuth token is longer, and could begin with the prefix by chance.
    personal = token.startswith(PREFIX) and len(token) < 64
    found = run(_BY_TOKEN, [key]) if personal else run(_BY_OAUTH, [key, now])
    if not found:
        raise UNAUTHORIZED("The token is unknown, expired or revoked.")
    [row] = found
    player, is_guest, suspended_until, scopes = row[:4]
    if personal and now - row[4] > _A_DAY:
        Token.objects.filter(digest=key).update(last_used=now)
        Player.objects.filter(pk=player).update(last_seen=now)
    credential = ("token" if personal else "oauth", key)
    return Caller(player, is_guest, lasts(suspended_until), frozenset(scopes), credential)


def from_request(request: HttpRequest) -> Caller | None:
    """The caller by bearer token or else by session, or None for a stranger."""
    if (header := request.META.get("HTTP_AUTHORIZATION")) is not None:
        return _from_header(header)
    if not isinstance(player := request.user, Player):
        return None
    _CsrfCheck(lambda request: HttpResponse()).check(request)
    return Caller(
        player.id,
        player.is_guest,
        player.is_suspended,
        frozenset(SCOPES),
        ("session", request.session.session_key or ""),
        digest(player.password),
    )


def from_environ(environ: Mapping[str, Any]) -> Caller | None:
    """The same for a stream or a WebSocket, which no middleware has seen."""
    if (header := environ.get("HTTP_AUTHORIZATION")) is not None:
        return _from_header(header)
    request = WSGIRequest({**environ, "wsgi.input": BytesIO()})
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    return from_request(request)


def still_valid(callers: Collection[Caller]) -> set[Caller]:
    """Those whose credential has not been revoked and whose account is in good standing."""
    now = timezone.now()
    keys: dict[str, list[str]] = {"token": [], "oauth": [], "session": []}
    for kind, key in {caller.credential for caller in callers}:
        keys[kind].append(key)
    with connection.cursor() as cursor:
        cursor.execute(_LIVE_CREDENTIALS, {**keys, "now": now})
        live = set(cursor.fetchall())
        cursor.execute(_IN_GOOD_STANDING, [[*{caller.id for caller in callers}], now])
        passwords = dict(cursor.fetchall())
    return {
        caller
        for caller in callers
        if caller.credential in live
        and caller.id in passwords
        and caller.password_digest in (None, digest(passwords[caller.id]))
    }


def address_of(meta: Mapping[str, Any]) -> str:
    """The client's address, believing only the proxies that the operator declared."""
    hops = [*meta.get("HTTP_X_FORWARDED_FOR", "").split(","), meta.get("REMOTE_ADDR", "")]
    address: str = hops[max(0, len(hops) - 1 - settings.KITTENS_PROXIES)].strip() or hops[-1]
    if ":" in address:
        with suppress(ValueError):
            # One home has a whole /64, and its devices change their address within it at will.
            network = IPv6Network((address, 64), strict=False)
            return str(IPv6Address(address).ipv4_mapped or network.network_address)
    return address


def _from_header(header: str) -> Caller:
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise UNAUTHORIZED("Send the token as `Authorization: Bearer TOKEN`.")
    return from_token(token.strip())


class _CsrfCheck(CsrfViewMiddleware):
    def check(self, request: HttpRequest) -> None:
        # Django trusts any GET, but the same-origin policy does not guard a WebSocket's.
        if "HTTP_ORIGIN" in request.META and not self._origin_verified(request):  # type: ignore[attr-defined]
            raise CSRF_FAILED("Another site must send a token, not a cookie.")
        if not getattr(request, "csrf_processing_done", False):
            # Looking for the token in a multipart form would use up the body.
            request.body  # noqa: B018
            self.process_view(request, self.get_response, (), {})  # type: ignore[arg-type]

    def _reject(self, request: HttpRequest, reason: str) -> NoReturn:
        raise CSRF_FAILED(reason)
