from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.oauth import clients
from games.web.account.pages import SECTIONS
from tests.accounts.visits import signed_in_as
from tests.fixtures.matches import api
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db

MARKUP = "<script>x</script>"
PATHS = [f"/{section.path}" for section in SECTIONS]


def statements(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def fill_every_list(player, number):
    name = f"{MARKUP}{number}"
    other = make_account(name)
    api(player, "POST", "me/blocks", {"name": name})
    api(player, "POST", "me/tokens", {"label": name})
    api(player, "POST", "apps", {"name": name})
    api(player, "POST", "me/webhooks", {"url": f"https://hooks.example/{number}", "label": name})
    keys = {"p256dh": api(player, "GET", "me/reminders")["vapid_key"], "auth": "a" * 22}
    device = {"endpoint": f"https://push.example/{number}", "keys": keys}
    api(player, "POST", "me/push-devices", device)
    app = clients.register(other, name, [], False)[0]
    app.token_set.create(user=player, type="rt", hash=name, scopes="read\nopenid")


def test_a_stranger_signs_in_first_and_comes_back(client):
    for path in PATHS:
        assert client.get(path).url == f"/accounts/login/?next={path}"


def test_the_pages_show_names_as_text_in_a_fixed_number_of_statements(client, account):
    client.force_login(account)
    for number in range(3):
        fill_every_list(account, number)
    pages = {path: client.get(path).text for path in PATHS}
    assert pages["/settings/reminders"].count("push.example") == 3
    assert not [path for path, text in pages.items() if MARKUP in text]
    assert {path for path, text in pages.items() if "&lt;script&gt;" in text} == {
        f"/settings/{name}" for name in ("reminders", "blocks", "tokens", "apps")
    }
    assert {section.name: statements(client, f"/{section.path}") for section in SECTIONS} == {
        "profile": 6,
        "reminders": 12,
        "time": 6,
        "orders": 3,
        "blocks": 3,
        "tokens": 3,
        "apps": 5,
        "data": 2,
    }


def test_a_list_longer_than_a_page_is_shown_whole(client, account, monkeypatch):
    monkeypatch.setattr("games.web.account.listing.MAX_PAGE_SIZE", 2)
    for number in range(4):
        api(account, "POST", "me/tokens", {"label": f"Token {number}"})
    client.force_login(account)
    assert len(client.get("/settings/tokens").context["tokens"]) == 5


def test_a_suspended_guest_still_sees_every_page(client, guest):
    guest.suspended_until = timezone.now() + timedelta(days=1)
    guest.save()
    client.force_login(guest)
    for path in PATHS:
        assert "You are suspended" in client.get(path).text


def test_the_end_of_a_vacation_is_told_in_the_players_time(client, clock, account):
    api(account, "PATCH", "me", {"time_zone": "Asia/Kolkata"})
    api(account, "PUT", "me/vacation", {"days": 2})
    client.force_login(account)
    assert "March 3, 2027, 5:30 p.m." in client.get("/settings/time").text


def test_a_guest_can_sign_out_but_not_by_a_link(client, guest):
    client.force_login(guest)
    assert client.get("/settings/sign-out").status_code == 405
    client.post("/settings/sign-out")
    assert signed_in_as(client) is None
