"""Many matches, on all cores, and what their score says."""

import contextlib
import math
import random
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import batched, repeat

from games.bots.arena.entrants import load
from games.bots.arena.match import Entrant, play
from games.engine.rules import Rules

MATCHES_PER_JOB = 25


@dataclass(frozen=True)
class Series:
    bots: Sequence[str]
    rules: Rules
    games: int
    seed: str


@dataclass
class Score:
    """One entry for each bot, in the order given."""

    wins: list[int]
    # How often it raised an error, and the first traceback.
    errors: list[int]
    tracebacks: list[str]

    @classmethod
    def blank(cls, bots: int) -> Score:
        return cls([0] * bots, [0] * bots, [""] * bots)

    def add(self, other: Score) -> None:
        for bot, wins in enumerate(other.wins):
            self.wins[bot] += wins
            self.errors[bot] += other.errors[bot]
            self.tracebacks[bot] = self.tracebacks[bot] or other.tracebacks[bot]


def run(series: Series, workers: int, advance: Callable[[int], object]) -> Score:
    """The score owes nothing to the number of workers: each match has a seed of its own."""
    total = Score.blank(len(series.bots))
    jobs = batched(range(series.games), MATCHES_PER_JOB, strict=False)
    workers = min(workers, math.ceil(series.games / MATCHES_PER_JOB))
    scores: Iterator[Score]
    with contextlib.ExitStack() as stack:
        if workers == 1:
            scores = map(_play_some, repeat(series), jobs)
        else:
            pool = stack.enter_context(ProcessPoolExecutor(workers, initializer=_ignore_ctrl_c))
            # After Ctrl-C or an illegal move, do not wait for a bot that may never answer.
            stack.push(lambda kind, *_: pool.terminate_workers() if kind else None)
            scores = pool.map(_play_some, repeat(series), jobs, buffersize=4 * workers)
        for score in scores:
            total.add(score)
            advance(sum(score.wins))
    return total


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play_some(series: Series, numbers: Sequence[int]) -> Score:
    # Standard output is for the result alone.
    with contextlib.redirect_stdout(sys.stderr):
        entrants = [Entrant(name, load(name)) for name in series.bots]
        wins = [0] * len(entrants)
        for number in numbers:
            order = seating(len(entrants), series.seed, number)
            winner = play([entrants[bot] for bot in order], series.rules, series.seed, number)
            wins[order[winner]] += 1
    return Score(wins, [each.errors for each in entrants], [each.traceback for each in entrants])


def seating(bots: int, seed: str, number: int) -> list[int]:
    """The bot in each seat. In each round every bot has every seat, with new neighbours."""
    round_number, shift = divmod(number, bots)
    order = random.Random(f"{seed} round {round_number}").sample(range(bots), bots)
    return order[shift:] + order[:shift]


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0.0, middle - reach), min(1.0, middle + reach)
