"""Web Push, and the phones that get it."""

import base64
import time
from datetime import timedelta

import jwt
import pytest
from allauth.idp.oidc.models import Token as AppToken
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.oauth import clients
from accounts.tokens import digest
from tests.fixtures.matches import Table, api
from tests.fixtures.receivers import Hook, Phone, WebServer


def signed_in(player, phone):
    browser = Client()
    browser.force_login(player)
    added = browser.post("/api/v1/me/push-devices", phone.subscription, "application/json")
    assert added.status_code == 201
    return browser


def test_a_push_is_encrypted_and_lasts_until_the_deadline(ada, bob, receiver, later):
    phone, table = Phone(receiver, ada), Table(ada, bob, clock={"turn": 3600})
    later(seconds=0)
    headers = phone.posts[0].headers
    assert (headers["TTL"], headers["Topic"]) == ("3600", table.id.hex)
    assert headers["Content-Encoding"] == "aes128gcm"
    assert phone.take() == [
        {
            "title": "Your move against Bob",
            "body": "Your turn, until 13:00 UTC.",
            "url": f"http://127.0.0.1:8000/m/{table.id}",
            "tag": table.id.hex,
            "kind": "turn",
            "match": str(table.id),
        }
    ]


def test_each_push_service_gets_a_token_of_its_own(ada, receiver, later, request):
    second = WebServer().start()
    request.addfinalizer(second.stop)
    phones = {server.port: Phone(server, ada) for server in (receiver, second)}
    assert api(ada, "POST", "me/reminders/test", {"channel": "push"}) == {"queued": 2}
    later(seconds=1)
    public = api(ada, "GET", "me/reminders")["vapid_key"]
    point = base64.urlsafe_b64decode(public + "=")
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    for port, phone in phones.items():
        token, named = phone.posts[0].headers["Authorization"].removeprefix("vapid t=").split(",k=")
        claims = jwt.decode(token, key, ["ES256"], audience=f"http://127.0.0.1:{port}")
        assert (named, claims["sub"]) == (public, "mailto:kittens@example.org")
        assert claims["exp"] < time.time() + 86400


def test_a_phone_that_signs_out_gets_no_more_while_another_does(ada, bob, receiver, later):
    leaving, staying = Phone(receiver), Phone(receiver)
    browser, _ = signed_in(ada, leaving), signed_in(ada, staying)
    Table(ada, bob)
    browser.post("/accounts/logout/")
    later(seconds=1)
    assert (len(leaving.posts), len(staying.posts)) == (0, 1)
    assert len(api(ada, "GET", "me/push-devices")["results"]) == 1


@pytest.mark.parametrize("how", ["signs in", "subscribes"])
def test_a_phone_that_changes_hands_gets_nothing_of_its_old_owners(ada, bob, receiver, later, how):
    phone = Phone(receiver)
    browser = signed_in(ada, phone)
    Table(ada, bob)
    phone.status = 503
    later(seconds=1)
    phone.take()
    browser.force_login(bob) if how == "signs in" else signed_in(bob, phone)
    Table(bob, ada)
    later(minutes=1)
    expected = [] if how == "signs in" else ["Your move against Ada"]
    assert [push["title"] for push in phone.take()] == expected


def test_a_new_password_or_a_revoked_token_ends_a_device(ada, bob, receiver, later):
    by_token, by_session = Phone(receiver, ada), Phone(receiver)
    signed_in(ada, by_session)
    Table(ada, bob)
    Player.objects.filter(pk=ada.id).update(password="changed")
    ada.tokens.all().delete()
    later(seconds=1)
    assert by_token.posts + by_session.posts == []


def test_a_suspension_only_interrupts_a_device(ada, bob, receiver, later):
    phone = Phone(receiver, ada)
    Table(ada, bob)
    Player.objects.filter(pk=ada.id).update(suspended_until=timezone.now() + timedelta(hours=1))
    later(seconds=1)
    later(hours=18)
    assert [push["kind"] for push in phone.take()] == ["clock"]


def test_an_apps_endpoints_outlast_its_token_but_not_its_access(ada, bob, receiver, later):
    app, _ = clients.register(bob, "Paws", ["https://app.example/done"], False)
    grant = {"client": app, "user": ada, "scopes": "account"}
    soon = timezone.now() + timedelta(hours=1)
    AppToken.objects.create(type="at", hash=digest("access"), expires_at=soon, **grant)
    AppToken.objects.create(type="rt", hash=digest("refresh"), **grant)
    as_app = Player(name="Paws")
    as_app.headers = {"Authorization": "Bearer access"}
    phone, hook = Phone(receiver, as_app), Hook(receiver, as_app)
    Table(ada, bob)
    later(hours=2)
    assert (len(phone.take()), len(hook.take())) == (1, 1)
    AppToken.objects.all().delete()
    later(hours=16)
    assert phone.posts + hook.posts == []


def test_a_new_device_takes_the_place_of_dead_ones(ada, receiver, later):
    Phone(receiver, ada).status = 410
    api(ada, "POST", "me/reminders/test", {"channel": "push"})
    later(seconds=1)
    new = Phone(receiver, ada)
    assert [each["id"] for each in api(ada, "GET", "me/push-devices")["results"]] == [new.id]
