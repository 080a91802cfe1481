"""A native app that signs in through allauth's headless API gets a token for ours."""

from allauth.headless.tokens.strategies.sessions import SessionTokenStrategy
from django.http import HttpRequest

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
