"""OAuth apps: those that a player has registered, and those that they have let in."""

from typing import Any

from allauth.idp.oidc.models import Client
from rest_framework import serializers

from accounts.oauth import clients, grants
from games.operations.fields import Flag, Shape, Text, list_of
from games.operations.paging import Page, Paging, page_of
from games.operations.registry import Call, Json, operation


class AppChange(Shape):
    name = Text(required=False, max_length=200, help_text="What players are shown.")
    redirect_uris = list_of(
        Text(max_length=500),
        required=False,
        max_length=10,
        help_text="Where a player may be sent back to. The device flow needs none.",
    )


class AppRequest(AppChange):
    name = Text(max_length=200, help_text="What players are shown.")
    confidential = Flag(
        default=False,
        help_text="Whether it runs on a server and gets a secret. If so, it has no device flow.",
    )


class App(Shape):
    """An OAuth app that you have registered."""

    client_id = Text(help_text="Its id, for OAuth and for these calls.")
    name = Text(help_text="What players are shown.")
    redirect_uris = list_of(Text(), help_text="Where a player may be sent back to.")
    confidential = Flag(help_text="Whether it has a secret.")
    created_at = serializers.DateTimeField(help_text="When it was registered.")


class NewApp(App):
    """An app that has just been registered."""

    client_secret = Text(allow_null=True, help_text="A confidential app's, shown only this once.")


class Grant(Shape):
    """An app that has access to your account."""

    client_id = Text(help_text="The app's id.")
    name = Text(help_text="The app's name.")
    author = Text(allow_null=True, help_text="The name of the player who registered it.")
    scopes = list_of(Text(), help_text="What you let it do.")
    last_used = serializers.DateTimeField(help_text="When it last fetched a token.")


def _app(app: Client) -> Json:
    return {
        "client_id": app.id,
        "name": app.name,
        "redirect_uris": app.get_redirect_uris(),
        "confidential": app.type == Client.Type.CONFIDENTIAL,
        "created_at": app.created_at,
    }


def _grant(app: Client) -> Json:
    return {
        "client_id": app.id,
        "name": app.name,
        "author": app.owner and app.owner.name,
        "scopes": grants.scopes_of(app),
        "last_used": app.last_used,
    }


@operation("GET", "apps", takes=Paging, gives=App, paged=True, scope="account")
def my_apps(call: Call, **paging: Any) -> Page:
    """List the OAuth apps that you have registered."""
    return page_of(clients.apps_of(call.caller.player()), _app, **paging)


@operation("POST", "apps", takes=AppRequest, gives=NewApp, status=201, scope="account")
def register_app(
    call: Call, name: str, confidential: bool, redirect_uris: list[str] | None = None
) -> Json:
    """Register an OAuth app, so that other players can use your client."""
    app, secret = clients.register(call.caller.player(), name, redirect_uris or [], confidential)
    return {**_app(app), "client_secret": secret}


@operation("PATCH", "apps/<str:client_id>", takes=AppChange, gives=App, scope="account")
def change_app(
    call: Call, client_id: str, name: str | None = None, redirect_uris: list[str] | None = None
) -> Json:
    """Rename an app of yours, or replace its redirect addresses."""
    call.caller.require_full_access()
    return _app(clients.change(call.caller.player(), client_id, name, redirect_uris))


@operation("DELETE", "apps/<str:client_id>", scope="account")
def delete_app(call: Call, client_id: str) -> None:
    """Delete an app of yours. Every player's tokens for it stop working."""
    call.caller.require_full_access()
    clients.remove(call.caller.player(), client_id)


@operation(
    "GET", "me/grants", takes=Paging, gives=Grant, paged=True, scope="account", while_suspended=True
)
def my_grants(call: Call, **paging: Any) -> Page:
    """List the apps that have access to your account."""
    return page_of(grants.apps_let_in(call.caller.id), _grant, **paging)


@operation("DELETE", "me/grants/<str:client_id>", scope="account", while_suspended=True)
def revoke_grant(call: Call, client_id: str) -> None:
    """Take an app's access away. Its streams end."""
    grants.revoke(call.caller.id, client_id)
