"""Play bots against each other, with no server or database.

A BOT is easy, normal, hard, random or path/to/file.py:function. The function takes the match
document and the events that its seat may see, as the API gives them, and returns a move.
A .npz file from `kittens train` is a BOT too.
"""

import contextlib
import json
import os
import secrets
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from tqdm import tqdm

from games.bots.arena import series
from games.bots.arena.entrants import BadEntrant, load
from games.bots.arena.match import Foul
from games.engine.rules import MIN_SEATS, PRESETS, choose_rules
from kittens_site.running import CannotRun


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="+", metavar="BOT", help="one for each seat")
    add("--rules", type=_word, choices=PRESETS, default="classic", help="default: classic")
    add("--imploding", action="store_true", help="add the expansion")
    add(
        "--set",
        type=_override,
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="override a rule, such as nopes=single",
    )
    add("--games", type=_count, default=1000, metavar="N", help="default: 1000")
    add("--seed", metavar="S", help="the same seed plays the same matches; default: a fresh one")
    add("--workers", type=_count, metavar="N", help="default: one for each core")
    add("--json", action="store_true", help="print the result as JSON")


def _word(text: str) -> str:
    return text.strip().lower()


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _override(text: str) -> tuple[str, Any]:
    option, _, value = map(_word, text.partition("="))
    if option == "preset":
        raise ArgumentTypeError("choose the preset with --rules")
    return option, int(value) if value.isdecimal() else {"true": True, "false": False}.get(
        value, value
    )


@contextlib.contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Standard output is for the result alone, even if a bot runs a program that prints."""
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def run(args: Namespace) -> int | None:
    try:
        rules = choose_rules(args.rules, **{"imploding": args.imploding} | dict(args.set))
    except (TypeError, ValueError) as error:
        raise CannotRun(error) from None
    if not MIN_SEATS <= len(args.bots) <= rules.max_seats:
        raise CannotRun(
            f"The {rules.preset} rules seat {MIN_SEATS} to {rules.max_seats} bots, "
            f"not {len(args.bots)}."
        )
    seed = str(secrets.randbelow(10**9)) if args.seed is None else args.seed
    try:
        with (
            _output_to_stderr(),
            tqdm(total=args.games, unit=" matches", leave=False, disable=None) as bar,
        ):
            for name in args.bots:
                load(name)
            score = series.run(
                series.Series(args.bots, rules, args.games, seed),
                args.workers or os.process_cpu_count() or 1,
                bar.update,
            )
    except (BadEntrant, Foul) as error:
        raise CannotRun(error) from None
    except BrokenProcessPool:
        raise CannotRun("A bot ended its process.") from None

    for name, errors, traceback in zip(args.bots, score.errors, score.tracebacks, strict=True):
        if errors:
            print(
                f"{name} raised {errors} errors, and the clock's default move was made for each. "
                f"The first:\n{traceback}",
                file=sys.stderr,
            )
    intervals = [series.interval(wins, args.games) for wins in score.wins]
    if args.json:
        result = {"games": args.games, "wins": score.wins, "intervals": intervals}
        print(json.dumps(result | {"errors": score.errors, "seed": seed}))
        return None
    width = max(map(len, args.bots))
    print(f"{args.games} matches of {rules.preset}, seed {seed}")
    print(f"{'bot':<{width}}  {'wins':>7}  {'share':>6}  95% interval")
    for name, wins, (low, high) in zip(args.bots, score.wins, intervals, strict=True):
        print(f"{name:<{width}}  {wins:>7}  {wins / args.games:>6.1%}  {low:.1%} to {high:.1%}")
    return None
