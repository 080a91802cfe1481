from tests.engine.position import position


def peeked(hands, deck, **rules):
    hands = [f"see_the_future {hands[0]}", *hands[1:]]
    return position(hands=hands, deck=deck, **rules).play(0, "see_the_future")


def test_known_positions_move_up_with_each_draw():
    table = peeked(["", ""], "tabby skip kitten calico")
    assert (table.knows(0), table.knows(1)) == ({0: "tabby", 1: "skip", 2: "kitten"}, {})
    assert table.draw(0, 1).knows(0) == {0: "kitten"}


def test_known_positions_move_down_under_the_seats_own_burial():
    table = peeked(["defuse", ""], "kitten tabby skip calico").draw(0).bury(0, 1)
    assert table.knows(0) == {0: "tabby", 1: "kitten", 2: "skip"}


def test_another_seats_burial_clears_what_a_seat_knows():
    table = peeked(["", "defuse"], "tabby kitten skip calico").draw(0, 1)
    assert table.knows(0) == {0: "skip"}
    assert table.bury(1, 2).knows(0) == {}


def test_a_shuffle_clears_what_a_seat_knows():
    assert peeked(["shuffle", ""], "tabby kitten").play(0, "shuffle").knows(0) == {}


def test_risk_is_the_bombs_divided_by_the_cards():
    table = position(hands=["", ""], deck="tabby kitten skip imploding_kitten skip", imploding=True)
    assert table.you(0)["risk"] == 2 / 5


def test_risk_is_zero_on_an_empty_pile():
    assert position(hands=["defuse", ""], deck="kitten").draw(0).you(1)["risk"] == 0


def test_risk_is_zero_or_one_when_the_top_card_is_known():
    table = peeked(["", ""], "tabby kitten skip calico")
    assert [table.you(0)["risk"], table.draw(0).you(0)["risk"]] == [0, 1]


def test_risk_leaves_out_known_positions():
    table = position(hands=["defuse", "", ""], deck="kitten tabby skip kitten").draw(0).bury(0, 3)
    assert (table.you(0)["risk"], table.you(1)["risk"]) == (1 / 3, 2 / 4)


def test_risk_leaves_out_a_face_up_card_once_until_it_is_on_top():
    table = position(hands=["", ""], deck="imploding_kitten tabby skip kitten", imploding=True)
    table.draw(0).bury(0, 1)
    assert [table.you(seat)["risk"] for seat in (0, 1)] == [1 / 3, 1 / 3]
    assert table.draw(1).you(1)["risk"] == 1


def buried():
    table = position(hands=["defuse", "shuffle", ""], deck="kitten tabby skip kitten")
    return table.draw(0).bury(0, 3)


def test_buried_names_the_seat_and_counts_the_draws_since():
    assert buried().public["buried"] == {"seat": 0, "draws_since": 0}
    assert buried().draw(1, 2).public["buried"] == {"seat": 0, "draws_since": 2}


def test_a_shuffle_or_the_next_bomb_drawn_clears_buried():
    assert buried().play(1, "shuffle").public["buried"] is None
    assert buried().draw(1, 2, 0).public["buried"] is None
