from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.community import leaderboards, results
from tests.community.tables import accounts, finished, rating
from tests.fixtures.matches import api
from tests.fixtures.players import make_account

pytestmark = pytest.mark.django_db

BOARD = "leaderboard?pace=correspondence"


def history(player, viewer):
    return api(viewer, "GET", f"players/{player.id}/results")["results"]


def test_a_profile_is_found_by_name_as_people_type_it_and_tells_no_address():
    zoe = make_account("Zoë O'Hara", "zoe@example.org")
    found = api(None, "GET", "players", {"name": " ZOE\u0308  o’hara"})
    assert found == api(None, "GET", f"players/{zoe.id}")
    assert "zoe@" not in str(found)
    assert found["reliability"]["on_time"] is None
    api(None, "GET", "players?name=nobody", expect=404)


def test_only_the_player_is_shown_their_private_matches():
    ada, bob = accounts(2)
    public, private = finished(bob, ada, visibility="public"), finished(ada, bob)
    assert [each["match"] for each in history(ada, ada)] == [str(private.id), str(public.id)]
    (seen,) = history(ada, None)
    assert (seen["match"], seen["place"]) == (str(public.id), 2)
    assert [each["name"] for each in seen["finishers"]] == [bob.name, ada.name]
    assert str(private.id) not in str(api(None, "GET", f"players/{ada.id}"))


def test_history_pages_skip_and_repeat_nothing_when_matches_end_together(clock):
    ada, bob = accounts(2)
    ids = []
    for seconds in (0, 0, 1, 0, 0):
        clock.advance(seconds=seconds)
        ids.append(str(finished(ada, bob).id))
    listed, page = [], {"next": f"players/{ada.id}/results?limit=2"}
    while page["next"]:
        page = api(ada, "GET", page["next"])
        listed += [each["match"] for each in page["results"]]
    assert listed == ids[::-1]
    assert api(ada, "GET", f"players/{ada.id}/results?cursor={'9' * 40}")["results"] == []


def test_the_plot_follows_the_history_and_closes_over_a_voided_match():
    ada, bob = accounts(2)
    tables = [finished(ada, bob), finished(bob, ada), finished(ada, bob)]
    changes = [each["rating_change"] for each in reversed(history(ada, ada))]
    assert [point["change"] for point in rating(ada)["plot"]] == changes
    results.set_voided(tables[1].id, True)
    first, last = rating(ada)["plot"]
    assert first["rating"] == 1000 + changes[0]
    assert first["rating"] + last["change"] == last["rating"] == rating(ada)["rating"]


def test_the_leaderboard_ranks_rated_players_in_good_standing(monkeypatch):
    players = accounts(5)
    finished(*players[:4])
    finished(players[4], players[0], rated=False)
    tomorrow = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=players[1].pk).update(suspended_until=tomorrow)
    first = api(None, "GET", f"{BOARD}&limit=2")
    rest = api(None, "GET", first["next"])
    listed = [(each["rank"], each["player"]["name"]) for each in first["results"] + rest["results"]]
    assert listed == [(1, players[0].name), (2, players[2].name), (3, players[3].name)]
    assert [rating(each)["rank"] for each in players] == [1, None, 2, 3, None]
    assert api(None, "GET", "leaderboard?pace=live")["results"] == []
    assert api(None, "GET", f"{BOARD}&cursor={'9' * 40}")["results"] == []
    api(None, "GET", f"{BOARD}&cursor=-1", expect=400)

    monkeypatch.setattr(leaderboards, "LENGTH", 2)
    assert api(None, "GET", f"{BOARD}&limit=2")["next"] is None
    assert rating(players[3])["rank"] is None


def test_statements(django_assert_num_queries):
    ada, bob = accounts(2)
    for pace in ("live", "correspondence"):
        finished(ada, bob, pace=pace, visibility="public")
    for path, count in ((f"players/{ada.id}", 7), (f"players/{ada.id}/results", 3), (BOARD, 1)):
        with django_assert_num_queries(count):
            api(None, "GET", path)
