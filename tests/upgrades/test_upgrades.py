"""What each release stored must work under this one. snapshot.py makes a release's folder."""

import gzip
import json
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest

from games.engine.record import verify
from tests.fixtures.any_move import play_out
from tests.fixtures.service import Service

HERE = Path(__file__).parent
RELEASES = sorted(path.name for path in HERE.glob("[0-9]*"))


def read(release, name):
    return gzip.decompress((HERE / release / f"{name}.gz").read_bytes())


def test_this_release_has_a_fixture():
    assert version("kittens") in RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_its_records_verify(release):
    first, second = json.loads(read(release, "scene.json"))["records"]
    verify(first)
    verify(second)


@pytest.mark.parametrize("release", RELEASES)
def test_its_matches_carry_on_from_every_phase(release, tmp_path, empty_database_url):
    scene = json.loads(read(release, "scene.json"))
    with psycopg.connect(empty_database_url) as database:
        database.execute(read(release, "database.sql"))
    with Service(tmp_path, DATABASE_URL=empty_database_url) as service:
        first, *others = clients = [service.client(token) for token in scene["tokens"]]
        assert set(scene["matches"]) == {"lobby", "turn", "window", "give", "bury", "over"}
        chat = first.get(f"/matches/{scene['matches']['turn']['id']}/chat").json()
        assert [message["text"] for message in chat["results"]] == ["Zoë?"]
        for phase, then in scene["matches"].items():
            now = first.get(f"/matches/{then['id']}").json()
            assert (now["version"], now["you"]["hand"]) == (then["version"], then["you"]["hand"])
            if phase == "lobby":
                for client in others:
                    client.post(f"/rooms/{then['code']}/join").raise_for_status()
            record = play_out(then["id"], clients)
            assert "clock" not in {entry["by"] for entry in record["moves"]}
        for then in scene["records"]:
            now = first.get(f"/matches/{then['id']}/record").json()
            assert (now["moves"], now["events"]) == (then["moves"], then["events"])
