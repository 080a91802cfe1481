"""`/healthz` says whether the service can play, and `/livez` only that this web process answers."""

from datetime import timedelta

from django.db import Error
from django.db.models import F
from django.db.models.functions import Now
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache

from kittens_site.models import Pulse

# How old a queue's pulse may be. Slow work can hold every slot of its worker for a while.
PATIENCE = {"play": timedelta(seconds=10), "slow": timedelta(seconds=60)}


def checks() -> dict[str, bool]:
    """Say which of the database and the two queues work."""
    try:
        ages = dict(Pulse.objects.annotate(age=Now() - F("at")).values_list("queue", "age"))
    except Error:
        return {"database": False}
    return {"database": True} | {
        queue: queue in ages and ages[queue] < patience for queue, patience in PATIENCE.items()
    }


@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    found = checks()
    if all(found.values()):
        return JsonResponse({"status": "ok", "checks": found})
    response = JsonResponse(
        {"status": "unavailable", "checks": found}, status=503, headers={"Retry-After": "2"}
    )
    # Django would log every probe of a starting service as an error.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


urlpatterns = [path("healthz", ready), path("livez", alive)]
