"""Secrets that are made once and then kept in the data folder."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from kittens_site.running import CannotRun
from kittens_site.running.folder import make_private
from kittens_site.settings.environment import DATA_DIR

FOLDER = DATA_DIR / "keys"

_in_use: dict[str, str] = {}


def variable(name: str) -> str:
    return f"KITTENS_{name.upper()}"


def key(name: str, make: Callable[[], str]) -> str:
    """Return `KITTENS_<NAME>` if it is set, or else the stored key, which `make` gives once."""
    name = name.lower()
    _in_use[name] = os.environ.get(variable(name), "").strip() or _stored(name, make)
    return _in_use[name]


def all_keys() -> dict[str, str]:
    return _in_use.copy()


def replace_key(name: str, value: str) -> None:
    with _draft(value) as draft:
        os.replace(draft, FOLDER / name)


def _stored(name: str, make: Callable[[], str]) -> str:
    path = FOLDER / name
    try:
        if not path.exists():
            # Unlike a rename, a link fails if another process got there first, and its key stands.
            with _draft(make().strip()) as draft, suppress(FileExistsError):
                os.link(draft, path)
        # An editor or `echo` ends the file with a line break.
        stored = path.read_text("utf-8-sig").strip()
    except OSError as error:
        raise CannotRun(f"Cannot use {path}: {error.strerror}. Or set {variable(name)}.") from None
    except UnicodeError:
        raise CannotRun(f"{path} is not UTF-8 text.") from None
    if not stored:
        raise CannotRun(f"{path} is empty. Put its key back, or delete it to get a new one.")
    return stored


@contextmanager
def _draft(value: str) -> Iterator[str]:
    make_private(DATA_DIR)
    make_private(FOLDER)
    with tempfile.NamedTemporaryFile("w", dir=FOLDER, prefix=".", delete_on_close=False) as draft:
        draft.write(value)
        draft.flush()
        os.fsync(draft.fileno())
        yield draft.name
