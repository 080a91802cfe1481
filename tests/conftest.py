"""A private Postgres for the tests that need one. Each module in tests/fixtures/ is a plugin."""

import os
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache

from kittens_site.running.postgres import running_cluster

pytest.register_assert_rewrite("tests.fixtures")
pytest_plugins = [
    f"tests.fixtures.{path.stem}"
    for path in sorted(Path(__file__).parent.glob("fixtures/[!_]*.py"))
]


def pytest_xdist_auto_num_workers(config):
    """The whole suite takes up to four cores, and a chosen part of it one process."""
    if config.args_source != config.ArgsSource.TESTPATHS or config.option.keyword:
        return 0
    return min(os.process_cpu_count(), 4)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skipping_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skipping_in_ci((yield))


def _no_skipping_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI must run every test. {report.longrepr[2]}"
    return report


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
