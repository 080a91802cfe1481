from collections import Counter

import pytest

from games.engine.cards import BOMBS, CARDS
from games.engine.chance import Chance
from games.engine.deal import deal
from games.engine.orders import default_orders
from games.engine.rules import choose_rules
from games.engine.themes import NAMES, describe

ONE_BOX = Counter(defuse=6, attack=4, skip=4, shuffle=4, favor=4, see_the_future=5, nope=5)
ONE_BOX += Counter(tabby=4, calico=4, siamese=4, sphynx=4, tuxedo=4)


def dealt(seats, preset="party", first=None, seed=0, **rules):
    orders = [default_orders()] * seats
    return deal(choose_rules(preset, **rules), Chance(seed.to_bytes(32)), orders, first)


def cards_of(table):
    return Counter(table.deck) + Counter(card for hand in table.hands for card in hand)


@pytest.mark.parametrize(
    ("preset", "options", "seats"),
    [
        ("classic", [4, "replace", "chain", "cats", "off", "off", False, "kittens"], 5),
        ("advanced", [4, "replace", "chain", "any", "any", "any", False, "kittens"], 5),
        ("modern", [7, "stack", "single", "any", "any", "cats", False, "kittens"], 5),
        ("party", [7, "replace", "chain", "cats", "cats", "off", False, "dogs"], 8),
    ],
)
def test_a_preset_is_a_named_set_of_options(preset, options, seats):
    rules = choose_rules(preset)
    assert [*rules.as_json().values()] == [preset, *options]
    assert rules.max_seats == seats


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"preset": "deluxe"}, "deluxe"),
        ({"seats": 8}, "no rule 'seats'"),
        ({"hand_size": 8}, "4, 5, 6, 7"),
        ({"hand_size": 4.0}, "hand_size"),
        ({"imploding": 1}, "imploding"),
        ({"pairs": "off"}, "cats, any"),
    ],
)
def test_an_unknown_rule_is_refused_by_name(wrong, named):
    with pytest.raises(ValueError, match=named):
        choose_rules(**wrong)


@pytest.mark.parametrize(("preset", "seats"), [("classic", 1), ("modern", 6), ("party", 9)])
def test_a_preset_keeps_its_range_of_seats(preset, seats):
    with pytest.raises(ValueError, match="seat 2 to"):
        dealt(seats, preset)


@pytest.mark.parametrize("seats", range(2, 9))
def test_six_seats_or_more_use_two_boxes_and_one_kitten_fewer_than_seats(seats):
    boxes = ONE_BOX + ONE_BOX if seats >= 6 else ONE_BOX
    assert cards_of(dealt(seats)) == boxes + Counter(kitten=seats - 1)


@pytest.mark.parametrize(("seats", "kittens"), [(2, 1), (3, 1), (5, 3), (8, 6)])
def test_the_expansion_is_added_once_and_replaces_a_kitten_unless_two_play(seats, kittens):
    cards = cards_of(dealt(seats, imploding=True))
    added = {"reverse": 4, "targeted_attack": 3, "wild": 4, "imploding_kitten": 1}
    assert {card: cards[card] for card in added} == added
    assert cards["kitten"] == kittens


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_a_hand_is_hand_size_cards_and_one_defuse_and_never_a_bomb(size):
    for hand in dealt(5, hand_size=size, imploding=True).hands:
        assert (len(hand), hand.count("defuse")) == (size + 1, 1)
        assert BOMBS.isdisjoint(hand)


def test_the_seat_that_the_host_chose_starts_and_play_goes_up():
    table = dealt(4, first=2)
    assert (table.turn, table.turns_owed, table.direction, table.waiting_on) == (2, 1, 1, [2])


def test_otherwise_any_seat_may_start():
    assert {dealt(3, seed=seed).turn for seed in range(20)} == {0, 1, 2}


def test_a_seat_that_does_not_exist_cannot_start():
    with pytest.raises(ValueError, match="no seat 3"):
        dealt(3, first=3)


def test_a_theme_changes_words_only():
    kittens, dogs = dealt(3, theme="kittens"), dealt(3, theme="dogs")
    assert (kittens.hands, kittens.deck) == (dogs.hands, dogs.deck)
    assert [*NAMES["dogs"]] == [*NAMES["kittens"]] == [*CARDS]
    assert all(describe(card, theme) for card in CARDS for theme in NAMES)
    assert describe("kitten", "dogs") == "Draw it without a Squeaky Bone and you are out."
