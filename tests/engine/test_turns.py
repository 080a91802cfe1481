import pytest

from games.engine.events import cut
from tests.engine.position import position


def test_a_seat_plays_any_number_of_cards_and_then_draws_one():
    table = position(hands=["see_the_future see_the_future", ""])
    assert table.play(0, "see_the_future").play(0, "see_the_future").turn == 0
    assert (table.draw(0).hand(0), table.owing) == ("tabby", (1, 1))


def test_only_the_seat_on_turn_may_draw_or_play():
    table = position(hands=["", "skip"])
    assert table.refusal(1, "draw").reason == "not_asked"
    assert table.refusal(1, "play", cards=["skip"]).reason == "not_asked"


def test_a_kitten_spends_a_defuse_by_itself_and_is_shown_to_all():
    table = position(hands=["defuse defuse", ""], deck="kitten tabby").draw(0)
    assert (table.phase, table.hand(0), table.discard) == ("bury", "defuse", ["defuse"])
    assert table.defused == [1, 0]
    assert cut(table.last("drew_bomb"), None)["card"] == "kitten"


def test_burying_is_secret_and_pays_one_turn():
    table = position(hands=["attack", "defuse"], deck="kitten tabby calico")
    table.play(0, "attack").draw(1).bury(1, 1)
    assert (table.deck, table.owing) == (["tabby", "kitten", "calico"], (1, 1))
    assert [cut(table.last("buried"), seat)["position"] for seat in (0, 1, None)] == [None, 1, None]


def test_a_bomb_can_be_buried_in_an_empty_pile():
    table = position(hands=["defuse", ""], deck="kitten").draw(0)
    assert table.you(0)["options"] == [{"type": "bury", "choose": {"position": [0]}}]
    assert table.bury(0, 0).deck == ["kitten"]


def test_a_bomb_can_be_buried_at_the_very_bottom_and_no_lower():
    table = position(hands=["defuse", ""], deck="kitten tabby calico").draw(0)
    for place in (3, -1):
        assert "0 to 2" in str(table.refusal(0, "bury", position=place))
    assert table.bury(0, 2).deck == ["tabby", "calico", "kitten"]


def test_a_bomb_can_be_buried_again_after_it_is_drawn_again():
    table = position(hands=["defuse", "defuse"], deck="kitten tabby")
    table.draw(0).bury(0, 0).draw(1).bury(1, 1)
    assert (table.deck, table.defused) == (["tabby", "kitten"], [1, 1])


def test_an_exploded_hand_is_discarded_sorted_and_its_bomb_leaves_the_game():
    table = position(hands=["skip attack", "", ""], deck="tabby calico calico kitten kitten")
    table.draw(0, 1, 2, 0)
    assert (table.discard, table.deck) == (["attack", "skip", "tabby"], ["kitten"])
    assert (table.hand(0), table.living) == ("", [1, 2])


def test_exploding_on_the_first_of_two_forced_turns_leaves_the_next_seat_owing_one():
    table = position(hands=["attack", "", ""], deck="kitten kitten").play(0, "attack").draw(1)
    assert (table.owing, table.attacked) == ((2, 1), False)


def test_places_follow_the_order_of_leaving_and_the_last_seat_wins():
    table = position(hands=["", "", "", ""], deck="tabby kitten kitten kitten")
    table.draw(0, 1).resign(0).draw(2)
    assert (table.places, table.phase, table.waiting_on) == ([3, 4, 2, 1], "over", [])
    assert table.last("won")["seat"] == 3
    assert str(table.refusal(3, "draw")) == "The match is over."


def imploding(*hands, deck="imploding_kitten tabby kitten"):
    return position(hands=hands, deck=deck, imploding=True)


@pytest.mark.parametrize("hand", ["", "defuse"])
def test_the_imploding_kitten_is_first_buried_face_up_at_no_cost(hand):
    table = imploding(hand, "")
    assert not table.public["face_up_on_top"]
    table.draw(0).bury(0, 1)
    assert (table.hand(0), table.defused, table.public["face_up_on_top"]) == (hand, [0, 0], False)
    assert table.draw(1).public["face_up_on_top"]


def test_the_face_up_imploding_kitten_cannot_be_defused():
    table = imploding("", "defuse", "").draw(0).bury(0, 0).draw(1)
    assert (table.living, table.defused) == ([0, 2], [0, 0, 0])
    assert not table.public["face_up_in_deck"]


def test_the_imploding_kitten_stays_face_up_through_a_shuffle():
    table = imploding("", "defuse shuffle", deck="imploding_kitten").draw(0).bury(0, 0)
    assert table.play(1, "shuffle").public["face_up_on_top"]
    assert table.draw(1).places == [1, 2]


def test_an_empty_draw_pile_is_made_anew_from_the_discard_pile():
    table = position(hands=["", ""], deck="", discard="skip attack tabby").draw(0)
    assert sorted(table.hands[0] + table.deck) == ["attack", "skip", "tabby"]
    assert (len(table.deck), table.discard) == (2, [])
