"""The apps that a player has let in."""

from uuid import UUID

from allauth.idp.oidc.models import Client, Token
from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Max, QuerySet

from accounts import hints
from accounts.refusals import NOT_FOUND


def apps_let_in(player_id: UUID) -> QuerySet[Client]:
    """Each has `granted`, the scopes of its tokens, and `last_used`, when it last got one."""
    apps: QuerySet[Client] = (
        Client.objects.filter(token__in=Token.objects.valid().filter(user_id=player_id))
        .annotate(granted=ArrayAgg("token__scopes", distinct=True))
        .annotate(last_used=Max("token__created_at"))
        .select_related("owner")
    )
    return apps


def scopes_of(app: Client) -> list[str]:
    return sorted({scope for scopes in app.granted for scope in scopes.split()})


def revoke(player_id: UUID, app_id: str) -> None:
    tokens = Token.objects.filter(user_id=player_id, client_id=app_id)
    if not (app_id.isalnum() and tokens.delete()[0]):
        raise NOT_FOUND("No such app has access to your account.")
    hints.announce("access", player_id)
