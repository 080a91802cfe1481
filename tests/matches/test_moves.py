"""Prompts, retries and orders."""

import pytest

from games.models import FollowUp
from tests.fixtures.matches import Table

pytestmark = pytest.mark.django_db


def send(table, who, prompt, expect, **move):
    return table.call(who, "POST", "/moves", {"prompt": prompt, "move": move}, expect)


@pytest.fixture
def window():
    """Ada has played a Skip, and the table waits for Bob and Cy."""
    table = Table(3, pace="live").stack(["skip tabby", "nope tabby", "nope tabby"]).safe()
    table.move(0, "play", cards=["skip"])
    return table


def test_a_repeated_move_happens_once_and_a_different_one_is_stale():
    table = Table(2).stack(["tabby calico tabby", "skip"]).safe()
    prompt = table.game.prompt
    first = send(table, 0, prompt, 200, type="draw")
    table.move(1, "draw")
    again = send(table, 0, prompt, 200, type="draw", target=None)
    assert (again["version"], again["you"]["hand"]) == (first["version"] + 1, first["you"]["hand"])
    pair = {"type": "play", "cards": ["tabby", "tabby"], "target": 1}
    assert send(table, 0, prompt, 409, **pair)["code"] == "stale_prompt"
    send(table, 1, prompt, 409, type="draw")
    send(table, 0, prompt + 9, 409, type="draw")


def test_an_illegal_move_is_refused_in_words_and_changes_nothing():
    table = Table(2).stack(["tabby", "skip"])
    before = table.game
    refused = table.move(0, "play", 422, cards=["skip"])
    assert (refused["code"], refused["detail"]) == ("illegal_move", "Your hand lacks: skip.")
    assert table.move(1, "draw", 422)["reason"] == "not_asked"
    assert table.game == before


def test_no_move_is_legal_before_the_deal_or_after_the_end():
    lobby, over = Table(1, seats=2), Table(2)
    over.call(1, "POST", "/resign")
    for table in (lobby, over):
        assert table.move(0, "draw", 422)["reason"] == "not_playing"


def test_a_pass_keeps_the_prompt_and_is_the_seats_only_answer(window):
    prompt = window.game.prompt
    passed = window.move(1, "pass")
    assert (passed["prompt"], passed["table"]["waiting_on"]) == (prompt, [2])
    assert window.move(1, "pass")["version"] == passed["version"]
    window.move(1, "nope", 409)


def test_the_second_of_two_nopes_is_stale_and_keeps_its_card(window):
    prompt = window.game.prompt
    send(window, 1, prompt, 200, type="nope")
    send(window, 2, prompt, 409, type="nope")
    assert "nope" in window.view(2)["you"]["hand"]


def test_a_draw_during_a_window_is_refused_and_the_play_survives(window):
    window.move(0, "draw", 422)
    assert window.view()["table"]["pending"]["cards"] == ["skip"]


def test_a_move_that_the_clock_made_is_not_taken_for_the_players(clock):
    table = Table(2).safe()
    prompt = table.game.prompt
    clock.advance(days=1)
    send(table, 0, prompt, 409, type="draw")


def test_orders_are_secret_and_fire_inside_the_move():
    table = Table(2).stack(["attack", "nope"]).safe()
    before = table.view(0)
    orders = table.call(1, "PUT", "/orders", {"attack": "NOPE"})
    assert (orders["attack"], orders["theft"], orders["draws"]) == ("nope", "ask", 0)
    assert table.view(0) | {"now": None} == before | {"now": None}
    match = table.move(0, "play", cards=["attack"])
    assert (match["version"], match["table"]["turn"]) == (before["version"] + 1, 0)
    assert match["table"]["discard"] == ["attack", "nope"]


def test_resigning_twice_changes_nothing():
    table = Table(3)
    assert (
        table.call(2, "POST", "/resign")["version"] == table.call(2, "POST", "/resign")["version"]
    )


def test_the_next_seat_is_told_when_the_seat_on_turn_leaves():
    table = Table(3)
    FollowUp.objects.all().delete()
    match = table.call(0, "POST", "/resign")
    assert (match["host"], match["table"]["waiting_on"]) == (1, [1])
    assert [*FollowUp.objects.values_list("kind", "player_id")] == [("asked", table.players[1].id)]


def test_the_log_shows_each_seat_only_its_own_cards():
    table = Table(2).stack(deck="skip kitten")
    after = table.game.version
    table.move(0, "draw")
    mine, theirs = (table.events(who, after)[0] for who in (0, 1))
    assert (mine["card"], mine["text"]) == ("skip", "Ada drew Skip.")
    assert (theirs["card"], theirs["text"]) == (None, "Ada drew a card.")


def test_a_move_takes_one_statement_and_a_read_one_once_the_token_is_known(
    django_assert_num_queries, django_capture_on_commit_callbacks
):
    table = Table(4).safe()
    with django_capture_on_commit_callbacks(execute=True):
        prompt = table.game.prompt
    with django_assert_num_queries(2):
        send(table, 0, prompt, 200, type="draw")
    with django_assert_num_queries(2):
        table.view(1)
    with django_capture_on_commit_callbacks(execute=True):
        prompt = table.game.prompt
    with django_assert_num_queries(1):
        send(table, 1, prompt, 200, type="draw")
    with django_assert_num_queries(1):
        table.view(0)
