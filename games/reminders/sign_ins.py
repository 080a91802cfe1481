"""An endpoint ends with the sign-in that added it, however that sign-in ends.

Otherwise a phone that was signed out, or an app that lost its access, would go on being told.
"""

from collections.abc import Iterable
from typing import Any

from allauth.idp.oidc.models import Token
from django.utils import timezone

from accounts.access import Caller, still_valid
from accounts.oauth.grants import apps_let_in
from games.reminders.models import Endpoint


def of(caller: Caller) -> dict[str, Any]:
    if caller.is_app:
        # An app's access token is replaced every so often, but the app stays signed in.
        tokens = Token.objects.filter(hash=caller.credential[1])
        return {"app": tokens.values_list("client", flat=True).first()}
    return {"credential": [*caller.credential], "password": caller.password_digest}


def still_signed_in(endpoints: Iterable[Endpoint]) -> list[Endpoint]:
    """Those that may be sent to. The rest are deleted, unless their owner is only suspended."""
    callers = {endpoint: _caller(endpoint) for endpoint in endpoints}
    asked = [caller for caller in callers.values() if caller]
    valid = still_valid(asked) if asked else set()
    ended = [
        endpoint
        for endpoint, caller in callers.items()
        if (caller not in valid if caller else _app_was_revoked(endpoint))
    ]
    if ended:
        doomed = Endpoint.objects.exclude(player__suspended_until__gt=timezone.now())
        for endpoint in ended:
            # It may have been added again since it was read, under a new sign-in.
            doomed.filter(pk=endpoint.pk, sign_in=endpoint.sign_in).delete()
    return [endpoint for endpoint in callers if endpoint not in ended]


def _caller(endpoint: Endpoint) -> Caller | None:
    match endpoint.sign_in:
        case {"credential": [kind, key], "password": password}:
            return Caller(endpoint.player_id, False, False, frozenset(), (kind, key), password)
    return None


def _app_was_revoked(endpoint: Endpoint) -> bool:
    if endpoint.sign_in is None:
        return False
    return not apps_let_in(endpoint.player_id).filter(pk=endpoint.sign_in["app"]).exists()
