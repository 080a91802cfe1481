import os

import pytest
from prometheus_client.parser import text_string_to_metric_families

from games.models import Match
from kittens_site.tally import Tally
from tests.fixtures.matches import Table
from tests.fixtures.service import get, wait_until


def samples(text):
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def scrape(server):
    token = (server.data / "keys" / "metrics_token").read_text()
    return samples(get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {token}"}).text)


def test_they_do_not_exist_for_strangers_or_players(client, guest):
    for headers in ({}, {"Authorization": "Bearer "}, {"Authorization": "é"}, guest.headers):
        assert client.get("/metrics", headers=headers).status_code == 404


@pytest.fixture
def gauge(client, settings):
    headers = {"Authorization": f"Bearer {settings.KITTENS_METRICS_TOKEN}"}
    return lambda name: samples(client.get("/metrics", headers=headers).text)[f"kittens_{name}",]


def test_a_clock_is_overdue_until_the_sweep_takes_it(clock, gauge):
    Table(2, pace="live").safe()
    assert (gauge("overdue_clocks"), gauge("overdue_seconds")) == (0, 0)
    clock.advance(seconds=45 + 10, sweeping=False)
    assert (gauge("overdue_clocks"), gauge("overdue_seconds")) == (1, 10)
    clock.advance()
    assert gauge("overdue_clocks") == 0


def test_a_match_that_the_sweep_cannot_read_is_counted(clock, gauge):
    Match.objects.filter(pk=Table(2, pace="live").id).update(state={"format": 0}, revision=99)
    assert gauge("matches_set_aside") == 0
    clock.advance(minutes=1)
    assert (gauge("matches_set_aside"), gauge("overdue_clocks")) == (1, 0)


def test_the_outbox_ages_while_no_worker_sends(clock, gauge):
    assert (gauge("outbox_due"), gauge("outbox_age_seconds")) == (0, 0)
    Table(2)
    clock.advance(minutes=10)
    assert gauge("outbox_due") > 0
    assert gauge("outbox_age_seconds") == 600


def test_a_move_is_timed(server):
    with server.guest("Ada") as ada:
        match = ada.post("/matches").json()
        before = scrape(server)
        ada.post(f"/matches/{match['id']}/moves", json={"prompt": 0, "move": {"type": "draw"}})
    after = scrape(server)
    count, seconds = (("kittens_request_seconds_" + end, "move") for end in ("count", "sum"))
    assert after[count] == before[count] + 1
    assert after[seconds] > before[seconds]
    assert after["kittens_database_up",] == 1


def test_a_stream_counts_while_it_is_open(server):
    def streams():
        return scrape(server)["kittens_open_streams",]

    wait_until(lambda: streams() == 0)
    with server.guest("Ada") as ada:
        match = ada.post("/matches").json()
        with ada.stream("GET", f"/matches/{match['id']}/stream"):
            assert streams() == 1
    wait_until(lambda: streams() == 0)


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_the_counts_of_all_web_processes_add_up():
    tally = Tally(2)
    if (child := os.fork()) == 0:
        tally.take_row(1)
        tally.add_request("move", 0.003, failed=True)
        os._exit(0)
    os.waitpid(child, 0)
    tally.add_request("move", 0.001, failed=False)
    assert tally.buckets("move")[:3] == [1, 1, 0]
    assert (tally.seconds("move"), tally.failures("move")) == (pytest.approx(0.004), 1)
