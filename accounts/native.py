"""A native app that signs in through allauth's headless API gets a token for ours."""

import json
from collections.abc import Callable

from allauth.headless.tokens.strategies.sessions import SessionTokenStrategy
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.models import Player, Token
from accounts.tokens import digest, issue_token

LABEL = "App sign-in"
_IN_SESSION = "token_digest"


class NativeAppTokens(SessionTokenStrategy):  # type: ignore[misc]
    def create_access_token(self, request: HttpRequest) -> str:
        assert isinstance(request.user, Player)
        token = issue_token(request.user, LABEL)
        request.session[_IN_SESSION] = digest(token)
        return token


def revoke_at_sign_out(request: HttpRequest, **signal: object) -> None:
    if key := request.session.get(_IN_SESSION):
        Token.objects.filter(digest=key).delete()


def revoke_others(request: HttpRequest, player: Player) -> None:
    """A new password signs other apps out, as it does other browsers."""
    player.tokens.filter(label=LABEL).exclude(digest=request.session.get(_IN_SESSION, "")).delete()


class ObjectsOnly:
    """Middleware, since allauth's headless views raise on JSON that is not an object."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/_allauth/") and _is_other_json(request.body):
            error = {"code": "invalid", "message": "The body must be a JSON object."}
            return JsonResponse({"status": 400, "errors": [error]}, status=400)
        return self.get_response(request)


def _is_other_json(body: bytes) -> bool:
    try:
        return not isinstance(json.loads(body), dict)
    except RecursionError:
        return True
    except ValueError:
        # One view takes a form, and the others refuse this by themselves.
        return False
