"""Redraw all that a viewer cannot know in a stored match, and every answer stays the same."""

from random import Random

import pytest

from games.engine.cards import CARDS
from games.engine.options import options
from games.engine.redraw import redraw
from games.matches.store import changes_a_match
from tests.fixtures.matches import Table, api, random_move


@changes_a_match
def swap(draft, table):
    draft.game.table = table


def answers(table, seat, probe):
    player, path = None if seat is None else table.players[seat], f"matches/{table.id}"
    said = [
        api(player, "GET", path),
        api(player, "GET", f"{path}/events?limit=1000"),
        api(player, "GET", f"{path}/record", expect=409),
        api(player, "GET", "public-matches?stage=playing"),
    ]
    if player:
        said += [
            api(player, "GET", "matches"),
            table.move(seat, expect=refused(table, seat), **probe),
        ]
    return said


def refused(table, seat):
    return 409 if seat in table.game.table.passed else 422


@pytest.mark.parametrize("preset", ["classic", "party"])
def test_answers_and_refusals_owe_nothing_to_hidden_cards(clock, preset):
    rng, differed = Random(preset), 0
    table = Table(3, rules={"preset": preset, "imploding": True}, pace="live", visibility="public")
    for _ in range(15):
        if (real := table.game.table).phase == "over":
            break
        viewer = rng.choice([0, 1, 2, None])
        probe = {"type": "play", "cards": rng.sample(CARDS, 4), "target": rng.randrange(3)}
        seen, other = answers(table, viewer, probe), redraw(real, viewer, rng)
        swap(table.id, other)
        assert answers(table, viewer, probe) == seen
        differed += table.game.table.hands != real.hands
        swap(table.id, real)
        seat = real.waiting_on[0]
        table.move(seat, **random_move(options(real, seat), rng))
    assert differed > 2
