import socket
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts import addresses
from accounts.addresses import verified_address
from accounts.models import Player, SitePolicy
from tests.accounts.visits import (
    PASSWORD,
    begin_sign_up,
    mailed_code,
    sign_in,
    sign_in_by_code,
    sign_up,
    signed_in_as,
    totp,
)
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return make_account("Ada", "ada@example.org", PASSWORD)


def later(**interval):
    return time_machine.travel(timezone.now() + timedelta(**interval))


def test_no_one_is_signed_in_until_the_address_is_verified_and_then_they_return(client):
    begin_sign_up(client, "  Zoe\u0308  O'Neil ", " Zoe@Example.ORG ", next="/m/1")
    assert signed_in_as(client) is None
    assert verified_address(Player.objects.get()) is None
    assert "Neil" not in mail.outbox[0].body

    typed = mailed_code().lower().replace("-", " ")
    assert client.post("/accounts/confirm-email/", {"code": typed}).url == "/m/1"
    player = Player.objects.get(pk=signed_in_as(client))
    assert (player.name, verified_address(player)) == ("Zoë O'Neil", "zoe@example.org")


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("ADA ", "Another account has that name."),
        ("Ａｄａ", "Another account has that name."),
        ("a" * 41, "at most 40 characters"),
        ("\u202eabc", "control characters"),
    ],
)
def test_a_name_that_is_taken_or_bad_is_refused_in_words(client, ada, name, problem):
    assert problem in begin_sign_up(client, name, "new@example.org").text
    assert Player.objects.count() == 1


def test_signing_up_does_not_tell_whether_an_address_is_known(client, ada):
    assert begin_sign_up(client, "Eve", password="other words").url == "/accounts/confirm-email/"
    assert "already exists" in mail.outbox[0].body
    assert Player.objects.get().check_password(PASSWORD)


def test_someone_whose_code_never_came_can_start_over(client):
    begin_sign_up(Client(), password="the first try")
    with later(seconds=11):
        sign_up(client)
    assert Player.objects.get(pk=signed_in_as(client)).check_password(PASSWORD)


def test_an_unfinished_sign_up_holds_its_name_for_only_an_hour(client):
    begin_sign_up(Client(), email="typo@example.org")
    assert "Another account" in begin_sign_up(client).text
    with later(minutes=61):
        sign_up(client)
    assert Player.objects.get().email == "ada@example.org"


def test_the_owner_of_an_address_does_not_inherit_a_strangers_password(client):
    begin_sign_up(Client(), password="chosen by a stranger")
    sign_in_by_code(client)
    assert not Player.objects.get(pk=signed_in_as(client)).has_usable_password()


def test_a_password_is_optional_and_a_code_leaves_it_alone(client, ada):
    sign_up(Client(), "Bo", "bo@example.org", "")
    sign_in_by_code(client, "BO@example.org")
    assert Player.objects.get(pk=signed_in_as(client)).name == "Bo"
    sign_in_by_code(Client())
    assert sign_in(Client(), " Ada@example.org", next="/m/1").url == "/m/1"


def test_a_reset_signs_this_browser_in_and_the_others_out(client, ada):
    other = Client()
    sign_in(other)
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    client.post("/accounts/password/reset/confirm/", {"code": mailed_code()})
    new = dict.fromkeys(["password1", "password2"], "a brand new one")
    client.post("/accounts/password/reset/complete/", new)
    assert client.get("/api/v1/me/tokens").status_code == 200
    assert other.get("/api/v1/me/tokens").status_code == 401


def test_a_second_factor_guards_the_password_and_the_mailed_code(client, ada):
    sign_in(client)
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": totp(secret)})
    for steps_ahead, begin in enumerate([sign_in, sign_in_by_code]):
        browser = Client()
        assert begin(browser).url == "/accounts/2fa/authenticate/"
        assert signed_in_as(browser) is None
        browser.post("/accounts/2fa/authenticate/", {"code": totp(secret, steps_ahead)})
        assert signed_in_as(browser) == str(ada.pk)


def test_an_address_changes_only_once_the_new_one_is_verified(client, ada):
    sign_in(client)
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert verified_address(ada) == "ada@example.org"
    client.post("/accounts/confirm-email/", {"code": mailed_code()})
    assert verified_address(ada) == Player.objects.get().email == "new@example.org"


def test_closed_sign_ups_still_let_players_in(client, ada):
    SitePolicy.objects.create(signups_open=False)
    assert "closed" in begin_sign_up(client, "Bo", "bo@example.org").text
    assert Player.objects.count() == 1
    sign_in(client)
    assert signed_in_as(client)


def test_a_barred_address_cannot_sign_up_but_its_account_can_be_reset(client, ada, monkeypatch):
    monkeypatch.setattr(addresses, "BARRED", [lambda address: address.endswith("example.org")])
    assert "cannot be used here" in begin_sign_up(client, "Bo", "BO@EXAMPLE.org").text
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert mailed_code()


def test_guessing_is_limited_by_the_real_address_and_told_how_long_to_wait(client):
    for number in range(31):
        forged = {"x-forwarded-for": f"192.0.2.{number}"}
        answer = client.post("/accounts/login/", {}, headers=forged)
    assert (answer.status_code, answer["Retry-After"]) == (429, "60")


def test_a_mail_server_that_is_down_is_reported(client, settings):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = closed.getsockname()
        assert "could not be sent" in client.get(begin_sign_up(client).url).text


def test_a_session_in_use_does_not_run_out(client, ada):
    sign_in(client)
    for days in 300, 600:
        with later(days=days):
            assert client.get("/api/v1/me/tokens").status_code == 200
            assert Player.objects.get().last_seen.date() == timezone.now().date()


def test_a_native_app_signs_up_and_holds_a_token_until_it_signs_out():
    def call(method, path, body="", **headers):
        url = f"/_allauth/app/v1/auth/{path}"
        return getattr(Client(), method)(url, body, "application/json", headers=headers).json()

    def api_status(meta):
        bearer = {"authorization": f"Bearer {meta['access_token']}"}
        return Client().get("/api/v1/me/tokens", headers=bearer).status_code

    fields = {"name": "Ada", "email": "ada@example.org", "password": PASSWORD}
    session = call("post", "signup", fields)["meta"]["session_token"]
    first = call("post", "email/verify", {"key": mailed_code()}, x_session_token=session)["meta"]
    second = call("post", "login", fields)["meta"]
    assert api_status(first) == api_status(second) == 200
    assert call("post", "signup", fields | {"email": "b@example.org"})["errors"] == [
        {"message": "Another account has that name.", "code": "name_taken", "param": "name"}
    ]

    call("delete", "session", x_session_token=first["session_token"])
    assert (api_status(first), api_status(second)) == (401, 200)
