"""Backups: one tar file that holds a dump of the database, and the keys."""

import io
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import time
from typing import IO

from django.db import connection
from psycopg.conninfo import make_conninfo

from kittens_site.running import CannotRun, programs

DUMP, KEYS = "database.dump", "keys.json"
# Rate limits and pulses say nothing true about the server that a backup is restored on.
PASSING_TABLES = ("accounts_ratecount", "kittens_cache", "service_pulse")


def write_backup(target: IO[bytes], keys: dict[str, str]) -> None:
    with tempfile.TemporaryFile() as dump, tarfile.open(fileobj=target, mode="w|") as archive:
        skipped = [f"--exclude-table-data={table}" for table in PASSING_TABLES]
        _run("pg_dump", ["--format=custom", *skipped], stdout=dump)
        for name, content in ((KEYS, io.BytesIO(json.dumps(keys).encode())), (DUMP, dump)):
            member = tarfile.TarInfo(name)
            member.size = content.seek(0, os.SEEK_END)
            member.mode, member.mtime = 0o600, time.time()
            content.seek(0)
            archive.addfile(member, content)


def unpack(source: IO[bytes], dump: IO[bytes]) -> dict[str, str]:
    """Copy a backup's dump into a file, and return its keys."""
    keys: dict[str, str] = {}
    try:
        with tarfile.open(fileobj=source, mode="r|*") as archive:
            for member in archive:
                if member.isfile() and (content := archive.extractfile(member)):
                    # One that was unpacked and packed again has a folder in front.
                    name = os.path.basename(member.name)
                    if name == KEYS:
                        keys = dict(json.load(content))
                    elif name == DUMP:
                        shutil.copyfileobj(content, dump)
    except (tarfile.TarError, EOFError, TypeError, ValueError) as error:
        raise CannotRun(f"This is not a whole Kittens backup: {error}.") from None
    sound = all(name.isidentifier() and isinstance(key, str) for name, key in keys.items())
    if not (keys and sound and dump.tell()):
        raise CannotRun(f"This is not a Kittens backup, which holds {DUMP} and {KEYS}.")
    dump.seek(0)
    return keys


def load(dump: IO[bytes]) -> None:
    """Fill an empty database from a dump, wholly or not at all."""
    if connection.introspection.table_names():
        raise CannotRun(
            "This database is not empty, and a restore never overwrites one. "
            "Use a new --data folder, or point DATABASE_URL at a new database."
        )
    _run("pg_restore", ["--single-transaction", "--no-owner", "--no-privileges"], stdin=dump)


def _run(
    program: str,
    options: list[str],
    stdin: IO[bytes] | None = None,
    stdout: IO[bytes] | None = None,
) -> None:
    server = connection.connection.info
    major = server.server_version // 10_000
    # An older program refuses the server, and a newer one writes what that server cannot load.
    fitting = sorted(found for found in programs.installed(program) if found[0] >= major)
    if not fitting:
        raise CannotRun(f"This needs {program} from Postgres {major}, which is not installed.")
    # Only what the settings name: psycopg's own libpq adds options that an older program refuses.
    asked = connection.get_connection_params()
    address = {name: value for name, value in server.get_parameters().items() if name in asked}
    done = subprocess.run(
        [fitting[0][1] / program, "--no-password", "--dbname", make_conninfo(**address), *options],
        # Not among the arguments, which every user of the machine can read.
        env=os.environ | {"PGPASSWORD": server.password},
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
    )
    if done.returncode:
        raise CannotRun(done.stderr.decode(errors="replace").strip())
