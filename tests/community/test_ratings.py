import random
from itertools import permutations
from math import log2

import pytest
from openskill.models import PlackettLuce

from games.community import ratings, results
from games.community.models import Result, Standing
from games.community.ratings import Skill
from games.models import FollowUp, Match
from tests.community.tables import accounts, finished, rating
from tests.fixtures.matches import Table, api
from tests.fixtures.threads import together


def points(players, pace="correspondence"):
    return [rating(player, pace)["rating"] for player in players]


def totals():
    rows = Standing.objects.order_by("id").values_list("played", "won", "rated", "mu", "sigma")
    return [value for row in rows for value in row]


def test_places_become_openskills_ratings(db):
    ada, bob, cy = accounts(3)
    table = Table(cy, ada, bob, rated=True)
    table.call(0, "POST", "/resign")
    table.call(2, "POST", "/resign")
    results.score_finished()
    model = PlackettLuce(mu=1200, sigma=100, beta=125, tau=1)
    expected = model.rate([[model.rating()] for _ in range(3)])
    wanted = [round(each.ordinal(z=2)) for (each,) in expected]
    assert points([ada, bob, cy]) == wanted
    assert wanted[0] > wanted[1] > 1000 > wanted[2]


def test_each_pace_has_its_own_rating_and_casual_matches_have_none(db):
    ada, bob = players = accounts(2)
    finished(ada, bob, pace="live")
    finished(bob, ada, rated=False)
    assert points(players, "live")[0] > 1000
    assert points(players) == [None, None]
    assert rating(bob).items() >= {"played": 1, "won": 1, "rated": 0}.items()


def test_the_winner_never_loses_points_and_the_last_never_gains_any():
    rng = random.Random(0)
    for _ in range(500):
        seats = rng.randint(2, 8)
        before = [Skill(rng.uniform(900, 1500), rng.uniform(30, 100)) for _ in range(seats)]
        after = ratings.rate(before, range(seats))
        assert after[0].points >= before[0].points
        assert after[-1].points <= before[-1].points


def test_ratings_foretell_a_game_of_luck_better_than_a_coin():
    rng, model, surprise = random.Random(0), ratings._MODEL, 0
    strengths, skills = [rng.gauss(0, 80) for _ in range(40)], [Skill()] * 40
    for _ in range(600):
        winner, loser = rng.sample(range(40), 2)
        if rng.random() > 1 / (1 + 10 ** ((strengths[loser] - strengths[winner]) / 400)):
            winner, loser = loser, winner
        before = skills[winner], skills[loser]
        surprise -= log2(model.predict_win([[model.rating(*each)] for each in before])[0])
        skills[winner], skills[loser] = ratings.rate(before, [1, 2])
        assert skills[winner].points - before[0].points < 40
    assert surprise / 600 < 1


def test_a_seat_that_a_stand_in_finished_is_rated_last_even_if_it_won(clock):
    ada, bob = accounts(2)
    table = Table(ada, bob, rated=True).stack(hands=["", ""]).safe()
    clock.advance(days=1)
    table.move(1, "draw")
    clock.advance(days=1)
    assert table.view()["seats"][0]["stand_in"] == "missed"
    table.call(1, "POST", "/resign")
    results.score_finished()
    assert table.view()["seats"][0]["place"] == 1
    assert rating(ada)["rating"] < 1000 < rating(bob)["rating"]
    assert rating(ada)["won"] == 0
    away, there = (api(None, "GET", f"players/{each.id}")["reliability"] for each in (ada, bob))
    assert away.items() >= {"on_time": 0, "timeouts": 2, "finished_by_stand_in": 1}.items()
    assert there.items() >= {"on_time": 1, "moves": 1, "finished_by_stand_in": 0}.items()


def test_no_one_is_rated_when_everyone_walked_away(clock):
    players = accounts(2)
    table = Table(*players, rated=True).stack(hands=["", ""], deck="tabby " * 4 + "kitten")
    while table.game.status == "playing":
        clock.advance(days=1)
    results.score_finished()
    assert [rating(each)["played"] for each in players] == [1, 1]
    assert points(players) == [None, None]


def test_scoring_in_one_batch_equals_scoring_one_by_one(db, django_assert_num_queries):
    at_once, apart = accounts(2), accounts(2)
    for step in (1, 1, -1):
        finished(*apart[::step])
    for step in (1, 1, -1):
        finished(*at_once[::step], scored=False)
    with django_assert_num_queries(13):
        results.score_finished()
    assert points(at_once) == points(apart)


@pytest.mark.django_db(transaction=True)
def test_racing_workers_apply_each_match_once():
    ada, bob = accounts(2)
    for _ in range(3):
        finished(ada, bob, scored=False)
    together(*[results.score_finished] * 4)
    assert rating(ada).items() >= {"played": 3, "won": 3, "rated": 3}.items()
    assert not FollowUp.objects.filter(kind="score").exists()


def test_a_match_that_cannot_be_scored_holds_up_no_other_and_is_tried_again(clock, caplog):
    ada, bob = accounts(2)
    broken = Match.objects.filter(pk=finished(ada, bob, scored=False).id)
    rules = broken.get().rules
    broken.update(rules={})
    finished(ada, bob)
    assert rating(ada)["rated"] == 1
    assert "is put off" in caplog.text
    broken.update(rules=rules)
    clock.advance(minutes=10)
    results.score_finished()
    assert rating(ada)["rated"] == 2


def test_voiding_the_last_match_restores_the_ratings_before_it(db):
    ada, bob = accounts(2)
    finished(ada, bob)
    before, plot = totals(), rating(ada)["plot"]
    table = finished(bob, ada, scored=False)
    for _ in range(2):
        results.set_voided(table.id, True)
    results.score_finished()
    assert totals() == pytest.approx(before)
    assert rating(ada)["plot"] == plot
    assert api(ada, "GET", f"players/{ada.id}/results")["results"][0]["voided"]


def test_voids_can_be_undone_in_any_order(db):
    ada, bob, cy = accounts(3)
    tables = [finished(ada, bob, cy), finished(cy, ada), finished(bob, cy, rated=False)]
    before = totals()
    for order in permutations(tables):
        for table in tables:
            results.set_voided(table.id, True)
        assert totals() == pytest.approx([0, 0, 0, *Skill()] * 3)
        for table in order:
            results.set_voided(table.id, False)
        assert totals() == pytest.approx(before)
    assert not Result.objects.filter(voided=True).exists()
