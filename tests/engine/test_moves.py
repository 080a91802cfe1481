"""Clocks, resignations and moves that make no sense."""

import pytest

from games.engine.events import cut
from tests.engine.position import position


def test_a_turn_that_times_out_draws_one_card():
    table = position(hands=["attack", ""]).play(0, "attack").time_out()
    assert (table.hand(1), table.owing) == ("tabby", (1, 1))


def test_a_burial_that_times_out_goes_to_a_random_position_which_the_seat_is_told():
    places = set()
    for seed in range(20):
        table = position(hands=["defuse", ""], deck="kitten tabby tabby", seed=seed)
        place = table.draw(0).time_out().deck.index("kitten")
        assert cut(table.last("buried"), 0)["position"] == place
        assert table.knows(0) == {place: "kitten"}
        places.add(place)
    assert places == {0, 1, 2}


def test_a_favor_that_times_out_gives_the_cheapest_card():
    table = position(hands=["favor", "attack defuse skip"]).play(0, "favor", target=1)
    assert table.time_out().hand(0) == "skip"


def test_a_window_that_times_out_passes_for_all_who_had_not():
    table = position(hands=["skip", "nope", "nope", "nope"]).lay(0, "skip").passes(2).time_out()
    assert [event["seat"] for event in table.log if event["type"] == "timed_out"] == [1, 3]
    assert (table.phase, table.turn) == ("turn", 1)


def test_a_finished_match_neither_times_out_nor_can_be_resigned():
    table = position(hands=["", ""]).resign(1)
    before = table.copy()
    assert table.time_out().resign(0).table == before


def test_a_resigned_seat_is_placed_and_discards_as_if_it_had_exploded_but_the_bombs_stay():
    table = position(hands=["", "skip defuse", ""]).resign(1)
    assert (table.places, table.discard) == ([None, 3, None], ["defuse", "skip"])
    assert table.public["bombs"] == 2


def test_a_resignation_that_leaves_the_question_standing_keeps_the_prompt():
    table = position(hands=["favor", "skip", "", "", ""])
    assert (table.resign(4).prompt, table.waiting_on) == (1, [0])
    prompt = table.play(0, "favor", target=1).prompt
    assert (table.resign(3).prompt, table.waiting_on) == (prompt, [1])


def test_resigning_on_turn_takes_the_pending_play_and_the_turns_owed_along():
    table = position(hands=["attack", "attack", "tabby"]).play(0, "attack").lay(1, "attack")
    assert (table.resign(1).owing, table.phase, table.pending) == ((2, 1), "turn", None)


def test_resigning_while_waiting_for_a_favor_frees_its_target():
    table = position(hands=["favor", "", "skip"]).play(0, "favor", target=2).resign(0)
    assert (table.phase, table.waiting_on, table.hand(2)) == ("turn", [1], "skip")


@pytest.mark.parametrize("bomb", ["kitten", "imploding_kitten"])
def test_a_bomb_that_was_being_buried_leaves_with_the_seat(bomb):
    table = position(hands=["defuse", "", ""], deck=f"{bomb} kitten", imploding=True)
    public = table.draw(0).resign(0).public
    assert (table.deck, public["burying"], public["face_up_in_deck"]) == (["kitten"], None, False)


def test_another_seats_window_opens_afresh_and_the_resigned_seats_nope_still_counts():
    table = position(hands=["skip tabby", "nope", "tabby"]).lay(0, "skip").nope(1).passes(2)
    prompt = table.prompt
    assert (table.resign(1).waiting_on, table.prompt) == ([0, 2], prompt + 1)
    assert table.all_pass().turn == 0


def test_an_attack_lands_on_the_next_seat_if_its_victim_resigns_in_the_window():
    table = position(hands=["attack", "tabby", "tabby"]).lay(0, "attack")
    assert table.resign(1).all_pass().owing == (2, 2)


def test_a_favor_that_was_waiting_for_the_resigned_seat_comes_to_nothing():
    table = position(hands=["favor", "skip", ""]).play(0, "favor", target=1).resign(1)
    assert (table.phase, table.waiting_on, table.hand(0)) == ("turn", [0], "")


def test_resigning_changes_nothing_for_a_seat_that_is_out():
    table = position(hands=["", "", ""]).resign(1)
    before, told = table.copy(), len(table.log)
    assert (table.resign(1).table, len(table.log)) == (before, told)


def test_the_order_of_cards_is_free_and_null_fields_are_ignored():
    table = position(hands=["tabby wild", "skip"], imploding=True)
    assert table.play(0, "wild tabby", target=1, card=None).hand(0) == "skip"


@pytest.mark.parametrize(
    ("type", "fields", "words"),
    [
        ("dance", {}, "`type` is one of"),
        (None, {}, "`type` is one of"),
        ("draw", {"target": 1}, "takes no `target`"),
        ("play", {}, "in `cards`"),
        ("play", {"cards": 5}, "list of card ids"),
        ("play", {"cards": "skip"}, "list of card ids"),
        ("play", {"cards": [["skip"], 1]}, "list of card ids"),
        ("play", {"cards": ["attack"]}, "lacks: attack"),
        ("play", {"cards": ["skip"], "target": 1}, "takes no `target`"),
        ("play", {"cards": ["favor"]}, "needs a `target` from: 1"),
        ("play", {"cards": ["favor"], "target": True}, "needs a `target`"),
        ("play", {"cards": ["favor"], "target": 1.0}, "needs a `target`"),
        ("play", {"cards": ["favor"], "choose": {"target": [1]}}, "Pick one value"),
        ("play", {"cards": ["calico", "tabby"], "target": 1}, "must match"),
        ("play", {"cards": ["skip", "skip"], "target": 1}, "only cats"),
        ("play", {"cards": ["tabby"] * 3, "target": 1, "card": "skip"}, "no triples"),
    ],
)
def test_a_refusal_names_its_cause(type, fields, words):
    table = position(hands=["calico favor skip skip tabby tabby tabby", "skip"])
    assert words in str(table.refusal(0, type, **fields))
