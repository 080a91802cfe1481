"""A private Postgres for the tests that need one. Each module in tests/fixtures/ is a plugin."""

from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache

from kittens_site.running.postgres import running_cluster

pytest_plugins = [
    f"tests.fixtures.{path.stem}"
    for path in sorted(Path(__file__).parent.glob("fixtures/[!_]*.py"))
]


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """This test process's own cluster."""
    with running_cluster(tmp_path_factory.mktemp("cluster"), fsync="off") as cluster:
        yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres):
    settings.DATABASES["default"].update(HOST=str(postgres.sockets), USER="kittens")


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()
