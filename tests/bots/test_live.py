"""Bots at a stored match."""

import time
from datetime import datetime

import pytest

from games.bots import roster
from games.bots.arena.feed import Feed
from games.engine.chance import Chance, commitment
from games.engine.deal import deal
from games.engine.moves import make_move
from games.engine.orders import default_orders
from games.engine.record import verify
from games.matches import bot_turns
from tests.fixtures.matches import Table

pytestmark = pytest.mark.django_db

TIMES = ("now", "created_at", "deadline", "at")
NAMES = ("id", "code", "player", "name", "text")
CLOCKS_MOVES = {"draw", "pass", "give", "bury"}


@pytest.fixture(autouse=True)
def _no_pause_in_windows(monkeypatch):
    monkeypatch.setattr(bot_turns, "WINDOW_SECONDS", 0)


def comparable(part, name=""):
    """What differs from match to match gives way to its kind."""
    if isinstance(part, dict):
        return {key: comparable(value, key) for key, value in part.items()}
    if isinstance(part, list):
        return [*map(comparable, part)]
    if name in TIMES:
        return part[-1], datetime.fromisoformat(part).tzinfo
    return type(part) if name in NAMES else part


def test_an_authors_bot_gets_in_the_arena_what_the_api_gives():
    live = Table(2, pace="live", first=None, rules={"preset": "modern", "imploding": True})
    seed, rules = live.game.seed, live.game.setup.rules
    table = deal(rules, Chance.seeded(seed, ["", ""]), [default_orders()] * 2)
    feed, phases = Feed(table, commitment(seed), [None, None]), set()
    while table.waiting_on:
        seat = table.waiting_on[0]
        match, events = feed.whole(seat)
        assert comparable(match) == comparable(live.view(seat))
        move = roster.choose("random", match, events)
        phases.add(table.phase)
        feed.add(make_move(table, seat, move))
        live.move(seat, **move)
    for seat in (0, 1):
        assert comparable(feed.whole(seat)[1]) == comparable(live.events(seat))
    assert {"turn", "window"} <= phases


@pytest.mark.parametrize(
    ("rules", "bots"), [({"preset": "modern"}, 1), ({"preset": "party", "imploding": True}, 2)]
)
def test_hard_plays_a_stored_match_without_an_error(caplog, rules, bots):
    table = Table(1, bots=["hard"] * bots, rules=rules).play_out()
    record = table.call(0, "GET", "/record")
    verify(record)
    assert {each["by"] for each in record["moves"] if each["seat"]} == {"bot"}
    assert not caplog.records


def test_a_bot_that_raises_makes_the_clocks_moves_and_the_match_goes_on(monkeypatch, caplog):
    monkeypatch.setitem(roster.BOTS, "hard", lambda match, events: 1 / 0)
    table = Table(1, bots=["hard"], first=1).play_out()
    moves = table.call(0, "GET", "/record")["moves"]
    assert {"draw"} <= {each["move"]["type"] for each in moves if each["seat"]} <= CLOCKS_MOVES
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("hand", ["nope tabby", "calico tabby"])
def test_a_bot_holds_back_its_answer_in_a_window_with_or_without_a_nope(monkeypatch, hand):
    monkeypatch.setattr(bot_turns, "WINDOW_SECONDS", 0.2)
    table = Table(1, bots=["normal"]).safe().stack(hands=["see_the_future", hand])
    table.move(0, "play", cards=["see_the_future"])
    began = time.monotonic()
    bot_turns.play_bots(table.game)
    assert time.monotonic() - began >= 0.2
    assert "passed" in [event["type"] for event in table.events()]
