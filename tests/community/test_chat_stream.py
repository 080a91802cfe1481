"""Chat on the stream of a real server."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.fixtures.streams import listening


def post(client, path, **body):
    return client.post(path, json=body).raise_for_status().json()


@pytest.fixture
def table(server):
    clients = [server.guest(name) for name in ("Ada", "Bob", "Cy")]
    match = post(clients[0], "/matches", seats=3)
    for client in clients[1:]:
        post(client, f"/rooms/{match['code']}/join")
    return f"/matches/{match['id']}", *clients


def test_chat_has_no_event_id_so_resuming_misses_no_event(table):
    path, ada, bob, cy = table
    post(bob, f"{path}/chat", text="before")
    with listening(ada, f"{path}/stream") as stream:
        first = next(stream)
        sent = post(bob, f"{path}/chat", text="two\n\nid: 999")
        assert next(stream) == ("chat", None, sent)
    post(cy, f"{path}/resign")
    with listening(ada, f"{path}/stream", **{"Last-Event-ID": first.id}) as stream:
        missed = next(stream).data["events"]
    assert missed == ada.get(f"{path}/events?after={first.id}").json()["results"] != []


def test_messages_sent_at_once_arrive_once_each_in_order_less_the_muted(table):
    path, ada, bob, cy = table
    post(ada, "/me/mutes", player=cy.get("/me").json()["id"])
    with listening(ada, f"{path}/stream") as muting, listening(bob, f"{path}/stream") as hearing:
        next(muting), next(hearing)
        with ThreadPoolExecutor(6) as pool:
            talk = pool.map(lambda who: post(who, f"{path}/chat", text="hi"), [ada, bob, cy] * 6)
        sent = sorted(talk, key=lambda each: each["id"])
        sent.append(post(bob, f"{path}/chat", text="done"))
        assert [said.data for said in islice(hearing, 19)] == sent
        assert [said.data for said in islice(muting, 13)] == [m for m in sent if m["name"] != "Cy"]
