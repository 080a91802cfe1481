"""Unsubscribing from mail without signing in, as in RFC 8058."""

from uuid import UUID

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.models import Player
from games.reminders import preferences
from games.reminders.models import Channel


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")


def link(player: UUID) -> str:
    return settings.KITTENS_URL + reverse("unsubscribe", args=[_signer().sign(player.hex)])


@csrf_exempt
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    """A mail provider's POST has no cookie and follows no redirect. A scanner's GET only looks."""
    try:
        player = Player.objects.get(pk=_signer().unsign(token))
    except BadSignature, Player.DoesNotExist:
        return render(request, "accounts/dead_link.html", status=404)
    if done := request.method == "POST":
        preferences.change(player.id, {Channel.MAIL: {"enabled": False}})
    return render(request, "reminders/unsubscribe.html", {"done": done})
