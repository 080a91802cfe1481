"""Giving a command its database."""

import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
from django.core.management import call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from kittens_site.running import CannotRun
from kittens_site.running.folder import claim, data_folder, last_settings
from kittens_site.running.postgres import running_cluster

MIGRATION_LOCK = int.from_bytes(b"kittens")


def add_data_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=data_folder(),
        metavar="DIR",
        help="the folder for the database and keys (default: %(default)s)",
    )


def use_folder(data: Path) -> Path:
    """Make this the data folder of the settings, which must not have been read yet."""
    os.environ["KITTENS_DATA"] = str(data)
    return data_folder()


@contextmanager
def attached(data: Path, *, migrated: bool = True) -> Iterator[None]:
    """Set Django up on DATABASE_URL, or else on the data folder's Postgres.

    If `kittens up` is running there, its database and address are used. If not, Postgres runs for
    as long as the block does.
    """
    data = use_folder(data)
    with ExitStack() as stack:
        found = {"KITTENS_URL": last_settings(data).get("KITTENS_URL", "")}
        if not os.environ.get("DATABASE_URL"):
            if service := stack.enter_context(claim(data)):
                found, migrated = service, False
            else:
                found["DATABASE_URL"] = stack.enter_context(running_cluster(data)).url
        os.environ.update({name: os.environ.get(name) or found[name] for name in found})
        django.setup()
        stack.callback(connections.close_all)
        connect()
        if migrated:
            migrate()
        yield


def connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CannotRun(f"Cannot reach the database at DATABASE_URL: {error}") from None


def pending_migrations() -> bool:
    connect()
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    """Bring the tables up to date, one server at a time."""
    connect()
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        if pending_migrations():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    finally:
        connection.close()
