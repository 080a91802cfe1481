"""`/healthz` says whether the service can play, and `/livez` only that this web process answers."""

from datetime import timedelta

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache

from kittens_site.metrics import metrics
from kittens_site.models import pulse_ages
from kittens_site.outage import unavailable

# How old a queue's pulse may be. Slow work can hold every slot of its worker for a while.
PATIENCE = {"play": timedelta(seconds=8), "slow": timedelta(seconds=30)}


def checks() -> dict[str, bool]:
    """Say which of the database and the two queues work."""
    try:
        ages = pulse_ages()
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
    return unavailable(JsonResponse({"status": "unavailable", "checks": found}))


@never_cache
def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


urlpatterns = [path("healthz", ready), path("livez", alive), path("metrics", metrics)]
