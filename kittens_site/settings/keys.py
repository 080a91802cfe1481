"""Secrets that are made once and then kept in the data folder."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress

from kittens_site.running.folder import make_private
from kittens_site.settings.environment import DATA_DIR

# Every key that this process uses, wherever it came from, so that a backup can hold them all.
in_use: dict[str, str] = {}


def key(name: str, make: Callable[[], str]) -> str:
    """Return `KITTENS_<NAME>` if it is set, or else the stored key, which `make` gives once."""
    name = name.lower()
    in_use[name] = os.environ.get(f"KITTENS_{name.upper()}") or _stored(name, make)
    return in_use[name]


def _stored(name: str, make: Callable[[], str]) -> str:
    path = DATA_DIR / "keys" / name
    if not path.exists():
        make_private(DATA_DIR)
        make_private(path.parent)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, prefix=".") as draft:
            draft.write(make())
            draft.flush()
            os.fsync(draft.fileno())
            # Unlike a rename, a link fails if another process got there first, and its key stands.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text()
