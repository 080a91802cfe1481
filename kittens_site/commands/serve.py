"""Run one part of a deployment: web, the play or slow worker, or beat.

Any number of each may run, on any machines that share the database, the broker and the keys.
"""

import os
from argparse import ArgumentParser, Namespace

import django

from kittens_site.running import CannotRun
from kittens_site.running.address import add_web_options, listen, positive
from kittens_site.running.database import add_data_option, pending_migrations, use_folder
from kittens_site.running.supervisor import exit_on_stop_signals, supervise

# The defaults of `kittens up` would give each part its own database and broker, put a loopback
# address in links, and print sign-in links in the log.
REQUIRED = ("KITTENS_URL", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "EMAIL_FROM")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("part", choices=["web", "play", "slow", "beat"])
    parser.add_argument("--host", default="127.0.0.1", help="for web (default: %(default)s)")
    add_web_options(parser)
    parser.add_argument("--slots", type=positive, metavar="N", help="tasks at once, for a worker")
    add_data_option(parser)


def run(args: Namespace) -> None:
    if missing := [name for name in REQUIRED if not os.environ.get(name, "").strip()]:
        raise CannotRun(f"Set {', '.join(missing)} in the environment.")
    exit_on_stop_signals()
    use_folder(args.data)
    django.setup()
    if pending_migrations():
        raise CannotRun("The database is behind this version. Run `kittens migrate` first.")
    _check_keys()

    from kittens_site.running import roles

    roles.prepare_to_fork()
    if args.part == "web":
        supervise(roles.web(listen(args.host, args.port), args.workers))
    supervise([roles.beat() if args.part == "beat" else roles.worker(args.part, args.slots)])


def _check_keys() -> None:
    """A machine with keys of its own would sign players out, and have its pushes refused."""
    from kittens_site.models import other_keys
    from kittens_site.settings.keys import all_keys

    if names := other_keys(all_keys()):
        raise CannotRun(
            f"This database is served with another {', '.join(names)}. Copy keys/ from the first "
            "machine's data folder. To change keys, stop every part and run `kittens forgetkeys`."
        )
