"""Bad input gets a problem document that names the cause, and changes nothing."""

import pytest

from games.models import Match
from tests.fixtures.matches import Table, api

pytestmark = pytest.mark.django_db


def refusal(client, player, path, body, status=400):
    response = client.post(f"/api/v1/{path}", body, "application/json", headers=player.headers)
    assert (response.status_code, response["Content-Type"]) == (status, "application/problem+json")
    return response.json()


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ('{"rules": {"preset": "chess"}}', "rules.preset"),
        ('{"rules": {"lasers": true}}', "rules.lasers"),
        ('{"rules": {"hand_size": 9}}', "rules.hand_size"),
        ('{"rules": {"imploding": 2}}', "rules.imploding"),
        ('{"rules": []}', "rules"),
        ('{"rules": null}', "rules"),
        ('{"seats": 6}', "seats"),
        ('{"seats": true}', "seats"),
        ('{"seats": 2.5}', "seats"),
        ('{"seats": NaN}', "seats"),
        ('{"seats": 1e999}', "seats"),
        (f'{{"seats": {10**400}}}', "seats"),
        (f'{{"seats": {"9" * 5000}}}', "body"),
        ('{"bots": ["easy", "easy"]}', "seats"),
        ('{"bots": ["random"]}', "bots.0"),
        ('{"bots": "easy"}', "bots"),
        ('{"clock": {"turn": 0}}', "clock.turn"),
        ('{"clock": {"turn": 1209601}}', "clock.turn"),
        ('{"clock": {"window": null}}', "clock.window"),
        ('{"first": 2}', "first"),
        ('{"pace": "\\u0000"}', "pace"),
        ('{"\\ud800": 1}', "?"),
        ("[" * 60000, "body"),
        ("[]", "body"),
        ("null", "body"),
        ("{", "body"),
        (b"\xff\xfe\xfd", "body"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_bad_settings(client, guest, body, field):
    problem = refusal(client, guest, "matches", body)
    assert (problem["code"], problem["detail"].partition(":")[0]) == ("invalid", field)
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"move": {"type": "draw"}}, "prompt"),
        ({"prompt": 2**70, "move": {"type": "draw"}}, "prompt"),
        ({"prompt": 1}, "move"),
        ({"prompt": 1, "move": "draw"}, "move"),
        ({"prompt": 1, "move": {"type": "timeout"}}, "move.type"),
        ({"prompt": 1, "move": {"type": "play", "cards": "skip"}}, "move.cards"),
        ({"prompt": 1, "move": {"type": "play", "cards": [["skip"]]}}, "move.cards.0"),
        ({"prompt": 1, "move": {"type": "bury", "position": {}}}, "move.position"),
    ],
)
def test_bad_moves(client, body, field):
    table = Table(2)
    before = table.game
    problem = refusal(client, table.players[0], f"matches/{table.id}/moves", body)
    assert problem["errors"][0]["field"] == field
    assert table.game == before


@pytest.mark.parametrize("name", ["", "   ", "a\0b", "\ud800", "\u202eevil", "\u3164", "x" * 41, 7])
def test_bad_names(name):
    assert api(None, "POST", "guests", {"name": name}, expect=400)["errors"][0]["field"] == "name"


@pytest.mark.parametrize("name", ["O'Brien", "李小龍", "مريم", "👩‍👩‍👧 Zoë", "<b>{0}</b>"])
def test_a_name_may_be_in_any_script_and_stays_text(name):
    made = api(None, "POST", "guests", {"name": f"  {name} "}, expect=201)
    headers = {"Authorization": f"Bearer {made['token']}"}
    match = api(None, "POST", "matches", {"bots": ["easy"]}, **headers)
    events = api(None, "GET", f"matches/{match['id']}/events", **headers)["results"]
    assert made["player"]["name"] == match["seats"][0]["name"] == name
    assert any(event["text"].startswith(f"{name} was dealt") for event in events)


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "matches/12", 404),
        ("GET", "matches/", 404),
        ("GET", "matches?cursor=nonsense", 400),
        ("GET", "matches?cursor=1.99999999999999999999.00", 400),
        ("GET", "matches?limit=0", 400),
        ("GET", "matches?waiting=maybe", 400),
        ("GET", "public-matches?cursor=%00", 400),
        ("POST", "rooms/%00%ED%A0%80/join", 404),
        ("DELETE", "matches", 405),
    ],
)
def test_bad_paths_and_queries(guest, method, path, status):
    assert api(guest, method, path, expect=status)["status"] == status


def test_a_huge_body_is_refused(client, guest):
    assert refusal(client, guest, "matches", " " * 70_000, 413)["code"] == "too_large"


def test_a_missing_or_unknown_token_is_refused(client):
    for headers in ({}, {"Authorization": "Bearer kit_é"}, {"Authorization": "Basic abc"}):
        response = client.get("/api/v1/matches", headers=headers)
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_an_id_may_be_in_capitals(guest):
    made = api(guest, "POST", "matches")
    assert api(guest, "GET", f"matches/{made['id'].upper()}")["id"] == made["id"]
