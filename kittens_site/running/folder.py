"""The data folder, and who is using it."""

import fcntl
import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from kittens_site.running import CannotRun

PATIENCE = 120


def data_folder() -> Path:
    home = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.environ.get("KITTENS_DATA") or f"{home}/kittens").expanduser().resolve()


def make_private(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CannotRun(f"Cannot keep data in {folder}: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise CannotRun(f"Cannot keep data in {folder}: this user may not write there.")


def try_lock(file: IO[Any], kind: int = fcntl.LOCK_EX) -> bool:
    """Take a lock if it is free. The system drops it when its holders end, however they end."""
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def claim(folder: Path) -> Iterator[dict[str, str] | None]:
    """Take the folder and yield None, or yield the settings of the service that is using it."""
    make_private(folder)
    with (folder / "lock").open("a") as lock:
        tries, service = 0, None
        while not try_lock(lock) and not (service := running_service(folder)):
            tries += 1
            if tries == 30:
                print(f"Waiting for another kittens command that uses {folder}", file=sys.stderr)
            if tries > PATIENCE * 10:
                raise CannotRun(f"Another kittens command is using {folder}.")
            time.sleep(0.1)
        yield service


@contextmanager
def announce(folder: Path, settings: dict[str, str]) -> Iterator[None]:
    """Let other commands find the service, for as long as this process holds the note's lock."""
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as note:
        json.dump(settings, note)
        note.flush()
        fcntl.flock(note, fcntl.LOCK_EX)
        os.replace(note.name, folder / "service.json")
        yield


def last_settings(folder: Path) -> dict[str, str]:
    """Return the settings that `kittens up` last ran with here."""
    try:
        return dict(json.loads((folder / "service.json").read_text()))
    except FileNotFoundError, ValueError:
        return {}


def running_service(folder: Path) -> dict[str, str] | None:
    try:
        with (folder / "service.json").open() as note:
            return None if try_lock(note, fcntl.LOCK_SH) else json.load(note)
    except FileNotFoundError:
        return None
