"""What holds at every step of any match."""

import json
from collections import Counter
from random import Random

import pytest

from games.engine import state
from games.engine.cards import BOMBS, in_play
from games.engine.events import GAME_EVENTS, KINDS
from games.engine.legality import IllegalMove, tidy
from games.engine.moves import make_move
from games.engine.options import MOVE_TYPES, options
from tests.engine.random_play import RandomMatch, any_move, pick
from tests.fixtures.any_move import moves_of


def test_cards_are_conserved_and_the_match_ends_with_every_seat_placed():
    told = set()
    for number in range(150):
        match = RandomMatch(number)
        dealt = in_play(len(match.seats), match.rules.imploding)
        for step, table in enumerate(match):
            assert step < 2000
            held = [card for hand in table.hands for card in hand] + table.discard
            assert BOMBS.isdisjoint(held)
            cards = Counter([*held, *table.deck, *filter(None, [table.burying])])
            assert cards <= dealt
            gone = dealt - cards
            assert gone.keys() <= BOMBS
            # A seat takes at most one bomb with it, so one is left while two seats live.
            assert gone.total() <= len(match.seats) - len(table.living)
            assert all(options(table, seat) for seat in table.waiting_on)
            assert bool(table.waiting_on) == (table.phase != "over")
            assert all(table.deck[at] == card for each in table.known for at, card in each.items())
        assert sorted(table.places) == [seat + 1 for seat in match.seats]
        for event in (event for step in match.steps for event in step["events"]):
            assert event.keys() == {"type", *KINDS[event["type"]].fields}
            told.add(event["type"])
    assert GAME_EVENTS.keys() - told <= {"recycled", "fizzled"}


def test_every_offered_move_is_accepted():
    rng, kinds = Random(0), set()
    for number in range(25):
        for table in RandomMatch(number):
            for seat in table.living:
                for option in options(table, seat):
                    assert make_move(table.copy(), seat, pick(option, rng))
                    kinds.add(option["type"])
    assert kinds == {*MOVE_TYPES}


def test_no_other_move_is_accepted_and_a_refusal_changes_nothing():
    rng, verdicts = Random(0), Counter()
    for number in range(20):
        match = RandomMatch(number)
        for table in match:
            seat = rng.choice([*table.waiting_on * 5, *match.seats])
            offers = options(table, seat)
            for _ in range(4):
                move = any_move(table, seat, rng)
                if offers and rng.random() < 0.5:
                    field = rng.choice(["target", "card", "position", "cards"])
                    move = pick(rng.choice(offers), rng) | {field: move.get(field)}
                trial = table.copy()
                try:
                    accepted = bool(make_move(trial, seat, move))
                except IllegalMove:
                    accepted = False
                    assert trial == table
                assert accepted == any(offers_it(option, tidy(move)) for option in offers)
                verdicts[accepted] += 1
    assert min(verdicts[True], verdicts[False]) > 500


def offers_it(option, move):
    # Listing every five is slow, and only a move of five cards could be one.
    if "cards" in option.get("choose", {}) and len(move.get("cards", ())) != 5:
        return False
    return move in moves_of(option)


def test_a_stored_state_reloads_unchanged_and_plays_on_alike():
    for number in range(25):
        stored, kept = RandomMatch(number), RandomMatch(number)
        while (table := stored.table).phase != "over":
            saved, hands, orders = json.loads(
                json.dumps([state.dump(table), table.hands, table.orders])
            )
            stored.table = state.load(saved, table.rules, hands, orders)
            assert stored.table == kept.table
            stored.step()
            kept.step()
        assert stored.steps == kept.steps


def test_a_state_of_another_format_is_refused():
    table = RandomMatch(0).table
    with pytest.raises(ValueError, match="format 2"):
        state.load(state.dump(table) | {"format": 2}, table.rules, table.hands, table.orders)
