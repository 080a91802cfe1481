"""What the server draws, and for whom."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, SitePolicy
from games.engine.rules import PRESETS
from games.engine.themes import NAMES
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest

pytestmark = pytest.mark.django_db
MARKUP = '</script><img src=x onerror="a()">'


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def text_of(player, path, status=200):
    response = (browser_of(player) if player else Client()).get(path)
    assert response.status_code == status
    return response.text


@pytest.mark.parametrize("path", ["/", "/matches", "/watch", "/join", "/rules", "/offline"])
def test_the_content_security_policy_has_nothing_unsafe(client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe-" not in policy


def test_a_private_match_is_no_more_there_for_others_than_a_missing_one(guest):
    table = Table(2).play_out()
    for viewer in (None, guest):
        for page in ("", "/replay", "/fairness"):
            assert "Nothing here" in text_of(viewer, f"/m/{table.id}{page}", 404)


def test_a_running_match_shows_no_secret_and_has_no_replay():
    table = Table(2, visibility="public").stack(hands=["skip", "nope nope"])
    assert table.game.seed not in text_of(table.players[0], f"/m/{table.id}")
    hands = {
        viewer: browser_of(viewer).get(f"/m/{table.id}").context["match"]["you"]
        for viewer in (table.players[0], make_guest())
    }
    assert [you and you["hand"] for you in hands.values()] == [["skip"], None]
    for page in ("replay", "fairness"):
        assert "is not over" in text_of(table.players[0], f"/m/{table.id}/{page}", 409)


def test_names_stay_text_on_every_page(account):
    rogue = make_guest(MARKUP)
    done, running, lobby = (
        Table(rogue, account).play_out(),
        Table(rogue, account),
        Table(rogue, seats=3),
    )
    lobby.call(0, "POST", "/invitations", {"name": account.name})
    paths = ["/", "/matches", f"/m/{running.id}", f"/m/{lobby.id}", f"/r/{lobby.code}"]
    paths += [f"/m/{done.id}{page}" for page in ("", "/replay", "/fairness")]
    for path in paths:
        page = text_of(account, path)
        assert "onerror" in page, path
        assert "<img src=x" not in page, path


def test_a_code_is_found_however_it_is_typed(client):
    table = Table(1, seats=2)
    code = table.code
    for typed in (code.lower(), f" {code[:3]} - {code[3:]}", f"http://testserver/r/{code}/"):
        assert "Take a seat" in client.get("/join", {"code": typed}).text
    assert browser_of(table.players[0]).get(f"/r/{code}").url == f"/m/{table.id}"
    for typed in ("000000", "\0", "/", "x" * 5000):
        missed = client.get("/join", {"code": typed})
        assert (missed.status_code, "No room has this code" in missed.text) == (404, True)


def test_a_room_that_has_dealt_or_closed_says_so():
    dealt, closed = Table(2), Table(1, seats=2)
    closed.call(0, "POST", "/cancel")
    assert "already dealt" in text_of(None, f"/r/{dealt.code}")
    assert "has closed" in text_of(closed.players[0], f"/m/{closed.id}")


def test_the_link_in_an_invitation_opens_the_door_for_the_invited_alone(account):
    table = Table(1, seats=2)
    table.call(0, "POST", "/invitations", {"name": account.name})
    assert "Take a seat" in text_of(account, f"/m/{table.id}")
    text_of(make_account(), f"/m/{table.id}", 404)


def test_my_matches_puts_those_that_wait_for_me_first_and_pages(guest):
    over = Table(guest, make_guest("Resigner"))
    over.call(1, "POST", "/resign")
    Table(make_guest("Slowcoach"), guest)
    for _ in range(29):
        Table(guest, make_guest("Patient"))
    first = browser_of(guest).get("/matches")
    assert first.text.rindex("Your move") < first.text.index("Waiting for Slowcoach")
    assert "You won" in text_of(guest, f"/matches?cursor={first.context['cursor']}")
    assert "not a cursor" in text_of(guest, "/matches?cursor=x", 400)


def test_a_browser_becomes_one_guest_however_often_it_asks(client):
    def ask(body):
        return client.post("/guest", body, content_type="application/json")

    for body in ({"name": " "}, {"name": 7}, [], "{"):
        assert ask(body).json()["code"] == "invalid"
    assert [ask({"name": name}).status_code for name in (" Zoë ", "Again")] == [204, 204]
    assert [player.name for player in Player.objects.all()] == ["Zoë"]
    assert Client(enforce_csrf_checks=True).post("/guest").status_code == 403


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_has_rules_with_every_card_in_its_theme(preset):
    page = text_of(None, f"/rules/{preset}")
    assert all(name in page for name in NAMES[PRESETS[preset].theme].values())
    assert f"For 2 to {PRESETS[preset].max_seats} players" in page


@pytest.mark.parametrize("topic", ["conduct", "privacy", "contact"])
def test_the_operators_text_replaces_ours_and_stays_text(topic):
    ours = text_of(None, f"/{topic}")
    SitePolicy.objects.create(**{topic: f"Write to op@example.org\r\n\r\n{MARKUP}"})
    theirs = text_of(None, f"/{topic}")
    assert 'href="mailto:op@example.org"' in theirs
    assert "<img src=x" not in theirs
    assert "op@example.org" not in ours


def test_an_unusual_clock_is_offered_beside_the_usual_ones(guest):
    made = api(guest, "POST", "matches", {"pace": "live", "clock": {"turn": 90}})
    assert "90 seconds" in text_of(guest, f"/m/{made['id']}")


def test_each_page_makes_a_fixed_number_of_statements(account):
    done, running = Table(account, make_guest()).play_out(), Table(account, make_guest())
    lobby = Table(account, seats=3, visibility="public")
    client = browser_of(account)
    client.get("/")
    statements = {
        "/": 5,
        "/matches": 5,
        "/watch": 7,
        "/rules": 2,
        "/conduct": 3,
        f"/m/{lobby.id}": 3,
        f"/m/{running.id}": 3,
        f"/m/{done.id}/replay": 4,
        f"/m/{done.id}/fairness": 4,
    }

    def count(path):
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    assert {path: count(path) for path in statements} == statements
