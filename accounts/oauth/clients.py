"""The apps that authors register."""

import re
import secrets
from urllib.parse import urlsplit

from allauth.idp.oidc.models import Client
from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.db import transaction
from django.db.models import QuerySet

from accounts import hints
from accounts.guests import ACCOUNT_NEEDED
from accounts.limits import check_quota
from accounts.models import Player
from accounts.names import clean_name
from accounts.refusals import NOT_FOUND, invalid
from accounts.tokens import SCOPES

MOST_APPS = 20
APP_SCOPES = [*SCOPES, "openid", "profile", "email"]
DEFAULT_SCOPES = ["read", "play"]

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
# The characters of RFC 3986, less the fragment's `#` and the `*` that could pass for a wildcard.
_URI = re.compile(r"[\w\-.~:/?\[\]!$&'()+,;=%]+", re.ASCII)


class SecretHasher(PBKDF2PasswordHasher):
    """A random secret cannot be guessed, so a password's slow hash would only slow every token."""

    algorithm = "app_secret"
    iterations = 1


def apps_of(owner: Player) -> QuerySet[Client]:
    apps: QuerySet[Client] = Client.objects.filter(owner=owner)
    return apps


def register(
    owner: Player, name: str, redirect_uris: list[str], confidential: bool
) -> tuple[Client, str | None]:
    """A new app, with its secret if it can keep one."""
    if owner.is_guest:
        raise ACCOUNT_NEEDED()
    check_quota(apps_of(owner).count(), MOST_APPS, "apps")
    secret = secrets.token_urlsafe(32) if confidential else None
    app = Client(
        owner=owner,
        name=clean_name(name),
        type=Client.Type.CONFIDENTIAL if confidential else Client.Type.PUBLIC,
        secret=make_password(secret, hasher=SecretHasher()),
    )
    grant = Client.GrantType
    for_devices = [] if confidential else [grant.DEVICE_CODE]
    app.set_grant_types([grant.AUTHORIZATION_CODE, grant.REFRESH_TOKEN, *for_devices])
    app.set_scopes(APP_SCOPES)
    app.set_default_scopes(DEFAULT_SCOPES)
    _set_redirects(app, redirect_uris)
    app.save()
    return app, secret


def change(owner: Player, id: str, name: str | None, redirect_uris: list[str] | None) -> Client:
    app = _owned(owner, id)
    if name is not None:
        app.name = clean_name(name)
    if redirect_uris is not None:
        _set_redirects(app, redirect_uris)
    app.save(update_fields=["name", "redirect_uris"])
    return app


@transaction.atomic
def remove(owner: Player, id: str) -> None:
    """Delete an app, and with it every player's tokens for it."""
    app = _owned(owner, id)
    for player_id in app.token_set.values_list("user_id", flat=True).distinct():
        hints.announce("access", player_id)
    app.delete()


def _owned(owner: Player, id: str) -> Client:
    if id.isalnum() and (app := apps_of(owner).filter(id=id).first()):
        return app
    raise NOT_FOUND("You have registered no such app.")


def _set_redirects(app: Client, uris: list[str]) -> None:
    if app.type == Client.Type.CONFIDENTIAL and not uris:
        raise invalid("redirect_uris", "An app with a secret needs at least one.")
    for uri in uris:
        if not _is_safe_redirect(uri):
            raise invalid(
                "redirect_uris",
                f"{uri[:80]!r} must be https, http on 127.0.0.1, or a scheme like "
                "com.example.app, with no fragment, wildcard or user name.",
            )
    app.set_redirect_uris([*dict.fromkeys(uris)])


def _is_safe_redirect(uri: str) -> bool:
    try:
        parts = urlsplit(uri)
        if not _URI.fullmatch(uri) or parts.port == 0:
            return False
    except ValueError:
        return False
    if parts.scheme == "http":
        return parts.hostname in _LOOPBACK
    return bool(parts.hostname) if parts.scheme == "https" else "." in parts.scheme
