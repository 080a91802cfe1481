"""A service whose Postgres goes away and comes back."""

import socket

import httpx
import pytest
from django.db import OperationalError, connection

from kittens_site.database.base import DatabaseWrapper
from kittens_site.running.children import stop
from kittens_site.running.postgres import running_cluster
from tests.fixtures.service import Service, get, is_healthy, wait_until


@pytest.fixture
def cluster(tmp_path):
    with running_cluster(tmp_path, fsync="off") as cluster:
        yield cluster


def test_every_way_in_answers_503_and_then_recovers_by_itself(tmp_path, cluster):
    with Service(tmp_path, DATABASE_URL=cluster.url) as service, service.guest("Ada") as ada:
        match = ada.post("/matches", json={"bots": ["easy"]}).json()["id"]
        session = {"Cookie": f"sessionid={'a' * 32}"}
        query = {"query": "query($id: ID!) { match(id: $id) { id } }", "variables": {"id": match}}
        stop([cluster.child], patience=30)

        answers = {
            "REST": ada.get(f"/matches/{match}"),
            "stream": ada.get(f"/matches/{match}/stream"),
            "GraphQL": ada.post(httpx.URL(f"{service.url}/graphql"), json=query),
            "page": get(f"{service.url}/m/{match}", headers=session),
            "health": get(f"{service.url}/healthz"),
        }
        for way, answer in answers.items():
            assert (way, answer.status_code, "Retry-After" in answer.headers) == (way, 503, True)
        assert answers["REST"].json()["code"] == "unavailable"
        assert "Your matches are safe" in answers["page"].text
        assert get(f"{service.url}/livez").status_code == 200

        cluster.start()
        wait_until(lambda: is_healthy(service.url))
        # Enough to reach every thread, each of which had a connection that is now dead.
        assert {ada.get(f"/matches/{match}").status_code for _ in range(20)} == {200}
        assert "Traceback" not in service.output()
        assert "being started again" not in service.output()


def test_after_one_wait_for_a_silent_server_the_next_caller_is_spared(
    django_db_blocker, monkeypatch
):
    monkeypatch.setattr(DatabaseWrapper, "_resting_until", 0.0)
    with socket.create_server(("127.0.0.1", 0)) as silent, django_db_blocker.unblock():
        address = dict(zip(("HOST", "PORT"), silent.getsockname(), strict=True))
        first, second = (DatabaseWrapper(connection.settings_dict | address) for _ in range(2))
        with pytest.raises(OperationalError, match="timeout expired"):
            first.ensure_connection()
        with pytest.raises(OperationalError, match="a moment ago"):
            second.ensure_connection()
