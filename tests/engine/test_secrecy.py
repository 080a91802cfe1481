"""Redraw every card that a viewer cannot know, and nothing that it is shown may change."""

from collections import Counter
from random import Random

from games.engine.cards import BOMBS
from games.engine.events import cut
from games.engine.legality import IllegalMove
from games.engine.moves import make_move, time_out
from games.engine.narration import narrate
from games.engine.options import options
from games.engine.redraw import redraw
from games.engine.view import own_seat, public_seat, public_table
from tests.engine.position import position
from tests.engine.random_play import RandomMatch, any_move, pick


def document(table, viewer):
    seats = [public_seat(table, seat) for seat in range(len(table.hands))]
    you = None if viewer is None else own_seat(table, viewer)
    return table.prompt, public_table(table), seats, you


def told(events, viewer):
    seen = [cut(event, viewer) for event in events]
    return [(event, narrate(event, "ABCDEFGH", "kittens")) for event in seen]


def refusal(table, seat, move):
    try:
        make_move(table.copy(), seat, move)
    except IllegalMove as refused:
        return refused.reason, str(refused)
    return None


def redrawn(matches, rng, **kind):
    for number in range(matches):
        match = RandomMatch(number, **kind)
        for table in match:
            viewer = rng.choice([None, *match.seats])
            yield table, redraw(table, viewer, rng), viewer


def test_a_viewers_document_and_refusals_stay_the_same():
    rng, steps = Random(0), Counter()
    for table, other, viewer in redrawn(30, rng):
        steps[other.deck != table.deck and other.hands != table.hands] += 1
        assert document(other, viewer) == document(table, viewer)
        if viewer is not None:
            move = any_move(table, viewer, rng)
            assert refusal(other, viewer, move) == refusal(table, viewer, move)
    assert steps[True] > 5 * steps[False]


def shows(events, viewer):
    """Whether the rules show this viewer a card or position that was hidden. Apart from `cut`."""
    return any(
        event["type"] in ("drew_bomb", "exploded", "demanded")
        or (event["type"] in ("drew", "peeked", "buried") and viewer == event["seat"])
        or (event["type"] in ("gave", "stole") and viewer in (event["seat"], event["target"]))
        for event in events
    )


def test_a_viewers_events_and_their_words_stay_the_same():
    rng, compared = Random(0), set()
    for table, other, viewer in redrawn(40, rng, plain_orders=True):
        if table.phase == "over":
            continue
        real, seat = table.copy(), table.waiting_on[0]
        move = pick(rng.choice(options(table, seat)), rng)
        if rng.random() < 0.3 or refusal(other, seat, move):
            events, others = time_out(real), time_out(other)
        else:
            events, others = make_move(real, seat, move), make_move(other, seat, move)
        if not shows(events + others, viewer):
            assert told(events, viewer) == told(others, viewer)
            # A face-up card may come to the top of one pile only.
            if not real.face_up:
                assert document(real, viewer) == document(other, viewer)
            compared |= {event["type"] for event in events}
    assert compared >= {"drew", "peeked", "buried", "gave", "stole", "shuffled", "played"}


def test_a_dealt_hand_is_shown_to_its_seat_alone():
    table = RandomMatch(1, plain_orders=True).table
    for viewer in (None, 0, 1):
        seen = [cut(event, viewer) for event in table.events if event["type"] == "dealt"]
        assert [event["cards"] for event in seen] == [
            hand if seat == viewer else None for seat, hand in enumerate(table.hands)
        ]


def test_under_the_default_orders_who_holds_a_nope_never_changes_who_is_waited_on():
    rng, windows = Random(0), 0
    for number in range(30):
        for table in RandomMatch(number, plain_orders=True):
            for seat in table.waiting_on:
                option = options(table, seat)[-1]
                if option["type"] in ("play", "nope"):
                    real, other, move = table.copy(), redraw(table, seat, rng), pick(option, rng)
                    make_move(real, seat, move)
                    make_move(other, seat, move)
                    assert (real.phase, real.waiting_on) == (other.phase, other.waiting_on)
                    windows += real.phase == "window"
    assert windows > 500


def test_a_redraw_keeps_the_cards_and_owes_nothing_to_where_they_lay():
    for table, other, viewer in redrawn(8, Random(0)):
        assert sorted(sum(other.hands, other.deck)) == sorted(sum(table.hands, table.deck))
        assert all(BOMBS.isdisjoint(hand) for hand in other.hands)
        assert redraw(other, viewer, Random(1)) == redraw(table, viewer, Random(1))


def test_a_redraw_keeps_known_cards_in_place_and_a_hidden_face_up_card_off_the_top():
    table = position(hands=["", "skip"], deck="imploding_kitten tabby kitten", imploding=True)
    table.draw(0).bury(0, 2)
    places = [
        {redraw(table.table, seat, Random(n)).deck.index("imploding_kitten") for n in range(20)}
        for seat in (0, 1)
    ]
    assert places == [{2}, {1, 2}]
