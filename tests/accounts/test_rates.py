from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.limits import HOUR
from accounts.models import RateCount
from accounts.refusals import Refusal
from accounts.tasks import clean_up
from games.matches.codes import WRONG_CODES
from games.reminders.trying_out import TESTS
from tests.fixtures.threads import together

pytestmark = pytest.mark.django_db


def allowed(limit, who="someone"):
    try:
        limit.spend(who)
    except Refusal:
        return False
    return True


@pytest.mark.django_db(transaction=True)
def test_calls_that_come_at_once_cannot_pass_a_shared_limit():
    assert all(allowed(TESTS) for _ in range(TESTS.count - 3))
    assert together(*[partial(allowed, TESTS)] * 12).count(True) == 3


def test_refused_calls_do_not_put_off_the_next_period():
    now = timezone.now()
    assert sum(allowed(TESTS) for _ in range(30)) == TESTS.count
    with time_machine.travel(now + timedelta(seconds=HOUR - 60)):
        assert not allowed(TESTS)
        assert allowed(TESTS, "another")
    with time_machine.travel(now + timedelta(seconds=HOUR + 60)):
        assert sum(allowed(TESTS) for _ in range(30)) == TESTS.count


def test_counts_are_kept_only_while_they_run():
    allowed(TESTS)
    allowed(WRONG_CODES)
    with time_machine.travel(timezone.now() + timedelta(minutes=30)):
        clean_up()
    assert RateCount.objects.get().key.startswith(TESTS.what)


@pytest.mark.parametrize(
    ("guesser", "next_caller", "status"),
    [
        ("2001:db8:0:1::1", "2001:DB8:0:1:abcd::2", 429),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 404),
        ("::ffff:192.0.2.1", "192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 404),
    ],
)
def test_one_home_is_one_address(settings, guest, guesser, next_caller, status):
    settings.KITTENS_RATE_SCALE = 0.05

    def guess(address):
        client = Client(REMOTE_ADDR=address, headers=guest.headers)
        return client.post("/api/v1/rooms/AAAAAA/join", content_type="application/json").status_code

    assert [guess(guesser) for _ in range(4)] == [404, 404, 404, 429]
    assert guess(next_caller) == status
