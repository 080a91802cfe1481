"""Fill a new data folder, or an empty database, from a backup."""

import os
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kittens_site.running import CannotRun
from kittens_site.running.archive import load, unpack
from kittens_site.running.database import add_data_option, attached, migrate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the backup, or - for standard input")
    add_data_option(parser)


def run(args: Namespace) -> None:
    has_another_database = (
        os.environ.get("DATABASE_URL") and (args.data.expanduser() / "postgres").exists()
    )
    with tempfile.TemporaryFile() as dump:
        try:
            with sys.stdin.buffer if args.file == Path("-") else args.file.open("rb") as source:
                keys = unpack(source, dump)
        except OSError as error:
            raise CannotRun(f"Cannot read {args.file}: {error.strerror}.") from None
        with attached(args.data, migrated=False):
            from kittens_site.settings.keys import all_keys, replace_key, variable

            if has_another_database and all_keys() != keys:
                raise CannotRun(
                    f"The keys in {args.data} belong to the database there, and a restore never "
                    "overwrites them. Use a new --data folder."
                )
            load(dump)
            for name, value in keys.items():
                replace_key(name, value)
                if (os.environ.get(variable(name)) or value) != value:
                    print(f"Unset {variable(name)}: it hides the backup's key.", file=sys.stderr)
            migrate()
    print("Restored. The clocks stand still until the service starts.")
