from datetime import timedelta

import pytest
import time_machine
from allauth.idp.oidc.models import Token as OAuthToken
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts import access
from accounts.models import Player
from accounts.refusals import Refusal
from accounts.tokens import SCOPES, digest, issue_token
from tests.fixtures.players import make_account, make_guest

pytestmark = pytest.mark.django_db


def oauth_token(player, value="o" * 86, kind="at", scopes=("read", "play")):
    OAuthToken.objects.create(
        type=kind,
        hash=digest(value),
        user=player,
        scopes="\n".join(scopes),
        expires_at=timezone.now() + timedelta(hours=1),
    )
    return value


def browser_of(player):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(player)
    return browser


def stream_of(browser, **headers):
    cookie = f"sessionid={browser.session.session_key}"
    return access.from_environ(RequestFactory().get("/", HTTP_COOKIE=cookie, **headers).environ)


def code_of(attempt):
    with pytest.raises(Refusal) as caught:
        attempt()
    return caught.value.code.name


def test_each_kind_of_bearer_token_takes_one_statement(account, django_assert_num_queries):
    for token, scopes in [(account.token, set(SCOPES)), (oauth_token(account), {"read", "play"})]:
        with django_assert_num_queries(1):
            caller = access.from_token(token)
        assert (caller.id, caller.scopes) == (account.id, scopes)


@pytest.mark.parametrize("token", ["", "kit_unknown", "unknown", "\udc80", "a\0b"])
def test_an_unknown_token_is_unauthorized(token):
    assert code_of(lambda: access.from_token(token)) == "unauthorized"


def test_expired_refresh_and_ownerless_oauth_tokens_sign_no_one_in(account):
    for token in oauth_token(account, "r" * 86, "rt"), oauth_token(None, "n" * 86):
        assert code_of(lambda token=token: access.from_token(token)) == "unauthorized"
    token = oauth_token(account)
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert code_of(lambda: access.from_token(token)) == "unauthorized"


def test_use_is_noted_once_a_day(guest, django_assert_num_queries):
    later = timezone.now() + timedelta(days=2)
    with time_machine.travel(later, tick=False):
        access.from_token(guest.token)
        with django_assert_num_queries(1):
            access.from_token(guest.token)
    assert Player.objects.get().last_seen == guest.tokens.get().last_used == later


def test_a_cookie_needs_the_csrf_token_and_our_origin(guest):
    browser = browser_of(guest)
    browser.cookies["csrftoken"] = secret = "s" * 32

    def post(**headers):
        return browser.post("/api/v1/guests", {"name": "Bo"}, "application/json", headers=headers)

    assert post().json()["code"] == "csrf_failed"
    assert post(x_csrftoken=secret, origin="https://other.example").json()["code"] == "csrf_failed"
    assert post(x_csrftoken=secret, origin="http://testserver").status_code == 201


def test_a_stream_takes_a_cookie_only_from_our_origin(guest):
    browser = browser_of(guest)
    assert stream_of(browser).id == stream_of(browser, HTTP_ORIGIN="http://testserver").id
    for origin in "https://other.example", "null":
        assert code_of(lambda o=origin: stream_of(browser, HTTP_ORIGIN=o)) == "csrf_failed"
    assert access.from_environ(RequestFactory().get("/").environ) is None


def test_streams_lose_every_kind_of_revoked_credential(django_assert_num_queries):
    ada, bob, cy = make_account(), make_account(password="first"), make_guest()
    leaving = browser_of(ada)
    kept = {
        access.from_token(ada.token),
        access.from_token(oauth_token(ada)),
        stream_of(browser_of(ada)),
    }
    lost = {
        access.from_token(issue_token(ada, "revoked")),
        access.from_token(oauth_token(ada, "x" * 86)),
        stream_of(leaving),
        stream_of(browser_of(bob)),
        access.from_token(cy.token),
    }
    assert access.still_valid(kept | lost) == kept | lost

    ada.tokens.filter(label="revoked").delete()
    OAuthToken.objects.filter(hash=digest("x" * 86)).delete()
    leaving.logout()
    bob.set_password("second")
    bob.save()
    Player.objects.filter(pk=cy.pk).update(suspended_until=timezone.now() + timedelta(days=1))
    with django_assert_num_queries(2):
        assert access.still_valid(kept | lost) == kept
    assert access.still_valid([]) == set()
