from datetime import timedelta

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from django.utils import timezone

from accounts.models import Block, Player
from tests.accounts.visits import PASSWORD, begin_sign_up, sign_in, sign_up, signed_in_as, totp
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser(client, guest):
    client.force_login(guest)
    return client


@pytest.fixture
def ada():
    return make_account("Ada", "ada@example.org", PASSWORD)


def test_a_guest_who_signs_up_keeps_their_seats_cards_and_history(browser, guest):
    finished = Table(guest, make_guest("Bob"))
    finished.call(1, "POST", "/resign")
    running = Table(guest, make_guest("Cy"))
    hand = running.view()["you"]["hand"]
    assert 'value="Gus"' in browser.get("/accounts/signup/").text

    assert sign_up(browser, next=f"/m/{running.id}").url == f"/m/{running.id}"
    mine = browser.get("/api/v1/matches").json()["results"]
    assert [match["id"] for match in mine] == [str(running.id), str(finished.id)]
    assert mine[0]["you"]["hand"] == hand
    assert {(each["seats"][0]["name"], each["seats"][0]["guest"]) for each in mine} == {
        ("Ada", False)
    }
    api(guest, "GET", "me", expect=401)


def test_at_a_table_where_the_account_already_sits_the_guest_resigns(browser, guest, ada):
    table = Table(guest, ada, make_guest("Cy"))
    sign_in(browser)
    match = table.view(1)
    assert [seat["alive"] for seat in match["seats"]] == [False, True, True]
    assert match["you"]["seat"] == 1


def test_nothing_is_merged_before_the_second_factor(browser, guest, ada):
    secret = "JBSWY3DPEHPK3PXP"
    TOTP.activate(ada, secret)
    table = Table(guest, make_guest("Bob"))
    sign_in(browser)
    assert signed_in_as(browser) == str(guest.pk)
    table.view()
    browser.post("/accounts/2fa/authenticate/", {"code": totp(secret)})
    assert api(ada, "GET", f"matches/{table.id}")["you"]["seat"] == 0
    # The password was given a moment ago, though the guest's session has gone since.
    assert browser.get("/accounts/2fa/totp/deactivate/").status_code == 200


def test_a_guest_who_cancels_a_sign_up_is_still_that_guest(browser, guest):
    begin_sign_up(browser)
    browser.post("/accounts/logout/")
    assert browser.get("/api/v1/me").json()["id"] == str(guest.pk)
    assert browser.get("/accounts/password/set/").url.startswith("/accounts/login/")


def test_preferences_blocks_reminders_and_chat_come_along(guest, ada):
    pest, foe = make_guest("Pest"), make_guest("Foe")
    for player, blocked in (guest, pest), (foe, guest), (guest, ada), (ada, pest):
        api(player, "POST", "me/blocks", {"player": str(blocked.id)})
    api(guest, "PATCH", "me", {"time_zone": "asia/kolkata"})
    api(guest, "PUT", "me/orders", {"live": {"attack": "nope"}})
    api(guest, "PATCH", "me/reminders", {"mail": {"result": False}})
    table = Table(guest, make_guest("Bob"))
    table.call(0, "POST", "/chat", {"text": "Hello"})

    me = api(ada, "POST", "me/merge", {"token": guest.token})
    assert me["time_zone"] == "Asia/Kolkata"
    assert not api(ada, "GET", "me/reminders")["mail"]["result"]
    assert ada.messages.get().text == "Hello"
    assert api(ada, "GET", "me/orders")["live"]["attack"] == "nope"
    assert {*Block.objects.values_list("player", "blocked")} == {
        (ada.id, pest.id),
        (foe.id, ada.id),
    }


def test_only_a_guest_in_good_standing_merges_and_only_into_an_account(browser, guest, ada):
    def refused(player, token, status):
        return api(player, "POST", "me/merge", {"token": token}, status)["code"]

    reader = api(guest, "POST", "me/tokens", {"label": "x", "scopes": ["read"]})["token"]
    assert refused(ada, reader, 400) == refused(ada, "unknown", 400) == "invalid"
    assert refused(ada, make_account().token, 403) == "guests_only"
    assert refused(make_guest(), guest.token, 403) == "account_needed"
    Player.objects.filter(pk=guest.pk).update(suspended_until=timezone.now() + timedelta(days=1))
    assert refused(ada, guest.token, 403) == "suspended"
    sign_in(browser)
    assert signed_in_as(browser) == str(ada.pk)
    assert Player.objects.filter(pk=guest.pk).exists()
