import re
from datetime import timedelta

import pytest
import time_machine
from allauth.idp.oidc.models import Token as OAuthToken
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts import access, native
from accounts.models import MODERATORS, Link, Player
from accounts.tasks import clean_up
from tests.accounts.visits import begin_sign_up, sign_up, signed_in_as
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest

pytestmark = pytest.mark.django_db


def adduser(*options, name="Mo", email="Mo@Example.org"):
    lines = call_command("adduser", "--name", name, "--email", email, *options).splitlines()
    return lines[1], lines[-1]


def test_adduser_prints_a_link_that_works_once_and_a_token(client):
    link, token = adduser("--moderator")
    player = access.from_token(token).player()
    assert (player.email, player.time_zone, player.is_superuser) == ("mo@example.org", "", False)
    assert player.is_staff
    assert player.groups.get().name == MODERATORS
    assert Client().head(link).status_code == 405
    client.get(link)
    assert signed_in_as(client) == str(player.pk)
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize(
    ("details", "problem"),
    [
        ({"name": "ADA"}, "has that name"),
        ({"email": " ADA@example.org"}, "has that address"),
        ({"email": "nowhere"}, "not a mail address"),
        ({"name": " "}, "visible character"),
    ],
)
def test_adduser_says_what_is_wrong(account, details, problem):
    with pytest.raises(CommandError, match=problem):
        adduser(**details)
    assert Player.objects.count() == 1


def test_a_guests_link_signs_other_browsers_in_until_it_is_replaced(client, guest, account):
    link = api(guest, "POST", "me/link")["url"]
    assert "Gus" in client.get(link).text
    assert signed_in_as(client) is None
    for browser in client, Client():
        browser.post(link)
        assert signed_in_as(browser) == str(guest.pk)
    api(guest, "POST", "me/link")
    assert Client().post(link).status_code == 404
    assert api(account, "POST", "me/link", expect=403)["code"] == "guests_only"


def test_a_guest_who_changes_browser_in_the_middle_of_a_play_is_asked_the_same(client, guest):
    table = Table(make_guest(), guest).stack(["favor", "skip tabby"])
    table.move(0, "play", cards=["favor"], target=1)
    asked = table.move(1, "pass")
    client.post(api(guest, "POST", "me/link")["url"])
    again = client.get(f"/api/v1/matches/{table.id}").json()
    assert asked["table"]["phase"] == "give"
    assert (again["prompt"], again["you"]) == (asked["prompt"], asked["you"])


def test_a_guests_address_counts_once_its_link_is_confirmed(client, guest):
    api(guest, "PUT", "me/address", {"email": " Gus@Example.org"})
    link = re.search(r"http\S+", mail.outbox[0].body)[0]
    client.get(link)
    assert api(guest, "GET", "me")["email"] is None
    assert client.get(link.replace("/address/", "/guest/")).status_code == 404
    client.post(link)
    assert api(guest, "GET", "me")["email"] == "gus@example.org"
    assert signed_in_as(client) is None

    sign_up(client, "Gus", "gus@example.org")
    assert signed_in_as(client)
    api(guest, "DELETE", "me/address")
    assert api(guest, "GET", "me")["email"] is None


def test_a_stranger_cannot_be_flooded_with_links(guest):
    for status in [204] * 5 + [429]:
        api(guest, "PUT", "me/address", {"email": "stranger@example.org"}, status)
    assert len(mail.outbox) == 5


def test_what_has_run_out_is_cleaned_up(client, guest):
    adduser()
    begin_sign_up(client)
    api(guest, "POST", "me/link")
    now = timezone.now()
    OAuthToken.objects.create(type="at", hash="spent", expires_at=now)
    OAuthToken.objects.create(type="rt", hash="idle", created_at=now - timedelta(days=360))
    OAuthToken.objects.create(type="rt", hash="in use")
    for label in native.LABEL, "Mine":
        guest.tokens.create(
            digest=label, label=label, scopes=[], last_used=now - timedelta(days=360)
        )
    with time_machine.travel(now + timedelta(days=8)):
        clean_up()
    assert {token.label for token in guest.tokens.all()} == {"", "Mine"}
    assert OAuthToken.objects.get().hash == "in use"
    assert Link.objects.get().purpose == "guest"
    assert {player.name for player in Player.objects.all()} == {"Gus", "Mo"}
