from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.links import find_link
from accounts.models import Link
from accounts.refusals import Refusal
from games.players.export import export


@never_cache
@require_GET
def download_export(request: HttpRequest, secret: str) -> HttpResponse:
    if (link := find_link(secret, Link.Purpose.EXPORT)) is None:
        return render(request, "accounts/dead_link.html", status=404)
    try:
        archive = export(link.player)
    except Refusal as refusal:
        page = render(request, "web/problem.html", {"detail": refusal.detail}, status=429)
        page["Retry-After"] = refusal.extra["retry_after"]
        return page
    headers = {"Content-Disposition": content_disposition_header(True, "kittens-export.zip")}
    return HttpResponse(archive, "application/zip", headers=headers)
