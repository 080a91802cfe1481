"""Replay a match record from its seed, with no server or database."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from games.engine.record import BadRecord, verify

# A long match of eight seats takes about a megabyte.
MAX_BYTES = 64 << 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the record of a finished match, as JSON")
    parser.add_argument(
        "--commitment", metavar="HASH", help="the commitment that the match showed in its lobby"
    )


def run(args: Namespace) -> int | None:
    try:
        with args.file.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            return _fail(f"{args.file} is over {MAX_BYTES >> 20} MB, too large for a record.")
        record = json.loads(data)
        verify(record, args.commitment)
    except OSError as error:
        return _fail(f"Cannot read {args.file}: {error.strerror}.")
    except BadRecord as error:
        return _fail(f"{args.file} does not verify. {error}")
    except RecursionError:
        return _fail(f"{args.file} is nested too deeply to be a record.")
    except ValueError as error:
        return _fail(f"{args.file} is not JSON: {error}")

    print(f"Verified: the deal and all {len(record['moves'])} moves follow from the seed.")
    print(f"Commitment: {record['commitment'].lower()}")
    if args.commitment is None:
        print("Compare it with the one that the lobby showed, or pass that as --commitment.")
    return None


def _fail(words: str) -> int:
    # The words may quote the file, which must not drive the terminal.
    print("".join(char if char.isprintable() else "?" for char in words), file=sys.stderr)
    return 1
