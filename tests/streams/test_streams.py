"""Server-sent events, from a real server."""

import random
from contextlib import ExitStack

import pytest

from tests.fixtures.matches import random_move
from tests.fixtures.streams import listening


def post(client, path, body=None):
    return client.post(path, json=body).raise_for_status().json()


def move(client, match, rng=random):
    body = {"prompt": match["prompt"], "move": random_move(match["you"]["options"], rng)}
    return client.post(f"/matches/{match['id']}/moves", json=body)


def all_events(client, match):
    return client.get(f"/matches/{match['id']}/events?limit=1000").json()["results"]


@pytest.fixture
def ada(server):
    return server.guest("Ada")


@pytest.fixture
def bob(server):
    return server.guest("Bob")


def test_a_stream_tells_each_event_once_across_reconnections_and_processes(ada):
    rng = random.Random(4)
    match = post(ada, "/matches", {"bots": ["easy", "normal"], "seats": 3})
    heard, last = [], "0"
    while match["status"] == "playing":
        with listening(ada, f"/matches/{match['id']}/stream", **{"Last-Event-ID": last}) as stream:
            for said in stream:
                match, last = said.data["match"], said.id
                heard += said.data["events"]
                assert last == str(match["version"])
                if 0 in match["table"]["waiting_on"]:
                    assert move(ada, match, rng).status_code in (200, 409)
                if match["status"] != "playing" or rng.random() < 0.2:
                    break
    assert heard == all_events(ada, match)


def test_each_device_and_spectator_gets_its_own_view(server, ada, bob):
    match = post(ada, "/matches", {"visibility": "public"})
    path = f"/matches/{match['id']}/stream"
    with ExitStack() as stack:
        streams = [stack.enter_context(listening(c, path)) for c in (ada, ada, server.client())]
        assert [next(stream).data["events"] for stream in streams] == [[], [], []]
        post(bob, f"/rooms/{match['code']}/join")
        phone, laptop, stranger = (next(stream).data for stream in streams)
    assert phone["match"]["you"] == laptop["match"]["you"] != None  # noqa: E711
    assert stranger["match"]["you"] is None
    for data, seen in ((phone, [True, False]), (stranger, [False, False])):
        assert [bool(e["cards"]) for e in data["events"] if e["type"] == "dealt"] == seen


def test_a_stream_is_refused_as_a_read_would_be(server, ada, bob):
    path = f"/matches/{post(ada, '/matches')['id']}/stream"
    assert bob.get(path).json()["code"] == "not_found"
    assert server.client().get(path).status_code == 401
    assert server.client("kit_wrong").get("/stream").status_code == 401
    assert ada.get(path, headers={"Last-Event-ID": "soon"}).status_code == 400
    assert ada.get(f"{path}?after=-1").json()["errors"][0]["field"] == "after"
    posted = ada.post(path)
    assert (posted.status_code, posted.headers["Allow"]) == (405, "GET")


def test_a_stream_ends_when_its_player_leaves_the_lobby(ada, bob):
    match = post(ada, "/matches", {"seats": 3})
    post(bob, f"/rooms/{match['code']}/join")
    with listening(bob, f"/matches/{match['id']}/stream") as stream:
        next(stream)
        ada.delete(f"/matches/{match['id']}/seats/1").raise_for_status()
        assert [*stream] == []


def test_a_players_stream_starts_from_a_snapshot_and_picks_up_new_matches(ada, bob):
    old, new = post(ada, "/matches", {"seats": 3}), post(bob, "/matches")
    with listening(ada, "/stream") as stream:
        snapshot = next(stream)
        assert snapshot.event == "snapshot"
        assert [match["id"] for match in snapshot.data["matches"]] == [old["id"]]

        post(ada, f"/rooms/{new['code']}/join")
        joined = next(stream).data
        assert (joined["match"]["id"], joined["match"]["you"]["seat"]) == (new["id"], 1)
        assert joined["events"] == all_events(ada, new)

        post(bob, f"/matches/{new['id']}/resign")
        assert next(stream).data["match"]["status"] == "finished"
        post(bob, f"/matches/{new['id']}/rematch")
        invited = next(stream)
        assert (invited.event, invited.data["sender"]) == ("invitation", "Bob")

        post(ada, f"/matches/{old['id']}/leave")
        assert next(stream) == ("left", None, {"id": old["id"]})


def test_a_stream_ends_when_its_token_is_revoked(server, ada):
    made = post(ada, "/me/tokens", {"label": "phone"})
    with listening(server.client(made["token"]), "/stream") as stream:
        next(stream)
        ada.delete(f"/me/tokens/{made['id']}").raise_for_status()
        assert [*stream] == []
