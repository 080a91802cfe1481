import hashlib

import pytest

from accounts.models import Block, SitePolicy
from games.engine import record
from games.models import FollowUp, Match
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_account, make_guest

pytestmark = pytest.mark.django_db


def names(match):
    return [seat["name"] for seat in match["seats"]]


def test_a_match_with_no_settings_is_a_private_classic_lobby_for_two(guest):
    match = api(guest, "POST", "matches", expect=201)
    assert (match["status"], match["table"], match["capacity"]) == ("lobby", None, 2)
    assert (match["rules"]["preset"], match["visibility"]) == ("classic", "private")
    assert (match["pace"], match["clock"]) == ("correspondence", {"turn": 86400, "window": 86400})
    assert (match["you"]["seat"], match["you"]["orders"]["other"]) == (0, "pass")


def test_the_host_then_the_bots_then_the_others_sit_and_a_full_table_starts():
    match = Table(2, bots=["easy"], pace="live").view(1)
    assert [seat["bot"] for seat in match["seats"]] == [None, "easy", None]
    assert (match["status"], match["you"]["seat"]) == ("playing", 2)
    assert match["clock"] == {"turn": 45, "window": 5}


@pytest.mark.parametrize("spell", [str.lower, " ".join, lambda code: f" {code[:3]}–{code[3:]}\t"])
def test_a_code_is_taken_as_people_type_it_and_joining_again_gives_the_same_seat(spell, guest):
    table = Table(1, seats=2)
    first = api(guest, "POST", f"rooms/{spell(table.code).replace('\t', '%09')}/join")
    again = api(guest, "POST", f"rooms/{table.code}/join")
    assert (first["you"]["seat"], first["version"]) == (again["you"]["seat"], again["version"])
    assert api(make_guest(), "POST", f"rooms/{table.code}/join", expect=409)["code"] == "table_full"


def test_guessing_codes_is_limited_but_right_ones_cost_nothing(guest):
    table = Table(1, seats=2)
    for _ in range(70):
        api(None, "GET", f"rooms/{table.code}")
    for _ in range(60):
        api(guest, "POST", "rooms/000000/join", expect=404)
    assert api(guest, "POST", f"rooms/{table.code}/join", expect=429)["retry_after"] > 0


def test_a_private_match_exists_only_for_its_players(guest):
    table = Table(2)
    for method, path in [("GET", ""), ("GET", "/events"), ("GET", "/record"), ("POST", "/resign")]:
        real = api(guest, method, f"matches/{table.id}{path}", expect=404)
        assert real == api(guest, method, f"matches/{guest.id}{path}", expect=404)
    assert api(None, "GET", f"matches/{table.id}", expect=401)["code"] == "unauthorized"


def test_public_matches_are_listed_and_can_be_watched_but_not_played(guest):
    waiting, running = Table(1, seats=3, visibility="public"), Table(2, visibility="public")
    Table(1, seats=2)
    for stage, table in (("lobby", waiting), ("playing", running)):
        listed = api(None, "GET", f"public-matches?stage={stage}")["results"]
        assert [(match["id"], match["you"]) for match in listed] == [(str(table.id), None)]
    assert api(guest, "POST", f"matches/{running.id}/resign", expect=403)["code"] == "not_seated"


def test_those_who_block_each_other_neither_see_nor_join_each_others_tables(guest):
    table = Table(1, seats=3, visibility="public")
    Block.objects.create(player=table.players[0], blocked=guest)
    assert api(guest, "GET", "public-matches")["results"] == []
    assert api(guest, "POST", f"rooms/{table.code}/join", expect=403)["code"] == "not_welcome"


def test_seats_move_up_and_hosting_passes_on_when_the_host_leaves():
    table = Table(3, seats=5, first=2)
    assert table.call(0, "POST", "/leave")["you"] is None
    match = table.view(1)
    assert (names(match), match["host"], match["first"]) == (["Bob", "Cy"], 0, 1)
    started = table.call(1, "POST", "/start")
    assert (started["capacity"], started["table"]["turn"]) == (2, 1)
    assert table.call(2, "POST", "/leave", expect=409)["code"] == "wrong_status"


def test_a_lobby_that_everyone_leaves_is_cancelled():
    table = Table(1, seats=3, bots=["easy"])
    assert table.call(0, "POST", "/resign")["status"] == "cancelled"


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PATCH", "", {"seats": 5}),
        ("POST", "/start", None),
        ("POST", "/bots", {"level": "easy"}),
        ("DELETE", "/seats/0", None),
        ("POST", "/cancel", None),
    ],
)
def test_only_the_host_arranges_the_lobby(method, path, body):
    table = Table(2, seats=4)
    assert table.call(1, method, path, body, expect=403)["code"] == "not_host"


def test_the_host_adds_and_removes_bots_and_a_removed_player_stays_out():
    table = Table(2, seats=4)
    table.call(0, "POST", "/bots", {"level": " Normal "})
    assert names(table.call(0, "DELETE", "/seats/1")) == ["Ada", "Biscuit"]
    api(table.players[1], "POST", f"rooms/{table.code}/join", expect=403)
    assert names(table.call(0, "DELETE", "/seats/1")) == ["Ada"]
    table.call(0, "DELETE", "/seats/1", expect=404)
    table.call(0, "POST", "/start", expect=409)
    assert table.call(0, "POST", "/cancel")["status"] == "cancelled"


def test_changing_settings_keeps_what_is_left_out():
    table = Table(2, seats=4, rules={"preset": "modern", "imploding": True})
    rules = table.call(0, "PATCH", body={"rules": {"hand_size": 5}})["rules"]
    assert (rules["preset"], rules["imploding"], rules["hand_size"]) == ("modern", True, 5)
    match = table.call(0, "PATCH", body={"pace": "live", "clock": {"turn": None}})
    assert (match["clock"], match["rules"]) == ({"turn": None, "window": 5}, rules)
    assert table.view(1)["you"]["orders"]["other"] == "ask"
    assert table.call(0, "PATCH", body={"pace": "live"})["version"] == match["version"]
    assert table.call(0, "PATCH", body={"bots": ["easy", "easy"]})["status"] == "playing"


def test_salts_are_secret_until_the_record_and_the_commitment_holds():
    table = Table(2, seats=3)
    before = table.view(0)
    assert table.call(1, "PUT", "/salt", {"salt": "pepper é"})["you"]["salt"] == "pepper é"
    assert table.view(0) | {"now": None} == before | {"now": None}
    table.call(0, "POST", "/start")
    table.call(1, "PUT", "/salt", {"salt": "late"}, expect=409)
    table.call(0, "GET", "/record", expect=409)
    table.call(0, "POST", "/resign")
    found = table.call(0, "GET", "/record")
    assert found["salts"] == ["", "pepper é"]
    assert hashlib.sha256(bytes.fromhex(found["seed"])).hexdigest() == before["commitment"]
    record.verify(found)


def test_an_idempotency_key_makes_one_match(guest):
    key = {"Idempotency-Key": "k1"}
    api(guest, "POST", "matches", {"seats": 8}, expect=400, **key)
    ids = {api(guest, "POST", "matches", {"seats": 3}, **key)["id"] for _ in range(2)}
    assert api(guest, "POST", "matches", {"seats": 4}, expect=422, **key)["code"] == "key_reused"
    assert len(ids) == Match.objects.count() == 1
    assert api(make_guest(), "POST", "matches", {"seats": 3}, **key)["id"] not in ids


@pytest.mark.parametrize(
    "spoiler", [{"bots": ["easy"]}, {"clock": {"turn": None}}, {"rules": {"hand_size": 5}}]
)
def test_a_rated_match_needs_an_unchanged_preset_a_clock_and_no_house_bots(account, spoiler):
    refused = api(account, "POST", "matches", {"rated": True, "seats": 3} | spoiler, expect=400)
    assert refused["errors"][0]["field"] == "rated"


def test_guests_stay_out_of_rated_matches_and_of_public_ones_if_the_operator_says_so(guest):
    rated = Table(make_account(), seats=2, rated=True)
    public = Table(make_account(), seats=2, visibility="public")
    SitePolicy.objects.create(guests_in_public=False)
    for table in (rated, public):
        refused = api(guest, "POST", f"rooms/{table.code}/join", expect=403)
        assert refused["code"] == "account_needed"
    api(guest, "POST", "matches", {"visibility": "public"}, expect=403)
    Table(guest, seats=2).call(0, "PATCH", body={"visibility": "public"}, expect=400)


def test_a_lobby_that_never_fills_expires_and_its_players_are_told(clock):
    table = Table(2, seats=3)
    clock.advance(days=13)
    assert table.view()["status"] == "lobby"
    clock.advance(days=1)
    assert table.view()["status"] == "cancelled"
    told = FollowUp.objects.filter(kind="cancelled").values_list("player_id", flat=True)
    assert {*told} == {player.id for player in table.players}


def test_a_change_of_pace_keeps_the_orders_that_a_player_gave_in_the_lobby():
    table = Table(2, seats=3)
    table.call(1, "PUT", "/orders", {"attack": "nope"})
    table.call(0, "PATCH", body={"pace": "live"})
    orders = table.view(1)["you"]["orders"]
    assert (orders["attack"], orders["other"]) == ("nope", "ask")


def test_an_empty_seat_that_is_to_start_keeps_its_number_when_a_player_leaves():
    table = Table(2, seats=4, first=3)
    table.call(1, "POST", "/leave")
    assert table.view()["first"] == 3


def test_a_salt_reaches_the_record_exactly_as_it_was_sent(guest):
    table = Table(1, seats=2)
    table.call(0, "PUT", "/salt", {"salt": " sél\n"})
    api(guest, "POST", f"rooms/{table.code}/join", {"salt": ""})
    table.call(0, "POST", "/resign")
    assert table.call(0, "GET", "/record")["salts"] == [" sél\n", ""]
