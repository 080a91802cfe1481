from datetime import timedelta

import pytest
from django.utils import timezone

from kittens_site import tasks
from kittens_site.health import PATIENCE
from kittens_site.models import Pulse

pytestmark = pytest.mark.django_db


def test_it_is_ready_once_a_task_has_got_through_each_queue(client):
    assert client.get("/healthz").status_code == 503
    tasks.play_pulse()
    assert client.get("/healthz").json()["checks"] == {
        "database": True,
        "play": True,
        "slow": False,
    }
    tasks.slow_pulse()
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("queue", PATIENCE)
def test_a_queue_that_went_quiet_is_named(client, queue):
    tasks.play_pulse()
    tasks.slow_pulse()
    long_ago = timezone.now() - PATIENCE[queue] - timedelta(seconds=1)
    Pulse.objects.filter(queue=queue).update(at=long_ago)
    answer = client.get("/healthz")
    assert (answer.status_code, answer["Retry-After"]) == (503, "2")
    assert [name for name, works in answer.json()["checks"].items() if not works] == [queue]


def test_liveness_asks_nothing_of_the_database(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert client.get("/livez").status_code == 200
