import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from games.graphql.subscriptions import _waits_for_the_viewer
from games.matches import stand_ins
from games.matches.store import changes_a_match
from tests.fixtures.graphql import everything, socket, token_of
from tests.fixtures.matches import Table
from tests.fixtures.streams import listening

FOLLOW = """
subscription($id: ID!, $after: Int) {
  matchChanged(id: $id, after: $after) { match { version } events { version } }
}
"""
WHO = "{ me { name } }"


def seated(server, **settings):
    """Ada, Bob and their match, which waits for Ada."""
    ada, bob = server.guest("Ada"), server.guest("Bob")
    match = ada.post("/matches", json={"first": 0} | settings).json()
    return ada, bob, bob.post(f"/rooms/{match['code']}/join").json()


def farewell(opened):
    """The close frame, and the types of the messages before it."""
    before = []
    while True:
        try:
            before.append(opened.receive()["type"])
        except ConnectionClosed as closed:
            return closed.rcvd.code, closed.rcvd.reason, before


def refused_with(opened):
    message = opened.receive()
    assert message["type"] == "error", message
    return message["payload"][0]["extensions"]["code"]


def test_a_subscription_says_what_the_stream_does(server):
    ada, bob, match = seated(server)
    path = f"/matches/{match['id']}"
    with socket(server, bob) as opened, listening(bob, f"{path}/stream?after=2") as stream:
        opened.subscribe(FOLLOW, id=match["id"], after=2)
        for _ in range(2):
            said = next(stream).data
            assert opened.next() == {
                "match": {"version": said["match"]["version"]},
                "events": [{"version": event["version"]} for event in said["events"]],
            }
            ada.post(f"{path}/resign")


def test_a_completed_subscription_falls_silent_and_its_id_is_free(server):
    ada, bob, match = seated(server)
    with socket(server, bob) as opened:
        opened.subscribe(FOLLOW, id=match["id"])
        opened.next()
        opened.send("complete", id="1")
        opened.send("ping")
        assert opened.receive() == {"type": "pong"}
        ada.post(f"/matches/{match['id']}/resign")
        opened.subscribe(WHO)
        assert opened.next() == {"name": "Bob"}
        assert opened.receive() == {"type": "complete", "id": "1"}


def test_my_matches_start_from_a_snapshot(server):
    ada, _, match = seated(server, seats=3)
    with socket(server, ada) as opened:
        opened.subscribe(f"subscription {{ myMatchesChanged {everything('PlayerNews')} }}")
        assert [each["id"] for each in opened.next()["snapshot"]["matches"]] == [match["id"]]
        ada.post(f"/matches/{match['id']}/leave")
        assert opened.next()["left"] == {"id": match["id"]}
        other = ada.post("/matches").json()
        assert opened.next()["change"]["match"]["id"] == other["id"]


def test_match_needs_me_tells_only_of_the_matches_that_wait_for_me(server):
    ada, bob, waiting = seated(server)
    with socket(server, ada) as opened:
        opened.subscribe("subscription { matchNeedsMe { match { id } } }")
        assert opened.next() == {"match": {"id": waiting["id"]}}
        # A change that leaves the question standing, and then two new matches.
        ada.patch(f"/matches/{waiting['id']}", json={"clock": {"turn": None}}).raise_for_status()
        for first in (1, 0):
            match = ada.post("/matches", json={"first": first}).json()
            bob.post(f"/rooms/{match['code']}/join")
        assert opened.next() == {"match": {"id": match["id"]}}


def test_match_needs_me_leaves_a_seat_to_its_stand_in(db):
    table = Table(2).safe()
    assert _waits_for_the_viewer(table.view(0))
    changes_a_match(stand_ins.begin)(table.id, 0, "missed")
    assert table.view(0)["table"]["waiting_on"] == [0]
    assert not _waits_for_the_viewer(table.view(0))


def test_chat_resumes_with_no_gap_or_repeat(server):
    ada, bob, match = seated(server)

    def say(text):
        return ada.post(f"/matches/{match['id']}/chat", json={"text": text}).json()["id"]

    hear = "subscription($id: ID!, $since: Int) { chatMessage(match: $id, since: $since) { id } }"
    last, missed = say("Heard"), say("Missed")
    with socket(server, bob) as opened:
        opened.subscribe(hear, id=match["id"], since=last)
        said = [missed, *(say("Miaow") for _ in range(5))]
        assert [opened.next()["id"] for _ in said] == said
        assert say("Bye") == opened.next()["id"]


def test_a_stranger_may_follow_only_a_public_match(server):
    public, private = (seated(server, visibility=v)[2]["id"] for v in ("public", "private"))
    with socket(server) as stranger, socket(server, server.guest("Cy")) as other:
        stranger.subscribe(FOLLOW, id=private)
        assert refused_with(stranger) == "unauthorized"
        other.subscribe(FOLLOW, id=private)
        assert refused_with(other) == "not_found"
        stranger.subscribe(FOLLOW, id=public)
        assert stranger.next()["events"] == []


def test_scopes_and_limits_hold_and_a_refusal_leaves_the_socket_open(server):
    ada, _, match = seated(server)
    chatter = ada.post("/me/tokens", json={"label": "Chat", "scopes": ["chat"]}).json()["token"]
    with socket(server, server.client(chatter)) as opened:
        for query, variables, code in [
            (FOLLOW, {"id": match["id"]}, "missing_scope"),
            (FOLLOW, {"id": match["id"], "after": -1}, "invalid"),
            (FOLLOW, {"id": "nonsense"}, "not_found"),
            (FOLLOW, {}, "invalid"),
            ("subscription {", {}, "invalid"),
            ("{" + "a: __typename " * 101 + "}", {}, "too_complex"),
        ]:
            opened.subscribe(query, **variables)
            assert refused_with(opened) == code


def test_revoking_the_token_closes_the_socket(server):
    ada, _, match = seated(server)
    made = ada.post("/me/tokens", json={"label": "Phone"}).json()
    with socket(server, server.client(made["token"])) as opened:
        opened.subscribe(FOLLOW, id=match["id"])
        opened.next()
        ada.delete(f"/me/tokens/{made['id']}").raise_for_status()
        code, _, before = farewell(opened)
        assert code == 4401
        # `complete` would tell the client that all is well, and it would hang up first.
        assert before in ([], ["error"])


def test_a_cookie_counts_only_from_this_site(server):
    link = server.guest("Ada").post("/me/link").json()["url"]
    with httpx.Client(trust_env=False, verify=False) as browser:
        browser.get(link)
        browser.post(link, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    with socket(server, additional_headers=cookie, origin=server.url) as opened:
        opened.subscribe(WHO)
        assert opened.next() == {"name": "Ada"}
    elsewhere = {"additional_headers": cookie, "origin": "https://example.org"}
    with socket(server, greet=False, **elsewhere) as opened:
        opened.send("connection_init")
        assert farewell(opened)[:2] == (
            4403,
            "csrf_failed: Another site must send a token, not a cookie.",
        )
    with socket(server, server.guest("Bob"), **elsewhere) as opened:
        opened.subscribe(WHO)
        assert opened.next() == {"name": "Bob"}


def test_the_token_may_come_as_a_header_in_the_payload(server):
    header = {"Authorization": f"Bearer {token_of(server.guest('Ada'))}"}
    with socket(server, greet=False) as opened:
        opened.send("connection_init", payload=header)
        opened.subscribe(WHO)
        assert opened.receive() == {"type": "connection_ack"}
        assert opened.next() == {"name": "Ada"}


INIT = '{"type": "connection_init"}'


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (['{"type": "connection_init", "payload": {"token": "no\\ud800"}}'], 4403),
        (['{"type": "connection_init", "payload": 7}'], 4400),
        (['{"type": "subscribe"}'], 4401),
        ([INIT, INIT], 4429),
        ([INIT, "nonsense"], 4400),
        ([INIT, "[]"], 4400),
        ([INIT, b"\xff"], 4400),
        ([INIT, '{"type": "subscribe", "id": 1, "payload": {}}'], 4400),
    ],
)
def test_a_breach_of_the_protocol_closes_the_socket(server, messages, code):
    with socket(server, greet=False) as opened:
        for message in messages:
            opened.connection.send(message)
        assert farewell(opened)[0] == code


def test_two_subscriptions_cannot_share_an_id(server):
    with socket(server, server.guest("Ada")) as opened:
        for _ in range(2):
            opened.subscribe("subscription { matchNeedsMe { match { id } } }")
        assert farewell(opened)[0] == 4409


def test_messages_are_not_compressed_since_node_would_fail_on_closing(server):
    with socket(server, compression="deflate") as opened:
        assert "Sec-WebSocket-Extensions" not in opened.connection.response.headers


def test_the_older_protocol_is_told_which_to_use(server):
    with socket(server, greet=False, subprotocols=["graphql-ws"]) as opened:
        assert farewell(opened)[:2] == (4406, "Ask for the subprotocol graphql-transport-ws.")
