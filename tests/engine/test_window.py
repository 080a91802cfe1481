import pytest

from games.engine.orders import SITUATIONS, default_orders
from tests.engine.position import DECK, position


def test_draws_defuses_and_burials_open_no_window():
    table = position(hands=["defuse", "nope"], deck="kitten tabby").draw(0)
    assert table.refusal(1, "nope").reason == "wrong_phase"
    assert table.bury(0, 1).phase == table.draw(1).phase == "turn"


def test_a_draw_during_a_window_is_refused_and_the_play_survives():
    table = position(hands=["attack skip", "tabby"]).lay(0, "attack")
    assert table.refusal(0, "draw").reason == "wrong_phase"
    assert table.refusal(0, "play", cards=["skip"]).reason == "wrong_phase"
    assert table.passes(1).owing == (1, 2)


@pytest.mark.parametrize(("nopes", "turn"), [([1], 0), ([1, 0], 1), ([1, 2, 1], 0)])
def test_under_chain_an_odd_number_of_nopes_cancels_the_play(nopes, turn):
    table = position(hands=["skip nope tabby", "nope nope tabby", "nope"]).lay(0, "skip")
    for seat in nopes:
        table.nope(seat)
    assert (table.phase, table.public["pending"]["nopes"]) == ("window", nopes)
    assert (table.all_pass().turn, table.discard) == (turn, ["skip"] + ["nope"] * len(nopes))


def test_under_single_the_first_nope_cancels_at_once():
    table = position("modern", hands=["skip nope", "nope"]).lay(0, "skip").nope(1)
    assert (table.phase, table.turn, table.pending) == ("turn", 0, None)


def test_favor_nope_nope_lets_the_favor_happen():
    table = position(hands=["favor nope", "nope skip"]).lay(0, "favor", target=1)
    assert table.nope(1).nope(0).all_pass().give(1, "skip").hand(0) == "skip"


def test_a_favor_does_nothing_if_its_target_spent_its_last_card_on_the_nope():
    table = position(hands=["favor nope", "nope"]).lay(0, "favor", target=1).nope(1).nope(0)
    assert (table.phase, table.turn, table.hands) == ("turn", 0, [[], []])


def test_a_noped_see_the_future_shows_nothing():
    table = position(hands=["see_the_future", "nope"]).lay(0, "see_the_future").nope(1)
    assert [event["type"] for event in table.log] == ["played", "noped", "cancelled"]
    assert table.knows(0) == {}


def test_a_noped_shuffle_leaves_the_order_alone():
    table = position(hands=["shuffle", "nope"]).lay(0, "shuffle").nope(1)
    assert (table.phase, table.deck) == ("turn", DECK.split())


def test_an_exploded_seat_cannot_nope_be_targeted_or_be_waited_on():
    table = position(hands=["nope", "favor", "tabby"], deck="kitten kitten").draw(0)
    assert table.refusal(1, "play", cards=["favor"], target=0).reason == "bad_choice"
    assert table.lay(1, "favor", target=2).waiting_on == [2]
    assert table.refusal(0, "nope").reason == "not_playing"


def test_the_table_waits_for_a_seat_whether_or_not_it_holds_a_nope():
    table = position(hands=["skip nope", "tabby", "nope"]).lay(0, "skip")
    assert table.waiting_on == [1, 2]
    assert table.you(1)["options"] == [{"type": "pass"}]
    assert table.you(2)["options"] == [{"type": "pass"}, {"type": "nope"}]


def test_a_seat_cannot_nope_the_card_that_it_just_laid():
    table = position(hands=["skip nope", "nope nope"]).lay(0, "skip")
    assert table.refusal(0, "nope").reason == "not_asked"
    assert table.nope(1).refusal(1, "nope").reason == "not_asked"


def test_a_seat_with_no_cards_is_not_asked():
    assert position(hands=["skip", "", "tabby"]).lay(0, "skip").waiting_on == [2]


@pytest.mark.parametrize(
    ("seats", "nopes", "phase"),
    [(5, 4, "window"), (5, 5, "turn"), (6, 9, "window"), (6, 10, "turn")],
)
def test_no_one_is_asked_while_every_nope_is_discarded(seats, nopes, phase):
    table = position("party", hands=["skip"] * seats, discard="nope " * nopes)
    assert table.lay(0, "skip").phase == phase


def test_if_no_one_is_asked_the_play_resolves_at_once():
    table = position(hands=["skip", "nope"]).order(1, dodge="pass").lay(0, "skip")
    assert (table.phase, table.turn) == ("turn", 1)


def test_a_seat_that_was_not_asked_may_nope_but_not_pass():
    table = position(hands=["skip", "tabby", "nope"]).order(2, other="pass").lay(0, "skip")
    assert table.refusal(2, "pass").reason == "not_asked"
    assert table.nope(2).pending.nopes == [2]


def test_a_seat_that_passed_cannot_nope_until_the_next_window():
    table = position(hands=["skip", "nope", "nope"]).lay(0, "skip").passes(1)
    assert str(table.refusal(1, "nope")) == "You have already passed."
    assert table.nope(2).waiting_on == [1]


def test_a_pass_that_leaves_the_window_open_keeps_the_prompt():
    table = position(hands=["skip", "tabby", "tabby"]).lay(0, "skip")
    assert [table.prompt, table.passes(2).prompt, table.passes(1).prompt] == [2, 2, 3]


def situations(set_out):
    """Each seat's situation, found by the one order that gets it asked."""
    found = {}
    for situation in SITUATIONS:
        hand = "attack targeted_attack skip reverse shuffle favor nope tabby tabby tabby"
        table = position("advanced", hands=[hand] * 4, imploding=True)
        seat, type, fields = set_out(table)
        for each in range(4):
            table.order(each, **dict.fromkeys(SITUATIONS, "pass") | {situation: "ask"})
        if table.move(seat, type, **fields).phase == "window":
            found |= dict.fromkeys(table.waiting_on, situation)
    return " ".join(found.get(seat, "-") for seat in range(4))


@pytest.mark.parametrize(
    ("cards", "choices", "expected"),
    [
        ("attack", {}, "- attack other other"),
        ("targeted_attack", {"target": 2}, "- other attack other"),
        ("skip", {}, "- dodge other other"),
        ("reverse", {}, "- other other dodge"),
        ("favor", {"target": 2}, "- other theft other"),
        ("tabby tabby", {"target": 3}, "- other other theft"),
        ("tabby tabby tabby", {"target": 1, "card": "nope"}, "- theft other other"),
        ("shuffle", {}, "- other other other"),
    ],
)
def test_a_play_puts_each_seat_in_one_situation(cards, choices, expected):
    assert situations(lambda table: (0, "play", {"cards": cards.split(), **choices})) == expected


def test_a_skip_that_keeps_the_turn_is_no_dodge():
    def set_out(table):
        table.play(0, "attack")
        return 1, "play", {"cards": ["skip"]}

    assert situations(set_out) == "other - other other"


@pytest.mark.parametrize(
    ("nopes", "expected"), [([2], "noped other - other"), ([2, 3], "other attack other -")]
)
def test_a_cancelled_play_concerns_only_its_player_until_it_stands_again(nopes, expected):
    def set_out(table):
        table.lay(0, "attack")
        for seat in nopes[:-1]:
            table.nope(seat)
        return nopes[-1], "nope", {}

    assert situations(set_out) == expected


def test_by_default_correspondence_passes_on_other_and_live_always_asks():
    live = dict.fromkeys(SITUATIONS, "ask") | {"favor": "ask", "draws": 0}
    assert default_orders("live") == live
    assert default_orders("correspondence") == live | {"other": "pass"}


@pytest.mark.parametrize(
    ("order", "hand", "turn"),
    [
        ("nope", "nope defuse", 0),
        ("nope", "tabby", 1),
        ("guard", "nope", 0),
        ("guard", "nope defuse", 1),
        ("guard", "tabby", 1),
    ],
)
def test_an_order_plays_a_nope_if_held_and_guard_only_without_a_defuse(order, hand, turn):
    table = position(hands=["attack", hand]).order(1, attack=order).lay(0, "attack")
    assert (table.phase, table.turn) == ("turn", turn)


def test_orders_fire_in_the_direction_of_play_before_anyone_is_asked():
    table = position(hands=["reverse tabby", "nope", "nope", "shuffle", "tabby"], imploding=True)
    table.play(0, "reverse").draw(4).order(1, other="nope").order(2, other="nope")
    assert table.lay(3, "shuffle").pending.nopes == [2, 1]


def test_orders_are_read_only_when_a_window_opens():
    table = position(hands=["attack", "nope"]).lay(0, "attack").order(1, attack="nope")
    assert (table.waiting_on, table.hand(1)) == ([1], "nope")


def test_the_cheapest_order_gives_cards_away_cheapest_first():
    cheapest_first = "siamese tuxedo tabby tabby calico calico wild favor shuffle see_the_future"
    cheapest_first += " reverse skip nope attack targeted_attack defuse"
    table = position(hands=["favor " * 16, cheapest_first], imploding=True)
    table.order(1, favor="cheapest")
    given = [table.play(0, "favor", target=1).last("gave")["card"] for _ in range(16)]
    assert given == cheapest_first.split()


def test_the_draws_order_draws_as_each_turn_begins_and_counts_down():
    table = position(hands=["", ""]).order(1, draws=2).draw(0)
    assert (table.turn, table.hand(1), table.orders[1]["draws"]) == (0, "calico", 1)
    assert table.draw(0, 0).waiting_on == [1]


def test_the_draws_order_does_not_act_on_a_turn_that_has_begun():
    table = position(hands=["", ""]).order(0, draws=1)
    assert (table.turn, table.hand(0)) == (0, "")


def test_any_bomb_drawn_ends_every_draws_order():
    table = position(hands=["defuse", "", ""], deck="kitten tabby")
    table.order(1, draws=3).order(2, draws=5).draw(0)
    assert [orders["draws"] for orders in table.orders] == [0, 0, 0]


@pytest.mark.parametrize("noped", [False, True])
@pytest.mark.parametrize(
    ("cards", "choices"),
    [
        ("attack", {}),
        ("favor", {"target": 1}),
        ("tabby tabby", {"target": 1}),
        ("tabby tabby tabby", {"target": 1, "card": "skip"}),
    ],
)
def test_an_attack_or_theft_that_takes_effect_ends_its_targets_draws_order(cards, choices, noped):
    table = position("modern", hands=[cards, "nope", ""]).order(1, draws=3).order(2, draws=3)
    table.lay(0, cards, **choices).move(1, "nope" if noped else "pass")
    assert [orders["draws"] for orders in table.orders] == [0, 3 if noped else 0, 3]
