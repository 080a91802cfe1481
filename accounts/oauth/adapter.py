"""What the provider says about itself and about a player."""

from collections.abc import Iterable
from typing import Any

from allauth.idp.oidc.adapter import DefaultOIDCAdapter
from allauth.idp.oidc.models import Client
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from oauthlib.oauth2.rfc6749.errors import InvalidTokenError

from accounts.models import Player
from accounts.oauth.clients import APP_SCOPES
from accounts.oauth.endpoints import GRANTS
from accounts.tokens import SCOPES


class OidcAdapter(DefaultOIDCAdapter):  # type: ignore[misc]
    scope_display = SCOPES | {
        "openid": _("Know that it is you"),
        "profile": _("See your name"),
        "email": _("See your mail address"),
    }

    def get_issuer(self) -> str:
        return str(settings.KITTENS_URL)

    def get_claims(
        self, purpose: str, user: Player, client: Client, scopes: Iterable[str], **options: Any
    ) -> dict[str, Any]:
        if purpose == "userinfo" and user.is_suspended:
            raise InvalidTokenError("The account is suspended.")
        claims: dict[str, Any] = super().get_claims(purpose, user, client, scopes, **options)
        if "profile" in scopes:
            claims["name"] = claims["preferred_username"] = user.name
        return claims

    def populate_server_metadata(self, data: dict[str, Any]) -> None:
        data.update(
            scopes_supported=APP_SCOPES,
            grant_types_supported=[*GRANTS],
            response_types_supported=["code"],
        )
