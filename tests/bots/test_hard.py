import random

import numpy as np
import pytest

from games.bots.hard import player
from games.bots.hard.memory import DEFUSE, HELD, INDEX
from games.bots.offline import glance
from games.engine.cards import BOMBS
from games.engine.chance import Chance
from games.engine.deal import deal
from games.engine.events import cut
from games.engine.moves import make_move
from games.engine.orders import default_orders
from games.engine.rules import PRESETS
from tests.bots.watching import watch


def outlook(table, log, seat):
    return player.recall(glance(table, seat), [cut(event, seat) for event in log])


def self_play(preset, number):
    random.seed(number)
    table = deal(PRESETS[preset], Chance(number.to_bytes(32)), [default_orders()] * 2)
    log = table.events
    while table.phase != "over":
        seat = table.waiting_on[0]
        seen = outlook(table, log, seat)
        [move] = player.moves([seen])
        yield table, seen, move
        log = log + make_move(table, seat, move)


@pytest.fixture(scope="module")
def decisions():
    return [
        (table.copy(), seen, move)
        for number in range(25)
        for table, seen, move in self_play("classic", number)
    ]


def test_the_weights_are_small_and_no_pickle():
    assert player.WEIGHTS.stat().st_size < 1_000_000
    with np.load(player.WEIGHTS, allow_pickle=False) as arrays:
        assert all(np.isfinite(layer).all() for layer in arrays.values())


@pytest.mark.parametrize("number", range(6))
def test_what_it_remembers_is_true(number):
    for table, log in watch(number):
        if table.places[0]:
            break
        memory = outlook(table, log, 0).memory
        assert [each.cards for each in memory.seats] == [len(hand) for hand in table.hands]
        assert memory.seats[0].traced == [table.hands[0].count(card) for card in HELD]
        pile = [card for card in table.deck if card not in BOMBS]
        assert memory.coming == pile[: len(memory.coming)]


def test_head_to_head_it_follows_every_card_that_it_has_seen(decisions):
    followed = 0
    for table, seen, _ in decisions:
        theirs, traced = table.hands[1 - seen.me], seen.memory.seats[1 - seen.me].traced
        hidden = [card for card in table.deck if card not in BOMBS][len(seen.memory.coming) :]
        for card, index in INDEX.items():
            assert traced[index] <= theirs.count(card)
            assert traced[index] + seen.memory.unseen[index] == (theirs + hidden).count(card)
        followed += sum(traced) > traced[DEFUSE]
    assert followed > 100


def test_it_never_draws_a_bomb_that_would_end_it_while_it_can_dodge(decisions):
    escapes = [
        move["type"]
        for table, seen, move in decisions
        if table.phase == "turn"
        and seen.match["you"]["risk"] == 1
        and "defuse" not in (hand := table.hands[seen.me])
        and ("attack" in hand or ("skip" in hand and table.turns_owed == 1))
    ]
    assert {*escapes} == {"play"}


def test_it_keeps_its_last_defuse_from_a_favor(decisions):
    gifts = [
        move["card"]
        for table, seen, move in decisions
        if table.phase == "give" and len({*table.hands[seen.me]}) > 1
    ]
    assert len(gifts) > 20
    assert "defuse" not in gifts


def test_equal_players_chances_add_up_to_about_one():
    sums = []
    for number in range(30):
        table = deal(PRESETS["modern"], Chance(number.to_bytes(32)), [default_orders()] * 3)
        sums.append(
            sum(player.winning_chances([outlook(table, table.events, s) for s in range(3)]))
        )
    assert np.mean(sums) == pytest.approx(1, abs=0.12)
