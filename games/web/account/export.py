"""Where the link to an export leads. The link is the credential, so no session is needed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.links import find_link
from accounts.models import Link
from games.players.export import export


@never_cache
@require_GET
def download(request: HttpRequest, secret: str) -> HttpResponse:
    if (link := find_link(secret, Link.Purpose.EXPORT)) is None:
        return render(request, "accounts/dead_link.html", status=404)
    headers = {"Content-Disposition": content_disposition_header(True, "kittens-export.zip")}
    return HttpResponse(export(link.player), "application/zip", headers=headers)
