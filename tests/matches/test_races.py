"""Requests that really arrive together, each on its own thread and connection."""

from functools import partial

import pytest
from django.test import Client

from games.matches import sweep
from games.models import Match, Step
from tests.fixtures.matches import Table
from tests.fixtures.players import make_guest
from tests.fixtures.threads import together

pytestmark = pytest.mark.django_db(transaction=True)


def post(player, path, body=None, **headers):
    headers |= player.headers
    return partial(Client().post, f"/api/v1/{path}", body, "application/json", headers=headers)


def move(table, who, type):
    body = {"prompt": table.game.prompt, "move": {"type": type}}
    return post(table.players[who], f"matches/{table.id}/moves", body)


def statuses(responses):
    return sorted(response.status_code for response in responses)


def skip_played():
    table = Table(5, pace="live").stack(["skip tabby", *["nope tabby"] * 4]).safe()
    table.move(0, "play", cards=["skip"])
    return table


def test_copies_of_one_move_apply_once():
    table = Table(2).safe()
    version = table.game.version
    assert statuses(together(*[move(table, 0, "draw") for _ in range(6)])) == [200] * 6
    assert (table.game.version, table.view()["seats"][0]["cards"]) == (version + 1, 6)


def test_simultaneous_passes_all_succeed():
    table = skip_played()
    assert statuses(together(*[move(table, who, "pass") for who in range(1, 5)])) == [200] * 4
    assert table.view()["table"]["waiting_on"] == [1]


def test_simultaneous_nopes_spend_one_card():
    table = skip_played()
    answers = together(*[move(table, who, "nope") for who in range(1, 5)])
    assert statuses(answers) == [200, 409, 409, 409]
    assert table.view()["table"]["discard"] == ["skip", "nope"]
    assert sum("nope" in table.view(who)["you"]["hand"] for who in range(1, 5)) == 3


def test_racing_joins_fill_each_seat_once():
    table = Table(1, seats=4)
    answers = together(*[post(make_guest(), f"rooms/{table.code}/join") for _ in range(6)])
    assert statuses(answers) == [200] * 3 + [409] * 3
    assert sorted(a.json()["you"]["seat"] for a in answers if a.status_code == 200) == [1, 2, 3]


def test_of_a_move_and_two_sweeps_that_arrive_together_exactly_one_takes_effect(clock):
    for _ in range(5):
        table = Table(2).safe()
        prompt = table.game.prompt
        clock.advance(days=1, sweeping=False)
        answer, *_ = together(move(table, 0, "draw"), sweep.sweep, sweep.sweep)
        by = Step.objects.get(match=table.id, prompt=prompt).by
        assert (answer.status_code, by) in [(200, "player"), (409, "clock")]
        assert table.game.prompt == prompt + 1


def test_twin_requests_with_one_key_make_one_match():
    guest = make_guest()
    answers = together(*[post(guest, "matches", **{"Idempotency-Key": "k"}) for _ in range(4)])
    assert len({answer.json()["id"] for answer in answers}) == Match.objects.count() == 1


def test_players_who_ask_for_a_rematch_at_once_meet_at_one_table():
    table = Table(3)
    for who in (0, 1):
        table.call(who, "POST", "/resign")
    answers = together(*[post(each, f"matches/{table.id}/rematch") for each in table.players])
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert "playing" in {answer.json()["status"] for answer in answers}
