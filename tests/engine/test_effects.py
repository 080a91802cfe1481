import pytest

from games.engine.events import cut
from tests.engine.position import DECK, position

FIVE_CATS = "calico siamese sphynx tabby tuxedo"


def test_the_cards_are_discarded_at_once_and_the_effect_follows_the_window():
    table = position(hands=["attack", "tabby"]).lay(0, "attack")
    assert (table.discard, table.owing) == (["attack"], (0, 1))
    assert (table.passes(1).owing, table.attacked) == ((1, 2), True)


def test_an_attack_passes_over_exploded_seats():
    table = position(hands=["attack", "", ""], deck="tabby kitten calico kitten")
    assert table.draw(0, 1, 2).play(0, "attack").owing == (2, 2)


def test_under_replace_an_attack_ends_all_the_players_turns_and_passes_two():
    table = position(hands=["attack", "attack", ""])
    assert table.play(0, "attack").play(1, "attack").owing == (2, 2)


def test_under_stack_an_attack_on_the_first_forced_turn_passes_four_and_then_six():
    table = position("modern", hands=["attack", "attack", "attack"])
    assert table.play(0, "attack").play(1, "attack").owing == (2, 4)
    assert table.play(2, "attack").owing == (0, 6)


def test_under_stack_an_attack_on_the_last_forced_turn_passes_three():
    table = position("modern", hands=["attack", "attack", ""])
    assert table.play(0, "attack").draw(1).play(1, "attack").owing == (2, 3)


def test_an_attack_that_has_been_served_does_not_stack():
    table = position("modern", hands=["attack", "attack"])
    assert table.play(0, "attack").draw(1, 1, 0).play(1, "attack").owing == (0, 2)


def test_play_goes_on_from_the_target_of_a_targeted_attack():
    table = position(hands=["targeted_attack", "", "", ""], imploding=True)
    assert table.refusal(0, "play", cards=["targeted_attack"], target=0).reason == "bad_choice"
    assert table.play(0, "targeted_attack", target=2).owing == (2, 2)
    assert table.draw(2, 2).owing == (3, 1)


def test_a_targeted_attack_stacks_like_an_attack():
    table = position("modern", hands=["attack", "targeted_attack", ""], imploding=True)
    assert table.play(0, "attack").play(1, "targeted_attack", target=0).owing == (0, 4)


def test_a_targeted_attack_on_a_seat_that_has_gone_does_nothing():
    table = position(hands=["targeted_attack", "tabby", "tabby"], imploding=True)
    table.lay(0, "targeted_attack", target=2).resign(2).all_pass()
    assert (table.owing, table.phase) == ((0, 1), "turn")


def test_a_skip_pays_one_turn():
    table = position(hands=["attack", "skip skip"]).play(0, "attack")
    assert table.play(1, "skip").owing == (1, 1)
    assert (table.play(1, "skip").owing, table.deck) == ((0, 1), DECK.split())


def test_a_reverse_flips_the_direction_and_pays_one_turn():
    table = position(hands=["attack", "reverse", ""], imploding=True).play(0, "attack")
    assert (table.play(1, "reverse").owing, table.direction) == ((1, 1), -1)
    assert table.draw(1, 0).turn == 2


def test_a_shuffle_reorders_the_draw_pile():
    deck = position(hands=["shuffle", ""]).play(0, "shuffle").deck
    assert deck != DECK.split()
    assert sorted(deck) == sorted(DECK.split())


@pytest.mark.parametrize("deck", [DECK, "tabby kitten"])
def test_see_the_future_shows_the_player_alone_up_to_three_cards(deck):
    table = position(hands=["see_the_future", ""], deck=deck).play(0, "see_the_future")
    seen = [cut(table.last("peeked"), viewer)["cards"] for viewer in (0, 1, None)]
    assert seen == [deck.split()[:3], None, None]


def test_the_target_of_a_favor_chooses_the_card():
    table = position(hands=["favor", "defuse tabby"]).play(0, "favor", target=1)
    assert (table.phase, table.waiting_on, table.public["pending"]["target"]) == ("give", [1], 1)
    assert table.refusal(1, "give", card="skip").reason == "bad_choice"
    assert (table.give(1, "defuse").hands, table.waiting_on) == ([["defuse"], ["tabby"]], [0])


def test_a_pair_takes_a_random_card():
    tables = [position(hands=["tabby tabby", "defuse skip"], seed=seed) for seed in range(10)]
    after = {table.play(0, "tabby tabby", target=1).hand(0) for table in tables}
    assert after == {"defuse", "skip"}


def test_only_the_two_seats_learn_what_a_favor_or_a_pair_moved():
    table = position(hands=["favor tabby tabby", "skip skip", ""])
    table.play(0, "favor", target=1).give(1, "skip").play(0, "tabby tabby", target=1)
    for kind in ("gave", "stole"):
        seen = [cut(table.last(kind), viewer)["card"] for viewer in (0, 1, 2, None)]
        assert seen == ["skip", "skip", None, None]


@pytest.mark.parametrize(("named", "taken"), [("defuse", "defuse"), ("skip", "")])
def test_a_triple_takes_one_named_card_and_a_missed_triple_takes_nothing(named, taken):
    table = position("advanced", hands=["nope nope nope", "defuse defuse"])
    table.play(0, "nope nope nope", target=1, card=named)
    assert (table.hand(0), len(table.hands[1])) == (taken, 1 if taken else 2)
    assert cut(table.last("demanded"), None)["hit"] is bool(taken)


@pytest.mark.parametrize("named", ["kitten", "imploding_kitten", "reverse"])
def test_a_triple_names_neither_a_bomb_nor_a_card_of_another_deck(named):
    table = position("advanced", hands=["tabby tabby tabby", "skip"])
    assert (
        table.refusal(0, "play", cards=["tabby"] * 3, target=1, card=named).reason == "bad_choice"
    )


def test_a_five_takes_a_card_that_was_discarded_before_it_was_laid():
    table = position("modern", hands=[FIVE_CATS, ""], discard="defuse skip defuse")
    assert table.refusal(0, "play", cards=FIVE_CATS.split(), card="tabby").reason == "bad_choice"
    table.play(0, FIVE_CATS, card="defuse")
    assert (table.hand(0), table.discard) == ("defuse", ["skip", "defuse", *FIVE_CATS.split()])


def test_a_five_needs_something_to_take():
    table = position("modern", hands=[FIVE_CATS, ""])
    assert table.you(0)["options"] == [{"type": "draw"}]


@pytest.mark.parametrize(
    ("rule", "cards", "legal"),
    [
        ("off", FIVE_CATS, False),
        ("cats", "calico siamese sphynx tabby wild", True),
        ("cats", "calico siamese sphynx tabby skip", False),
        ("cats", "calico siamese sphynx wild wild", False),
        ("any", "defuse nope skip tabby wild", True),
    ],
)
def test_a_five_is_five_different_allowed_cards_and_a_wild_is_one_kind(rule, cards, legal):
    hand = f"{FIVE_CATS} defuse nope skip wild wild"
    table = position(hands=[hand, ""], discard="favor", fives=rule, imploding=True)
    if legal:
        assert "favor" in table.play(0, cards, card="favor").hands[0]
    else:
        assert table.refusal(0, "play", cards=cards.split(), card="favor").reason == "not_a_play"


@pytest.mark.parametrize(
    ("pairs", "triples", "offered"),
    [
        ("cats", "off", {"tabby tabby"}),
        ("cats", "cats", {"tabby tabby", "tabby tabby tabby"}),
        ("any", "off", {"tabby tabby", "defuse defuse", "nope nope"}),
        ("cats", "any", {"tabby tabby", "tabby tabby tabby", "nope nope nope"}),
    ],
)
def test_cats_allows_only_cats_in_a_combo_and_any_allows_every_card(pairs, triples, offered):
    hand = "tabby tabby tabby defuse defuse nope nope nope"
    assert position(hands=[hand, "skip"], pairs=pairs, triples=triples).plays(0) == offered


def test_a_wild_stands_for_any_cat_and_matches_another_wild_but_nothing_else():
    table = position("advanced", hands=["calico defuse tabby wild wild", "skip"], imploding=True)
    pairs = {"calico wild", "tabby wild", "wild wild"}
    assert table.plays(0) == pairs | {"calico wild wild", "tabby wild wild"}


def test_a_theft_needs_a_target_that_holds_a_card():
    table = position(hands=["favor tabby tabby", "", "skip"])
    assert [each["choose"] for each in table.you(0)["options"][1:]] == [{"target": [2]}] * 2
    assert position(hands=["favor tabby tabby", ""]).plays(0) == set()


def test_a_theft_does_nothing_if_its_target_has_gone():
    table = position(hands=["tabby tabby", "skip", "skip"]).lay(0, "tabby tabby", target=1)
    assert (table.resign(1).all_pass().hand(0), table.waiting_on) == ("", [0])


@pytest.mark.parametrize("card", ["tabby", "wild", "defuse", "nope"])
def test_a_lone_cat_defuse_or_nope_is_not_a_play(card):
    table = position("advanced", hands=[card, "skip"], imploding=True)
    assert str(table.refusal(0, "play", cards=[card])) == f"A lone {card} is not a play."
