"""Each limit of docs/limits.md, passed on a real server whose memory is capped."""

import base64
import gc
import json
import re
import select
import socket
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import psutil
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.urls import get_resolver
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.limits import DAY, HOUR, MINUTE, Limit
from tests.fixtures.deployment import family
from tests.fixtures.service import Service

pytestmark = pytest.mark.django_db

# The limits are a hundredth of their size, so this many tries pass any of them.
SCALE, TRIES = 0.01, 32
# Most of this goes to the stacks of threads that start on demand.
ROOM = 300 << 20
PLAYERS = """
import json
from tests.fixtures.players import make_account, make_guest
made = [make_account() for _ in range(90)], [make_guest() for _ in range(2)]
print(json.dumps([[(str(one.id), one.name, one.token) for one in kind] for kind in made]))
"""


class Crowd:
    """Gives each test players and an address that have used up nothing."""

    def __init__(self, service, stack):
        self.service, self._stack, self._numbers = service, stack, count(2)
        made = service.run("shell", "--verbosity=0", "--command", PLAYERS).stdout
        self._accounts, self._guests = json.loads(made)

    def account(self):
        return self._client(*self._accounts.pop())

    def guest(self):
        return self._client(*self._guests.pop())

    def _client(self, id, name, token):
        client = self._stack.enter_context(self.service.client(token))
        client.headers["X-Forwarded-For"] = f"127.0.0.{next(self._numbers)}"
        client.id, client.name = id, name
        return client


@pytest.fixture(scope="module")
def crowd(tmp_path_factory, migrated_database_url):
    service = Service(
        tmp_path_factory.mktemp("limits"),
        DATABASE_URL=migrated_database_url,
        KITTENS_RATE_SCALE=str(SCALE),
        KITTENS_PROXIES="1",
        KITTENS_ALLOWED_NETWORKS="127.0.0.1/32",
    )
    with service, ExitStack() as stack:
        (web,) = (each for each in family(service.process.pid)[1:] if listens(each, service.port))
        web.rlimit(psutil.RLIMIT_DATA, (web.memory_info().data + ROOM,) * 2)
        yield Crowd(service, stack)
        assert web.is_running()
    assert "Traceback" not in service.output()


def listens(process, port):
    return any(each.laddr.port == port for each in process.net_connections("tcp"))


def lobby(player):
    return player.post("/matches", json={"seats": 5}).raise_for_status().json()


def in_a_lobby(player, path):
    return f"/matches/{lobby(player)['id']}/{path}"


def finished(player):
    match = player.post("/matches", json={"bots": ["easy"]}).json()["id"]
    player.post(f"/matches/{match}/resign").raise_for_status()
    return match


def device(url):
    point = ec.generate_private_key(ec.SECP256R1()).public_key()
    keys = {"p256dh": point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)}
    keys["auth"] = bytes(16)
    text = {name: base64.urlsafe_b64encode(key).decode().rstrip("=") for name, key in keys.items()}
    return {"endpoint": url, "keys": text}


def once_more(what, me, crowd, n):
    """Do the thing that a limit counts for the nth time."""
    site = crowd.service.url
    match what:
        case "requests":
            return me.get("/me")
        case "GraphQL requests":
            return me.post(f"{site}/graphql", json={"query": "{ __typename }"})
        case "OAuth requests":
            return me.post(f"{site}/identity/o/api/token")
        case "new guests":
            return me.post("/guests", json={"name": "Gus"})
        case "wrong room codes":
            return me.post("/rooms/000000/join")
        case "new matches":
            return me.post("/matches")
        case "open matches":
            return me.post(f"/rooms/{lobby(crowd.account())['code']}/join")
        case "quick matches":
            return me.post("/quick-match", json={})
        case "invitations":
            return me.post(in_a_lobby(me, "invitations"), json={"name": crowd.account().name})
        case "chat messages":
            return me.post(in_a_lobby(me, "chat"), json={"text": "Hello"})
        case "reports":
            return me.post("/reports", json={"player": crowd.account().id, "reason": "abuse"})
        case "reviews":
            return me.post(f"/matches/{finished(me)}/review")
        case "exports":
            return me.get(me.post("/me/export").json()["url"])
        case "changes of name":
            return me.patch("/me", json={"name": f"Ada {n}"})
        case "changes of sleeping hours":
            hours = {"time_zone": "UTC", "begins": f"0{n}:00", "ends": "08:00"}
            return me.put("/me/sleep", json=hours)
        case "changes of vacation":
            return me.put("/me/vacation", json={"days": n + 1})
        case "test reminders":
            return me.post("/me/reminders/test", json={"channel": "mail"})
        case "addresses to verify":
            return me.put("/me/address", json={"email": f"gus{n}@example.org"})
        case "mails to this address":
            me.headers["X-Forwarded-For"] = f"127.0.1.{n}"
            return me.put("/me/address", json={"email": "gus@example.org"})
        case "blocks" | "mutes":
            return me.post(f"/me/{what}", json={"player": crowd.account().id})
        case "tokens":
            return me.post("/me/tokens", json={"label": "Mine"})
        case "apps":
            return me.post("/apps", json={"name": f"App {n}"})
        case "webhooks":
            return me.post("/me/webhooks", json={"url": f"{site}/{n}"})
        case "push devices":
            return me.post("/me/push-devices", json=device(f"{site}/{n}"))


def first_refusal(what, crowd, status):
    me = crowd.guest() if "address" in what else crowd.account()
    answers = (once_more(what, me, crowd, n) for n in range(TRIES))
    return next(answer for answer in answers if answer.status_code == status)


def documented(heading):
    """The rows of the table under a heading."""
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text()
    section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [row.split(" | ") for row in re.findall(r"^\| (.*?) ?\|$", section, re.MULTILINE)][2:]


def test_the_docs_state_every_rate_as_it_is():
    get_resolver().url_patterns  # noqa: B018
    periods = {"minute": MINUTE, "10 minutes": 10 * MINUTE, "hour": HOUR, "day": DAY}
    periods["week"] = 7 * DAY
    stated = {
        (what, int(most.replace(",", "")), periods[period])
        for what, most, period, *_ in documented("Rates")
    }
    limits = [each for each in gc.get_objects() if issubclass(type(each), Limit)]
    # The alerts are the server's own mail, which no caller is refused.
    rates = [each for each in limits if each.what != "alerts to moderators"]
    assert stated == {(each.what, each.count, each.seconds) for each in rates}


@pytest.mark.parametrize("what", [row[0] for row in documented("Rates")])
def test_past_a_rate_the_caller_is_told_how_long_to_wait(crowd, what):
    refusal = first_refusal(what, crowd, 429)
    assert f"Too many {what}." in refusal.text
    assert int(refusal.headers["Retry-After"]) > 0


@pytest.mark.parametrize(("what", "most"), documented("Quotas"))
def test_past_a_quota_the_refusal_states_it(crowd, what, most):
    scaled = max(1, int(int(most.replace(",", "")) * SCALE))
    assert f"at most {scaled} {what}." in first_refusal(what, crowd, 409).json()["detail"]


@pytest.mark.parametrize("path", ["login", "signup", "code/request", "password/request"])
def test_sign_in_is_limited_for_an_address(crowd, path):
    me, url = crowd.account(), f"{crowd.service.url}/_allauth/app/v1/auth/{path}"
    del me.headers["Authorization"]
    form = {"password": "a wrong password", "name": "Newcomer"}
    tries = [me.post(url, json=form | {"email": f"{me.id}{n}@example.org"}) for n in range(2)]
    assert [each.status_code == 429 or "too_many" in each.text for each in tries] == [False, True]


def test_one_stream_too_many(crowd):
    me = crowd.account()
    with me.stream("GET", "/stream") as first:
        assert first.status_code == 200
        assert "At most 1 streams" in me.get("/stream").json()["detail"]


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/matches", " " * 65_537, 413, "65536 bytes"),
        ("/matches", "[" * 65_000, 400, "body"),
        ("/matches", '{"rules":' * 6000 + "1" + "}" * 6000, 400, "rules"),
        ("/matches", json.dumps({"bots": ["easy"] * 8000}), 400, "bots"),
        ("/guests", json.dumps({"name": "x" * 41}), 400, "40 characters"),
        ("/guests", json.dumps({"name": "e" + "\u0301" * 10_000}), 400, "name"),
        ("chat", json.dumps({"text": "x" * 501}), 400, "500"),
        (
            "/reports",
            json.dumps({"reason": "abuse", "player": "OTHER", "text": "x" * 2001}),
            400,
            "2,000",
        ),
        ("/me/webhooks", json.dumps({"url": "http://127.0.0.1/" + "x" * 2000}), 400, "2000"),
        ("/matches?limit=201", None, 400, "200"),
        ("events?limit=1001", None, 400, "1000"),
        ("graphql", json.dumps({"query": "{a" * 21 + "}" * 21}), 400, "20 levels"),
        ("graphql", json.dumps({"query": "{a" * 20_000}), 400, "too_complex"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_too_big_is_refused_in_words(crowd, path, body, status, words):
    me = crowd.account()
    me.headers.update({"Content-Type": "application/json"})
    me.headers["Accept"] = "application/graphql-response+json"
    if path == "graphql":
        path = f"{crowd.service.url}/graphql"
    elif not path.startswith("/"):
        path = in_a_lobby(me, path)
    elif path == "/reports":
        body = body.replace("OTHER", crowd.account().id)
    answer = me.request("POST" if body else "GET", path, content=body)
    assert (answer.status_code, words in answer.text) == (status, True), answer.text


@pytest.mark.parametrize(
    ("start", "status"),
    [
        ("POST /api/v1/guests HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n", 413),
        ("POST /accounts/login/ HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nffffffff\r\n", 413),
        ("GET /healthz HTTP/1.1\r\nCookie: ", 400),
        ("GET /", 400),
    ],
    ids=["body", "chunk", "header", "address"],
)
def test_a_request_with_no_end_is_cut_short(crowd, start, status):
    with socket.create_connection(("127.0.0.1", crowd.service.port), timeout=30) as server:
        server.sendall(start.encode())
        with suppress(ConnectionError):
            for _ in range(2 * ROOM >> 16):
                if select.select([server], [], [], 0)[0]:
                    break
                server.sendall(b"x" * (1 << 16))
        assert server.recv(1000).startswith(b"HTTP/1.1 %d" % status)


def test_a_socket_is_closed_on_a_message_that_is_too_big(crowd):
    address = f"ws://127.0.0.1:{crowd.service.port}/graphql"
    with connect(address, subprotocols=["graphql-transport-ws"], proxy=None) as server:
        server.send(" " * 65_537)
        with pytest.raises(ConnectionClosed, match="message too big"):
            server.recv(30)
