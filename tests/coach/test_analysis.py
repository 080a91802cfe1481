import random
from collections import Counter
from itertools import pairwise

import pytest

from games.bots.hard.memory import Memory
from games.bots.offline import glance
from games.coach.analysis import weighing
from games.coach.analysis.imagining import Position, imagine
from games.coach.analysis.review import CAUSES, review
from games.engine.events import cut
from games.engine.redraw import redraw
from tests.bots.watching import watch
from tests.engine.position import position
from tests.engine.random_play import RandomMatch


def remembered(table, log, seat):
    own, public = (Memory(seat, len(table.hands), table.rules) for _ in range(2))
    own.read(cut(event, seat) for event in log)
    public.read(cut(event, None) for event in log)
    return Position(table.copy(), own, public)


def cards(table):
    return Counter(table.deck + [card for hand in table.hands for card in hand])


def view(table, seat):
    match = glance(table, seat)
    del match["you"]["orders"]
    return match


@pytest.mark.parametrize("number", range(6))
def test_an_imagined_table_fits_what_the_seat_knows_and_owes_nothing_to_the_rest(number):
    rng = random.Random(number)
    for table, log in watch(number):
        seat = rng.choice(table.living)
        real = remembered(table, log, seat)
        random.seed(len(log))
        imagined = imagine(real).table
        assert view(imagined, seat) == view(table, seat)
        assert cards(imagined) == cards(table)
        for known in imagined.known:
            assert all(imagined.deck[place] == card for place, card in known.items())

        random.seed(len(log))
        again = imagine(real._replace(table=redraw(table, seat, rng))).table
        assert (again.deck, again.hands, again.known) == (
            imagined.deck,
            imagined.hands,
            imagined.known,
        )


@pytest.fixture(autouse=True)
def _few_tables(monkeypatch):
    monkeypatch.setattr(weighing, "ROUNDS", ((12, 4), (3, 24)))


@pytest.mark.parametrize("number", range(4))
def test_the_swings_add_up_to_the_result(number):
    random.seed(number)
    record = RandomMatch(number).record()
    found = review(record, 1)
    points = found["points"]
    assert points[0]["version"] == record["deal"]["version"]
    assert points[-1]["chance"] == (record["seats"][1]["place"] == 1)
    own = {each["version"] for each in record["moves"] if each["seat"] == 1}
    for before, point in pairwise(points):
        assert 0 <= point["chance"] <= 1
        swing = sum(point[cause] for cause in CAUSES)
        assert point["chance"] - before["chance"] == pytest.approx(swing)
        assert point["choice"] <= 0
        assert point["choice"] == 0 or point["version"] in own
    assert len(found["mistakes"]) <= 3
    assert {each["version"] for each in found["mistakes"]} <= own


def test_drawing_a_bomb_that_the_seat_has_seen_is_a_mistake_and_dodging_it_is_not():
    hands = ["attack defuse nope see_the_future skip", "calico defuse siamese sphynx tabby"]
    played = position(hands=hands, deck="kitten tabby calico tuxedo")
    dealt = [{"type": "dealt", "seat": n, "cards": hand.split()} for n, hand in enumerate(hands)]
    played.draw(0).bury(0, 0).draw(1).bury(1, 0).play(0, "see_the_future")
    doomed = remembered(played.table, dealt + played.log, 0)
    draw, attack = {"type": "draw"}, {"type": "play", "cards": ["attack"]}
    blunder = weighing.Disagreement(doomed, played=draw, better=attack)
    escape = weighing.Disagreement(doomed, played=attack, better=draw)
    random.seed(0)
    weighing.weigh([blunder, escape])
    assert blunder.is_mistake
    assert blunder.cost > 0.5
    assert (escape.is_mistake, escape.cost) == (False, 0)
