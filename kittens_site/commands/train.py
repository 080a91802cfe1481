"""Train the hard bot's weights on the CPU.

The weights are saved after every minute, so Ctrl-C loses little, and --from goes on from them.
"""

import math
import os
import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from games.bots.arena.entrants import BadEntrant, load
from games.bots.hard.network import BadWeights, Network
from games.bots.training.course import Course, train
from kittens_site.running import CannotRun


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, default=Path("weights.npz"), help="default: weights.npz")
    add("--minutes", type=float, default=70, help="of processor time in all; default: 70")
    add(
        "--workers",
        type=int,
        default=min(4, os.process_cpu_count() or 1),
        metavar="N",
        help="default: one for each core, up to 4",
    )
    add("--from", type=Path, dest="start", metavar="FILE", help="start from these weights")
    add(
        "--against",
        action="append",
        default=[],
        metavar="BOT",
        help="one more sparring partner, as in the arena; it is given no events",
    )
    add("--seed", type=int, help="default: a fresh one")


def run(args: Namespace) -> int | None:
    if not (0 < args.minutes < math.inf and args.workers > 0):
        raise CannotRun("--minutes and --workers must be numbers above 0.")
    if args.out.is_dir() or not args.out.parent.is_dir():
        raise CannotRun(f"--out must be a file in a folder that exists, not {args.out}.")
    try:
        for name in args.against:
            load(name)
        start = args.start and Network.load(args.start)
    except (BadEntrant, BadWeights) as error:
        raise CannotRun(error) from None
    seed = secrets.randbits(32) if args.seed is None else abs(args.seed)
    course = Course(args.minutes / args.workers, args.against, seed)
    for minutes, matches, edge in train(course, start, args.out, args.workers):
        print(
            f"{minutes * args.workers:.1f} min, about {matches * args.workers:,} matches, "
            f"{edge:.2f} times its fair share against scripted rivals",
            flush=True,
        )
    print(f"Saved {args.out}")
    return None
