"""While Postgres is down, pages answer 503, and once it is back nothing needs a restart."""

import sys
from collections.abc import Callable
from typing import Any

from django.core.signals import got_request_exception, request_started
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from accounts.connections import drop_closed_connection

RETRY_AFTER = "2"


request_started.connect(drop_closed_connection)


@receiver(got_request_exception)
def _note_outage(request: HttpRequest | None, **kwargs: Any) -> None:
    if request and isinstance(sys.exception(), OperationalError | InterfaceError):
        request.META["kittens.outage"] = True


class Unavailable:
    """Middleware that comes early, since sessions and sign-in meet an outage before views do."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if "kittens.outage" not in request.META:
            return response
        return unavailable(HttpResponse(render_to_string("503.html")))


def unavailable[Response: HttpResponse](response: Response) -> Response:
    response.status_code = 503
    response["Retry-After"] = RETRY_AFTER
    response["Cache-Control"] = "no-store"
    return response
