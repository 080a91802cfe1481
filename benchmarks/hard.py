"""How long `hard` takes to decide, and how true its chance of winning is.

uv run python benchmarks/hard.py [--games N] [--against BOT]
"""

import argparse
import random
import time
from collections.abc import Iterator
from statistics import fmean

from games.bots.arena.entrants import load
from games.bots.hard import player
from games.bots.hard.memory import Memory
from games.bots.hard.sitting import Sitting
from games.bots.offline import QuickChance, glance
from games.bots.roster import Bot
from games.bots.training.sparring import random_table
from games.engine.deal import deal
from games.engine.events import cut
from games.engine.moves import make_move
from games.engine.orders import default_orders
from games.engine.rules import choose_rules

BANDS = 10
# The share of the moves after which seat 0's chance is noted.
SAMPLE = 0.1


def decision_times(matches: int) -> Iterator[float]:
    """At the largest table, which has the longest past to read."""
    rules = choose_rules("party", imploding=True)
    for _ in range(matches):
        table = deal(rules, QuickChance(b""), [default_orders()] * rules.max_seats)
        seen = [[cut(event, seat) for event in table.events] for seat in table.living]
        while table.waiting_on:
            seat = table.waiting_on[0]
            match, began = glance(table, seat), time.process_time()
            move = player.decide(match, seen[seat])
            yield time.process_time() - began
            for event in make_move(table, seat, move):
                for viewer, events in enumerate(seen):
                    events.append(cut(event, viewer))


def forecasts(rival: Bot | None) -> list[tuple[float, bool]]:
    """Seat 0's chances during one match, each with whether it won."""
    rules, seats = random_table()
    table = deal(rules, QuickChance(b""), [default_orders()] * seats)
    sitting, chances = Sitting(table, [Memory(seat, seats, rules) for seat in table.living]), []
    while (seat := sitting.next_to_move()) is not None and not table.places[0]:
        if random.random() < SAMPLE:
            chances += player.winning_chances([sitting.outlook(0)], scripted=rival is not None)
        if rival and seat:
            sitting.move(seat, rival(glance(table, seat), []))
        else:
            sitting.move(seat, *player.moves([sitting.outlook(seat)]))
    return [(chance, table.places[0] == 1) for chance in chances]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--against", metavar="BOT", help="a scripted rival; default: itself")
    args = parser.parse_args()
    random.seed("benchmark")

    times = [*decision_times(5)]
    print(f"{len(times)} decisions: mean {fmean(times) * 1e3:.2f} ms, worst {max(times) * 1e3:.1f}")

    rival = args.against and load(args.against)
    noted = [each for _ in range(args.games) for each in forecasts(rival)]
    print("positions  predicted  won")
    for band in range(BANDS):
        if rows := [row for row in noted if min(int(row[0] * BANDS), BANDS - 1) == band]:
            predicted, won = map(fmean, zip(*rows, strict=True))
            print(f"{len(rows):>9}  {predicted:>9.1%}  {won:.1%}")


if __name__ == "__main__":
    main()
