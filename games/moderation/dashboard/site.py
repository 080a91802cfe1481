"""Who gets in, and which models have pages.

Libraries register their tokens and secrets on Django's default site. This is another site, and the
default one is never mounted, so installing an app adds no page here.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.account.decorators import secure_admin_login
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.csp import csp_override
from unfold.sites import UnfoldAdminSite

from accounts.models import Player, SitePolicy
from games.models import Match
from games.moderation import models, rights
from games.moderation.dashboard import audit_log, cases, matches, players, policy, sanctions


class Dashboard(UnfoldAdminSite):  # type: ignore[misc]
    index_title = "Overview"
    index_template = "dashboard/home.html"

    def has_permission(self, request: HttpRequest) -> bool:
        # It is asked several times for each page.
        if not hasattr(request, "moderates"):
            request.moderates = rights.is_moderator(request.user)  # type: ignore[attr-defined]
        return bool(request.moderates)  # type: ignore[attr-defined]

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *arguments: Any, **options: Any) -> Any:
            return _to_second_factor(request) or view(request, *arguments, **options)

        return csp_override(settings.DASHBOARD_CSP)(super().admin_view(guarded, cacheable))

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return secure_admin_login(self._signed_in)(request)

    def _signed_in(self, request: HttpRequest) -> HttpResponse:
        if not self.has_permission(request):
            raise PermissionDenied
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


def _to_second_factor(request: HttpRequest) -> HttpResponse | None:
    """Having one is not enough: this session may be older than it."""
    proofs = {record["method"] for record in get_authentication_records(request)}
    if not settings.DASHBOARD_NEEDS_SECOND_FACTOR:
        return None
    if not is_mfa_enabled(request.user):
        messages.warning(request, "The dashboard needs a second factor. Set one up to go on.")
        return redirect("mfa_activate_totp")
    if "mfa" not in proofs:
        return redirect_to_login(request.get_full_path(), "mfa_reauthenticate")
    return None


site = Dashboard()
site.register(models.Case, cases.Cases)
site.register(models.Appeal, sanctions.Appeals)
site.register(models.Sanction, sanctions.Sanctions)
site.register(models.AuditEntry, audit_log.AuditLog)
site.register(Player, players.Players)
site.register(Match, matches.Matches)
site.register(SitePolicy, policy.Policy)
