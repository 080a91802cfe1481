"""Whether the moves that the coach calls mistakes are mistakes.

The coach looks a few draws ahead. Here each of its mistakes is played to the end, at fresh tables.

uv run python benchmarks/coach.py [--games N] [--player BOT]
"""

import argparse
import random
from collections.abc import Iterator
from statistics import fmean

from games.bots.arena.entrants import load
from games.bots.hard import player
from games.bots.hard.memory import Memory
from games.bots.hard.sitting import Sitting
from games.bots.offline import QuickChance, glance
from games.bots.roster import Bot
from games.bots.training.sparring import random_table
from games.coach.analysis.imagining import Position
from games.coach.analysis.review import MOST_MISTAKES
from games.coach.analysis.weighing import Disagreement, weigh
from games.engine.deal import deal
from games.engine.events import cut
from games.engine.legality import tidy
from games.engine.orders import default_orders

TABLES = 300
TO_THE_END = 1000


def disagreements(pupil: Bot) -> Iterator[Disagreement]:
    """Of one match in which the pupil has seat 0, and `hard` the others."""
    rules, seats = random_table()
    table = deal(rules, QuickChance(b""), [default_orders()] * seats)
    public = Memory(0, seats, rules)
    sitting = Sitting(table, [Memory(seat, seats, rules) for seat in table.living])
    while table.waiting_on and not table.places[0]:
        public.read(cut(event, None) for event in table.events)
        seat = table.waiting_on[0]
        outlook = sitting.outlook(seat)
        move = better = tidy(*player.moves([outlook]))
        if seat == 0 and (move := tidy(pupil(glance(table, 0), []))) != better:
            position = Position(table.copy(), outlook.memory.copy(), public.copy())
            yield Disagreement(position, move, better)
        sitting.move(seat, move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--player", metavar="BOT", default="normal", help="a scripted one")
    args = parser.parse_args()
    random.seed("benchmark")

    claimed, found = [], []
    for _ in range(args.games):
        doubted = [*disagreements(load(args.player))]
        weigh(doubted)
        mistakes = sorted((each for each in doubted if each.is_mistake), key=lambda m: -m.cost)
        for mistake in mistakes[:MOST_MISTAKES]:
            again = Disagreement(mistake.position, mistake.played, mistake.better)
            again.try_out(TABLES, TO_THE_END)
            claimed.append(mistake.cost)
            found.append(again.estimate())
    print(f"{len(found)} mistakes in {args.games} matches")
    if found:
        print(f"mean cost: {fmean(claimed):.1%} claimed, {fmean(m for m, _ in found):.1%} found")
        print(f"{sum(mean > 0 for mean, _ in found)} were worse than the coach's move")
        print(f"{sum(mean < -2 * error for mean, error in found)} were clearly better")


if __name__ == "__main__":
    main()
