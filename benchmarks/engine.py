"""Moves a second in random play, listing the options at each step.

uv run python benchmarks/engine.py [--games N]
"""

import argparse
import platform
import time
from random import Random

from games.engine.chance import Chance
from games.engine.deal import deal
from games.engine.moves import make_move
from games.engine.options import FIVE, options
from games.engine.orders import default_orders
from games.engine.rules import Rules, choose_rules

TABLES = (
    (choose_rules("classic"), 2),
    (choose_rules("classic"), 4),
    (choose_rules("advanced"), 4),
    (choose_rules("modern"), 5),
    (choose_rules("party", imploding=True), 8),
)


def play(rules: Rules, seats: int, rng: Random) -> int:
    """Deal and play one match, and count its moves."""
    table = deal(rules, Chance(rng.randbytes(32)), [default_orders()] * seats)
    moves = 0
    while table.waiting_on:
        seat = table.waiting_on[0]
        move = rng.choice(options(table, seat))
        for name, values in move.pop("choose", {}).items():
            move[name] = rng.sample(values, FIVE) if name == "cards" else rng.choice(values)
        make_move(table, seat, move)
        moves += 1
    return moves


def main() -> None:
    parser = argparse.ArgumentParser(description="Moves a second in random play.")
    parser.add_argument("--games", type=int, default=1000, help="matches for each row")
    games = parser.parse_args().games
    print(f"Python {platform.python_version()} on {platform.machine()}, CPU time, deals included")
    print(f"{'rules':<18}{'seats':>6}{'moves':>10}{'a second':>10}")
    for rules, seats in TABLES:
        rng, start = Random(0), time.process_time()
        moves = sum(play(rules, seats, rng) for _ in range(games))
        rate = moves / (time.process_time() - start)
        name = rules.preset + (", imploding" if rules.imploding else "")
        print(f"{name:<18}{seats:>6}{moves:>10,}{rate:>10,.0f}")


if __name__ == "__main__":
    main()
