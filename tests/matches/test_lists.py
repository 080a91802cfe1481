import pytest

from games.models import Match
from tests.fixtures.matches import Table, api
from tests.fixtures.players import make_guest

pytestmark = pytest.mark.django_db


def all_pages(player, path):
    pages = []
    while path:
        page = api(player, "GET", path)
        pages.append(page["results"])
        path = page["next"]
    return pages


@pytest.mark.parametrize("limit", [1, 3, 50])
def test_my_matches_come_most_urgent_first(guest, limit):
    other = make_guest()
    older, newer = Table(guest, other), Table(guest, other)
    for table in (older, newer):
        table.call(1, "POST", "/resign")
    lobby, theirs = Table(guest, seats=2), Table(other, guest)
    unhurried = Table(guest, other, clock={"turn": None})
    later, sooner = Table(guest, other), Table(guest, other, clock={"turn": 3600})
    Table(other, seats=2)

    for query, tables in {
        "": [sooner, later, unhurried, theirs, lobby, newer, older],
        "waiting=true": [sooner, later, unhurried],
        "waiting=false&stage=playing": [theirs],
        "stage=ended": [newer, older],
    }.items():
        pages = all_pages(guest, f"matches?limit={limit}&{query}")
        assert [match["id"] for page in pages for match in page] == [str(t.id) for t in tables]


def test_a_page_of_matches_takes_three_statements_however_long(guest, django_assert_num_queries):
    for _ in range(5):
        Table(guest, make_guest())
    for limit in (1, 50):
        with django_assert_num_queries(3):
            api(guest, "GET", f"matches?limit={limit}")


def test_pages_of_events_never_split_a_version():
    table = Table(3).play_out()
    pages = all_pages(table.players[0], f"matches/{table.id}/events?after=2&limit=4")
    assert [event for page in pages for event in page] == table.events(after=2)
    versions = [{event["version"] for event in page} for page in pages]
    assert sum(map(len, versions)) == table.game.version - 2


def test_a_returning_player_gets_the_events_since_their_last_move():
    table = Table(3).safe()
    for who in range(3):
        table.move(who, "draw")
    missed = table.call(0, "GET", "/events?since_my_move=true")["results"]
    assert [event["seat"] for event in missed if event["type"] == "drew"] == [1, 2]


def test_one_damaged_match_does_not_hide_a_players_others(guest):
    damaged, sound = (Table(guest, make_guest()) for _ in range(2))
    Match.objects.filter(pk=damaged.id).update(state={"format": 1})
    assert [each["id"] for each in api(guest, "GET", "matches")["results"]] == [str(sound.id)]
