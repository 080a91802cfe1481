"""`/metrics` for Prometheus. It exists only for a caller with the metrics token."""

from collections.abc import Iterator
from itertools import accumulate

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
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

from kittens_site import observer
from kittens_site.models import pulse_ages
from kittens_site.tally import BUCKETS, KINDS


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


def _of_the_database() -> Iterator[Metric]:
    pulses = GaugeMetricFamily(
        "kittens_pulse_age_seconds", "Since a task last got through a queue", labels=["queue"]
    )
    for queue, age in pulse_ages().items():
        pulses.add_metric([queue], age.total_seconds())
    yield pulses


class Everything(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _of_requests()
        try:
            stored = list(_of_the_database())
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
