"""One page for each section of the settings."""

from collections.abc import Callable
from typing import NamedTuple

from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import access
from accounts.limits import DAY
from accounts.names import MAX_NAME
from accounts.oauth.adapter import OidcAdapter
from accounts.oauth.clients import DEFAULT_SCOPES
from accounts.tokens import SCOPES
from games.matches.absences import MOST_SLEEP_HOURS, VACATION_DAYS
from games.operations import absences, account, apps, blocks, tokens
from games.operations.registry import Call, Json
from games.players.deletion import IDLE_GUEST_LASTS
from games.web.account import reminders
from games.web.account.listing import whole
from games.web.choices import ORDERS, Words
from games.web.visits import page

_PACES = {"correspondence": _("In matches over days"), "live": _("In live matches")}


def _profile(call: Call) -> Json:
    player = call.caller.player()
    return {
        "me": account.me(call),
        "longest_name": MAX_NAME,
        "second_factor": is_mfa_enabled(player),
        "other_sites": bool(settings.SOCIALACCOUNT_PROVIDERS),
    }


def _time(call: Call) -> Json:
    vacation = absences.my_vacation(call)
    return {
        "sleep": absences.my_sleep(call),
        "most_hours": MOST_SLEEP_HOURS,
        "vacation": vacation,
        "allowance": VACATION_DAYS,
        "days_left": round(vacation["seconds_left"] / DAY, 1),
    }


def _orders(call: Call) -> Json:
    chosen = account.my_default_orders(call)
    paces = [
        (pace, title, [(question, chosen[pace][question.name]) for question in ORDERS])
        for pace, title in _PACES.items()
    ]
    return {"paces": paces}


def _tokens(call: Call) -> Json:
    return {"tokens": whole(tokens.my_tokens, call), "scopes": SCOPES, "ticked": DEFAULT_SCOPES}


def _apps(call: Call) -> Json:
    grants = [
        {**grant, "scopes": [OidcAdapter.scope_display[scope] for scope in grant["scopes"]]}
        for grant in whole(apps.my_grants, call)
    ]
    return {"grants": grants, "apps": whole(apps.my_apps, call)}


def _blocks(call: Call) -> Json:
    return {"blocks": whole(blocks.my_blocks, call)}


def _data(call: Call) -> Json:
    return {"guest_days": IDLE_GUEST_LASTS.days}


class Section(NamedTuple):
    name: str
    path: str
    title: Words
    icon: str
    read: Callable[[Call], Json]


SECTIONS = [
    Section("profile", "settings", _("Profile"), "cat", _profile),
    Section("reminders", "settings/reminders", _("Reminders"), "bell", reminders.read),
    Section("time", "settings/time", _("Time off"), "moon", _time),
    Section("orders", "settings/orders", _("Orders"), "list-checks", _orders),
    Section("blocks", "settings/blocks", _("Blocks"), "ban", _blocks),
    Section("tokens", "settings/tokens", _("Tokens"), "key-round", _tokens),
    Section("apps", "settings/apps", _("Apps"), "blocks", _apps),
    Section("data", "settings/data", _("Your data"), "archive", _data),
]


@page
@login_required
def show(request: HttpRequest, section: Section) -> HttpResponse:
    # A suspended player is not turned away, as by other pages: they may still export and delete.
    context = section.read(Call(access.from_request(request), request.META))
    context |= {"section": section, "sections": SECTIONS}
    with timezone.override(getattr(request.user, "time_zone", "") or None):
        return render(request, f"settings/{section.name}.html", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """allauth's page for this does not see guests."""
    auth.logout(request)
    return redirect("/")
