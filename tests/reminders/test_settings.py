"""The operations on switches, devices and webhooks, and what becomes of them with their owner."""

import json
from datetime import timedelta

import pytest

from games.reminders import belongings, outbox
from games.reminders.models import Endpoint, Reminder
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest
from tests.fixtures.receivers import Hook, Phone


def test_switches_that_are_left_out_stay(ada):
    api(ada, "PATCH", "me/reminders", {"mail": {"turn": False, "result": False}})
    now = api(ada, "PATCH", "me/reminders", {"mail": {"turn": True}, "push": {"clock": False}})
    assert now == api(ada, "GET", "me/reminders")
    channels = ("mail", "push", "webhook")
    off = [(channel, name) for channel in channels for name, on in now[channel].items() if not on]
    assert (off, now["address"]) == ([("mail", "result"), ("push", "clock")], "ada@example.org")


@pytest.mark.parametrize(("kind", "most"), [(Hook, 10), (Phone, 20)])
def test_a_player_has_only_so_many_endpoints(ada, receiver, kind, most):
    first, *_ = (kind(receiver, ada) for _ in range(most))
    extra, path = kind(receiver), "me/webhooks" if kind is Hook else "me/push-devices"
    body = {"url": extra.url} if kind is Hook else extra.subscription
    assert api(ada, "POST", path, body, expect=409)["code"] == "quota_reached"
    api(ada, "DELETE", f"{path}/{first.id}", expect=204)
    api(ada, "POST", path, body, expect=201)


def test_subscribing_again_keeps_one_device_and_its_label(ada, receiver):
    subscription = Phone(receiver).subscription
    first = api(ada, "POST", "me/push-devices", subscription | {"label": "Pixel"})
    assert api(ada, "POST", "me/push-devices", subscription) == first
    assert api(ada, "GET", "me/push-devices")["results"] == [first]
    assert (first["label"], first["current"]) == ("Pixel", True)


@pytest.mark.parametrize(
    ("key", "value"), [("auth", "short"), ("auth", "é"), ("p256dh", "B" + "A" * 86)]
)
def test_a_bad_key_is_named(ada, receiver, key, value):
    subscription = Phone(receiver).subscription
    subscription["keys"][key] = value
    problem = api(ada, "POST", "me/push-devices", subscription, expect=400)
    assert problem["errors"][0]["field"] == f"keys.{key}"


def test_a_secret_is_shown_once_and_a_webhook_only_to_its_owner(ada, bob, receiver):
    hook = Hook(receiver, ada)
    assert hook.secret not in json.dumps(api(ada, "GET", "me/webhooks"))
    api(ada, "POST", "me/webhooks", {"url": hook.url}, expect=400)
    assert api(bob, "GET", "me/webhooks")["results"] == []
    api(bob, "DELETE", f"me/webhooks/{hook.id}", expect=404)
    api(bob, "POST", "me/reminders/test", {"channel": "webhook", "id": hook.id}, expect=409)


def test_tests_need_somewhere_to_go_and_are_limited(ada, guest):
    test = {"channel": "mail"}
    assert api(guest, "POST", "me/reminders/test", test, expect=409)["code"] == "nowhere_to_send"
    for _ in range(20):
        api(ada, "POST", "me/reminders/test", test)
    api(ada, "POST", "me/reminders/test", test, expect=429)


def test_an_export_holds_nothing_to_post_with(ada, bob, receiver, later):
    hook = Hook(receiver, ada)
    Table(ada, bob)
    later(seconds=1)
    export = belongings.export(ada)
    assert [each["status"] for each in export["history"]] == ["sent"]
    assert export["endpoints"][0]["host"] == "127.0.0.1"
    assert hook.secret not in str(export)
    assert "inbox" not in str(export)


def test_a_guests_webhooks_do_not_go_to_an_older_account(ada, receiver):
    gus = make_guest("Gus", date_joined=ada.date_joined + timedelta(days=1))
    Hook(receiver, gus)
    belongings.hand_over(gus, ada)
    assert api(ada, "GET", "me/webhooks")["results"] == []


def test_a_guests_choices_and_webhooks_go_to_their_new_account(ada, receiver):
    gus = make_guest("Gus", date_joined=ada.date_joined - timedelta(days=1))
    shared, own = Hook(receiver, ada), Hook(receiver, gus)
    api(gus, "POST", "me/webhooks", {"url": shared.url})
    api(gus, "PATCH", "me/reminders", {"mail": {"turn": False}})
    belongings.hand_over(gus, ada)
    gus.delete()
    assert [each["id"] for each in api(ada, "GET", "me/webhooks")["results"]] == [own.id, shared.id]
    assert not api(ada, "GET", "me/reminders")["mail"]["turn"]


def test_nothing_outlasts_an_account(ada, bob, receiver, later):
    hook = Hook(receiver, ada)
    Table(ada, bob)
    outbox.gather()
    ada.delete()
    later(hours=1)
    assert (hook.posts, Endpoint.objects.count(), Reminder.objects.count()) == ([], 0, 0)


@pytest.mark.parametrize(
    ("method", "path", "body", "statements"),
    [
        ("GET", "me/reminders", None, 4),
        ("PATCH", "me/reminders", {"mail": {"turn": False}}, 10),
        ("GET", "me/reminders/history", None, 2),
        ("POST", "me/reminders/test", {"channel": "push"}, 8),
        ("GET", "me/push-devices", None, 5),
        ("GET", "me/webhooks", None, 3),
        ("POST", "me/webhooks", {"url": "https://hooks.example/"}, 9),
    ],
)
def test_statements(ada, receiver, django_assert_num_queries, method, path, body, statements):
    for _ in range(2):
        Phone(receiver, ada), Hook(receiver, ada)
    with django_assert_num_queries(statements):
        api(ada, method, path, body)
