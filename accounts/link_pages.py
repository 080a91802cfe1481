"""Where secret links lead."""

from allauth.account.internal.flows.login import record_authentication
from allauth.account.utils import perform_login
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts import guests
from accounts.links import find_link
from accounts.models import Link, Player


@never_cache
@require_GET
def sign_in(request: HttpRequest, secret: str) -> HttpResponse:
    """Only an operator's terminal prints these, so no mail scanner follows one first."""
    link = find_link(secret, Link.Purpose.SIGN_IN)
    # Of two requests at once, only one deletes the row.
    if link is None or not link.delete()[0]:
        return _dead(request)
    if request.user.is_authenticated:
        auth.logout(request)
    record_authentication(request, link.player, "link")
    response: HttpResponse = perform_login(request, link.player)
    return response


@never_cache
def continue_as_guest(request: HttpRequest, secret: str) -> HttpResponse:
    if (link := find_link(secret, Link.Purpose.GUEST)) is None:
        return _dead(request)
    if request.user != link.player:
        if request.method != "POST":
            return render(request, "accounts/guest_link.html", {"guest": link.player})
        auth.login(request, link.player)
    return redirect("/matches")


@never_cache
def verify_address(request: HttpRequest, secret: str) -> HttpResponse:
    if (link := find_link(secret, Link.Purpose.ADDRESS)) is None:
        return _dead(request)
    if request.method != "POST":
        return render(request, "accounts/address_link.html", {"link": link})
    guests.confirm_address(link)
    messages.success(request, _("Reminders will go to %(email)s.") % {"email": link.email})
    return redirect("/matches" if isinstance(request.user, Player) else "/")


def _dead(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)
