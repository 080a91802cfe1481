"""Seeded random matches, played over REST from the lobby to a record that verifies."""

import random

import pytest

from games.engine import record
from games.engine.orders import CHOICES
from games.engine.rules import OPTIONS, PRESETS
from tests.fixtures.matches import Table, random_move


@pytest.mark.parametrize("seed", range(4))
def test_moves_orders_timeouts_and_resignations_make_a_record_that_verifies(clock, seed):
    rng = random.Random(seed)
    rules = {name: rng.choice(values) for name, values in OPTIONS.items()}
    table = Table(
        rng.randint(2, 4),
        rules=rules | {"preset": [*PRESETS][seed]},
        pace=rng.choice(["live", "correspondence"]),
        first=None,
    )
    commitment = table.view()["commitment"]
    while (game := table.game).status == "playing":
        luck, anyone = rng.random(), rng.randrange(len(table.players))
        if luck < 0.1:
            name = rng.choice([*CHOICES])
            table.call(anyone, "PUT", "/orders", {name: rng.choice(CHOICES[name])})
        elif luck < 0.11:
            table.call(anyone, "POST", "/resign")
        elif luck < 0.2 or game.awaited_bots:
            clock.advance(days=2)
        else:
            seat = rng.choice(game.awaited)
            table.move(seat, **random_move(table.view(seat)["you"]["options"], rng))

    record.verify(table.call(0, "GET", "/record"), commitment)
    versions = [event["version"] for event in table.events()]
    assert sorted({*versions}) == [*range(1, table.view()["version"] + 1)]


def test_people_and_bots_finish_a_match(db):
    table = Table(2, bots=["easy", "normal"]).play_out()
    match = table.view()
    assert [seat["bot"] for seat in match["seats"]] == [None, "easy", "normal", None]
    assert sorted(seat["place"] for seat in match["seats"]) == [1, 2, 3, 4]
    assert (match["table"]["phase"], match["table"]["deadline"]) == ("over", None)
    record.verify(table.call(1, "GET", "/record"))
