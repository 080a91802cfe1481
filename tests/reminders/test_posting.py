"""What push and webhooks share: endpoints that are down, slow, busy or gone."""

import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from games.reminders import outbox, posting
from games.reminders.models import Endpoint
from tests.fixtures.matches import Table, api
from tests.fixtures.receivers import Hook, Inbox, Phone, text_of
from tests.fixtures.service import wait_until

PATHS = {Phone: "me/push-devices", Hook: "me/webhooks"}


@pytest.fixture(params=PATHS)
def inbox(request, ada, bob, receiver):
    """Ada's endpoint, with one reminder due."""
    inbox = request.param(receiver, ada)
    inbox.listed = lambda: api(ada, "GET", PATHS[request.param])["results"][-1]
    inbox.channel = "push" if request.param is Phone else "webhook"
    api(ada, "PATCH", "me/reminders", {"mail": {"turn": False}})
    Table(ada, bob, clock={"turn": None})
    return inbox


def test_one_that_is_down_gets_it_once_it_is_back(inbox, receiver, later):
    receiver.stop()
    later(seconds=1)
    assert inbox.listed()["problem"] == "The connection failed."
    receiver.start()
    later(seconds=5)
    later(minutes=4)
    assert (len(inbox.take()), inbox.listed()["problem"]) == (1, None)


def test_one_that_answers_a_byte_at_a_time_is_cut_off(inbox, later, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT", 0.2)
    inbox.answering.clear()
    later(seconds=1)
    assert inbox.listed()["problem"] == "There was no answer within 0.2 seconds."


def test_a_slow_one_does_not_hold_up_another(inbox, ada, bob, receiver, later):
    other = type(inbox)(receiver, bob)
    for _ in range(2):
        api(bob, "POST", "me/reminders/test", {"channel": inbox.channel})
    inbox.answering.clear()

    def answer_once_both_have_come():
        wait_until(lambda: len(other.posts) == 2)
        inbox.answering.set()

    threading.Thread(target=answer_once_both_have_come, daemon=True).start()
    later(seconds=1)
    assert (len(inbox.take()), inbox.listed()["problem"]) == (1, None)


@pytest.mark.parametrize("as_a_date", [False, True])
def test_retry_after_holds_back_new_reminders_too(inbox, ada, bob, later, as_a_date):
    date = http_date((timezone.now() + timedelta(seconds=120)).timestamp())
    inbox.status, inbox.headers = 429, {"Retry-After": date if as_a_date else "120"}
    later(seconds=0)
    inbox.take()
    inbox.status = 200
    Table(ada, bob)
    later(seconds=119)
    assert inbox.take() == []
    later(seconds=1)
    assert len(inbox.take()) == {"push": 1, "webhook": 2}[inbox.channel]


@pytest.mark.parametrize("retry_after", ["soon", "-1", "9" * 400])
def test_an_odd_retry_after_delays_by_a_day_at_most(inbox, later, retry_after):
    inbox.status, inbox.headers = 503, {"Retry-After": retry_after}
    later(seconds=1)
    later(days=1)
    assert len(inbox.posts) == 2


def test_a_redirect_is_a_failure_and_is_not_followed(inbox, receiver, later):
    elsewhere = Inbox(receiver)
    inbox.status, inbox.headers = 307, {"Location": elsewhere.url}
    later(seconds=1)
    assert (inbox.listed()["problem"], elsewhere.posts) == ("It answered 307.", [])


def test_410_disables_it_and_tells_its_owner_until_a_test_gets_through(
    inbox, ada, bob, smtp, later
):
    inbox.status = 410
    later(seconds=1)
    Table(ada, bob)
    later(hours=1)
    (mail,) = smtp.take()
    assert '"127.0.0.1" no longer exists' in text_of(mail)
    assert (len(inbox.posts), inbox.listed()["disabled"]) == (1, True)
    inbox.status = 204
    api(ada, "POST", "me/reminders/test", {"channel": inbox.channel, "id": inbox.id})
    later(seconds=1)
    assert (len(inbox.posts), inbox.listed()["disabled"]) == (2, False)


def test_404_means_gone_only_for_push(inbox, later):
    inbox.status = 404
    later(seconds=1)
    assert inbox.listed()["disabled"] == (inbox.channel == "push")


def test_one_that_fails_for_three_days_is_disabled_and_later_removed(inbox, smtp, clock, later):
    inbox.status = 500
    for _ in range(3):
        later(days=1)
    assert not inbox.listed()["disabled"]
    later(days=1)
    later(seconds=1)
    assert "has failed for 3 days" in text_of(smtp.take()[0])
    clock.advance(days=90, sweeping=False)
    outbox.clean_up()
    assert not Endpoint.objects.exists()


def test_the_address_is_checked_again_at_each_connection(inbox, settings, later):
    settings.KITTENS_ALLOWED_NETWORKS = []
    for url in (inbox.url, inbox.url.replace("127.0.0.1", "localhost")):
        Endpoint.objects.update(url=url, problem="")
        later(minutes=1)
        assert inbox.listed()["problem"] == "The host is not on the public internet."
    assert inbox.posts == []


@pytest.mark.parametrize("kind", PATHS)
def test_nothing_is_sent_to_a_host_whose_certificate_is_unknown(ada, https_receiver, later, kind):
    inbox = kind(https_receiver, ada)
    Table(ada, bots=["easy"])
    later(seconds=1)
    (listed,) = api(ada, "GET", PATHS[kind])["results"]
    assert ("certificate" in listed["problem"], inbox.posts) == (True, [])
