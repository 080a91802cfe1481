import random

import pytest

from games.bots.offline import glance
from games.bots.scripted import easy, normal
from tests.engine.position import position

SAFE = "tabby calico siamese sphynx tuxedo " * 4


def moves(bot, table, seat=0, times=60):
    random.seed(0)
    return [bot(glance(table.table, seat), []) for _ in range(times)]


def move(table, seat=0):
    [first, *rest] = moves(normal, table, seat, times=10)
    assert all(each == first for each in rest)
    return first


def play(cards, **choices):
    return {"type": "play", "cards": cards.split(), **choices}


def test_normal_keeps_its_cards_while_the_risk_is_low():
    table = position(hands=["skip see_the_future attack", "tabby"], deck=SAFE + "kitten")
    assert move(table) == {"type": "draw"}


def test_normal_peeks_at_a_risky_pile_and_dodges_the_bomb_that_it_saw():
    table = position(hands=["defuse skip see_the_future", ""], deck="kitten tabby tabby")
    assert move(table) == play("see_the_future")
    assert move(table.play(0, "see_the_future")) == play("skip")


def test_normal_draws_a_card_that_it_knows_to_be_safe():
    table = position(hands=["skip see_the_future", ""], deck="tabby kitten")
    assert move(table.play(0, "see_the_future")) == {"type": "draw"}


def test_normal_suspects_a_bomb_that_was_just_buried():
    table = position(hands=["defuse", "skip"], deck="kitten " + SAFE).draw(0).bury(0, 9)
    assert move(table, 1) == play("skip")


def test_normal_nopes_a_theft_from_itself_but_not_from_another():
    table = position(hands=["tabby tabby", "nope defuse", "nope defuse"])
    table.lay(0, "tabby tabby", target=1)
    assert (move(table, 1), move(table, 2)) == ({"type": "nope"}, {"type": "pass"})


def test_normal_gives_away_a_spare_cat():
    table = position(hands=["favor", "defuse calico calico tuxedo skip"]).play(0, "favor", target=1)
    assert move(table, 1) == {"type": "give", "card": "tuxedo"}


def test_normal_attacks_the_seat_that_has_spent_a_defuse():
    hands = ["targeted_attack", "tabby", "tabby tabby"]
    table = position(hands=hands, deck="kitten kitten tabby", imploding=True)
    table.defused[2] = 1
    assert move(table) == play("targeted_attack", target=2)


def test_normal_buries_a_bomb_below_the_turns_that_it_still_owes():
    table = position(hands=["attack", "defuse"], deck="kitten " + SAFE).play(0, "attack").draw(1)
    positions = [each["position"] for each in moves(normal, table, 1)]
    assert max({*positions}, key=positions.count) == 1


@pytest.mark.parametrize(("bot", "kinds"), [(easy, {"play", "draw"}), (normal, {"play"})])
def test_only_easy_sometimes_forgets_to_dodge(bot, kinds):
    table = position(hands=["skip", ""], deck="kitten")
    assert {each["type"] for each in moves(bot, table)} == kinds
