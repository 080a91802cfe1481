"""Save the database and the keys in one file, whether or not the service is running."""

import os
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kittens_site.running import CannotRun
from kittens_site.running.archive import write_backup
from kittens_site.running.database import add_data_option, attached
from kittens_site.running.folder import running_service


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the file to write, or - for standard output")
    add_data_option(parser)


def run(args: Namespace) -> None:
    data = args.data.expanduser()
    if not (
        os.environ.get("DATABASE_URL") or (data / "postgres").exists() or running_service(data)
    ):
        raise CannotRun(f"{data} holds no database. Name it with --data or DATABASE_URL.")
    # Reading the settings would make new keys, and those would be saved in place of the real ones.
    if not (os.environ.get("KITTENS_SECRET_KEY") or (data / "keys" / "secret_key").exists()):
        raise CannotRun(
            f"{data} holds no keys. Name the service's folder with --data, "
            "or set the keys' variables as the service does."
        )
    with attached(data, migrated=False):
        from kittens_site.settings.keys import all_keys

        if args.file == Path("-"):
            write_backup(sys.stdout.buffer, all_keys())
            return
        try:
            # An earlier backup of this name gives way only to a whole new one.
            with tempfile.NamedTemporaryFile(dir=args.file.parent, delete_on_close=False) as draft:
                write_backup(draft, all_keys())
                draft.flush()
                os.fsync(draft.fileno())
                os.replace(draft.name, args.file)
        except OSError as error:
            raise CannotRun(f"Cannot write {args.file}: {error.strerror}.") from None
    print(f"Saved {args.file}. It holds the keys and every hand, so keep it private.")
