import random
import subprocess
import sys

import pytest

from games.bots import roster
from games.bots.arena import series
from games.bots.offline import glance
from games.engine.cards import CARDS
from games.engine.events import KINDS, cut
from games.engine.moves import make_move
from games.engine.redraw import redraw
from games.engine.rules import PRESETS
from tests.bots.watching import watch


def choice(level, table, log, seat):
    random.seed(len(log))
    return roster.choose(level, glance(table, seat), [cut(event, seat) for event in log])


@pytest.mark.parametrize("level", roster.BOTS)
def test_every_move_is_legal_under_any_rules_and_orders(level):
    phases = set()
    for number in range(12):
        for table, log in watch(number):
            for seat in table.waiting_on[:1]:
                make_move(table.copy(), seat, choice(level, table, log, seat))
                phases.add(table.phase)
    assert phases == {"turn", "window", "give", "bury"}


def another_past(log, seat, rng):
    """The same events, with other cards and positions wherever the seat did not see them."""
    for event in log:
        kind = KINDS[event["type"]]
        if kind.secret and seat not in [event[field] for field in kind.seen_by]:
            others = {"card": rng.choice(CARDS), "cards": rng.sample(CARDS, 3), "position": 0}
            event = event | {kind.secret: others[kind.secret]}
        yield event


@pytest.mark.parametrize("level", roster.LEVELS)
def test_a_choice_is_the_same_when_everything_hidden_is_redrawn(level):
    rng, redrawn = random.Random(1), 0
    for number in range(20, 24):
        for table, log in watch(number):
            for seat in table.waiting_on[:1]:
                other, past = redraw(table, seat, rng), [*another_past(log, seat, rng)]
                assert choice(level, other, past, seat) == choice(level, table, log, seat)
                redrawn += other.deck != table.deck and past != log
    assert redrawn > 100


@pytest.mark.parametrize(
    ("better", "worse"), [("hard", "normal"), ("normal", "easy"), ("easy", "random")]
)
def test_each_level_beats_the_one_below(better, worse):
    score = series.run(series.Series([better, worse], PRESETS["modern"], 120, "ladder"), 1, int)
    assert score.wins[0] >= 0.65 * 120
    assert score.errors == [0, 0]


def test_the_roster_does_not_load_numpy():
    check = "import sys, games.bots.roster; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
