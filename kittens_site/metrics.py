"""`/metrics` for Prometheus. It exists only for a caller with the metrics token."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import accumulate

from django.conf import settings
from django.db import Error
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from games.models import Match, Pace
from games.reminders.backlog import backlog
from kittens_site import observer
from kittens_site.models import pulse_ages
from kittens_site.tally import BUCKETS, KINDS

# A healthy sweep takes a due match within a second.
OVERDUE = timedelta(seconds=3)


def _of_requests() -> Iterator[Metric]:
    tally = observer.tally
    latency = HistogramMetricFamily("kittens_request_seconds", "Time to answer", labels=["kind"])
    failures = CounterMetricFamily("kittens_request_failures", "5xx answers", labels=["kind"])
    for kind in KINDS:
        counts = zip(map(floatToGoString, BUCKETS), accumulate(tally.buckets(kind)), strict=True)
        latency.add_metric([kind], list(counts), tally.seconds(kind))
        failures.add_metric([kind], tally.failures(kind))
    yield latency
    yield failures
    yield GaugeMetricFamily("kittens_open_streams", "Streams and sockets", tally.streams())


def _of_the_queues() -> Iterator[Metric]:
    pulses = GaugeMetricFamily(
        "kittens_pulse_age_seconds", "Since a task last got through a queue", labels=["queue"]
    )
    for queue, age in pulse_ages().items():
        pulses.add_metric([queue], age.total_seconds())
    yield pulses


def _of_matches() -> Iterator[Metric]:
    now = timezone.now()
    # Naming the paces lets Postgres use the sweep's index.
    overdue = Match.objects.filter(pace__in=Pace.values, due_at__lt=now - OVERDUE)
    found = overdue.aggregate(count=Count("*"), since=Min("due_at", default=now))
    late = (now - found["since"]).total_seconds()
    set_aside = Match.objects.filter(set_aside_at__isnull=False).count()
    yield GaugeMetricFamily("kittens_overdue_clocks", "Matches left waiting", found["count"])
    yield GaugeMetricFamily("kittens_overdue_seconds", "The longest of those waits", late)
    yield GaugeMetricFamily("kittens_matches_set_aside", "Matches that raise errors", set_aside)


def _of_the_outbox() -> Iterator[Metric]:
    outbox = backlog()
    age = outbox.age.total_seconds()
    yield GaugeMetricFamily("kittens_outbox_due", "Reminders that are due and unsent", outbox.due)
    yield GaugeMetricFamily("kittens_outbox_age_seconds", "How long the oldest is owed", age)
    yield GaugeMetricFamily("kittens_outbox_retrying", "Reminders in backoff", outbox.retrying)


class Everything(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _of_requests()
        try:
            stored = [*_of_the_queues(), *_of_matches(), *_of_the_outbox()]
        except Error:
            stored = []
        yield GaugeMetricFamily("kittens_database_up", "Whether Postgres answers", bool(stored))
        yield from stored


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.KITTENS_METRICS_TOKEN}"):
        raise Http404
    return HttpResponse(generate_latest(Everything()), CONTENT_TYPE_PLAIN_0_0_4)
