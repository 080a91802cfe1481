# /// script
# requires-python = ">=3.12"
# dependencies = ["websockets>=16,<17"]
# ///
"""Play in a terminal, over GraphQL. With no options, you play a bot."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.typing import Subprotocol

type Json = dict[str, Any]

GUEST = "mutation($name: String!) { createGuest(name: $name) { token } }"
JOIN = "mutation($code: String!) { joinRoom(code: $code) { match { id code rules { theme } } } }"
CREATE = """
mutation($preset: Preset, $seats: Int, $bots: [BotLevel!]) {
  createMatch(rules: {preset: $preset}, seats: $seats, bots: $bots) {
    match { id code rules { theme } }
  }
}"""
CARDS = "query($theme: Theme) { cards(theme: $theme) { id name } }"
MOVE = """
mutation($id: ID!, $prompt: Int!, $move: MoveInput!) {
  makeMove(match: $id, prompt: $prompt, move: $move) { match { version } }
}"""
FOLLOW = """
subscription($id: ID!) {
  matchChanged(id: $id, after: 0) {
    events { text }
    match {
      id status prompt
      seats { name alive cards }
      table { waitingOn deck }
      you { seat hand risk options { type cards choose { target cards card position } } }
    }
  }
}"""


class Refused(Exception):
    def __init__(self, errors: list[Json]) -> None:
        super().__init__(errors[0]["message"])
        self.code = errors[0]["extensions"]["code"]


class Server:
    def __init__(self, address: str, token: str | None) -> None:
        self.url, self.token = f"{address.rstrip('/')}/graphql", token

    def ask(self, query: str, **variables: Any) -> Any:
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        body = json.dumps({"query": query, "variables": variables}).encode()
        try:
            response = urlopen(Request(self.url, body, headers), timeout=60)
        except HTTPError as error:
            response = error
        return value_of(json.load(response))

    def subscribe(self, query: str, **variables: Any) -> Iterator[tuple[Json, bool]]:
        """Each message, and whether it is the latest that has come."""
        url, protocol = self.url.replace("http", "ws", 1), Subprotocol("graphql-transport-ws")
        # With a bounded queue, the server's pings would go unanswered while the player thinks.
        with connect(url, subprotocols=[protocol], max_queue=None) as socket:
            socket.send(json.dumps({"type": "connection_init", "payload": {"token": self.token}}))
            socket.recv()
            payload = {"query": query, "variables": variables}
            socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": payload}))
            message = json.loads(socket.recv())
            while message["type"] == "next":
                try:
                    following = socket.recv(timeout=0)
                except TimeoutError:
                    following = None
                yield value_of(message["payload"]), following is None
                message = json.loads(following or socket.recv())
            if message["type"] == "error":
                raise Refused(message["payload"])


def value_of(answer: Json) -> Any:
    if "errors" in answer:
        raise Refused(answer["errors"])
    (value,) = answer["data"].values()
    return value


def pick(question: str, labels: list[str]) -> int:
    for number, label in enumerate(labels, 1):
        print(f"  {number}. {label}")
    numbers = [str(number + 1) for number in range(len(labels))]
    while (answer := input(f"{question} > ").strip()) not in numbers:
        print(f"Type a number from 1 to {len(labels)}.")
    return numbers.index(answer)


def choose_move(match: Json, names: dict[str, str]) -> Json:
    you, seats = match["you"], match["seats"]
    print("\n" + ", ".join(f"{s['name']} holds {s['cards']}" for s in seats if s["alive"]))
    print(f"The draw pile has {match['table']['deck']} cards. Your risk is {you['risk']:.0%}.")
    print("Your hand:", ", ".join(names[card] for card in you["hand"]) or "empty")

    def label(option: Json) -> str:
        cards = " + ".join(names[card] for card in option["cards"] or [])
        five = option["choose"] and option["choose"]["cards"]
        return f"{option['type'].title()} {'five different cards' if five else cards}".strip()

    spell = {
        "target": lambda seat: seats[seat]["name"],
        "position": lambda depth: f"under {depth} of the cards" if depth else "on top",
    }
    move: Json = you["options"][pick("Your move", [*map(label, you["options"])])]
    for name, values in (move.pop("choose") or {}).items():
        if values:
            picked = [
                values.pop(pick(name.title(), [*map(spell.get(name, names.__getitem__), values)]))
                for _ in range(5 if name == "cards" else 1)
            ]
            move[name] = picked if name == "cards" else picked[0]
    return move


def sit_down(server: Server, options: Namespace) -> Json:
    if not server.token:
        server.token = server.ask(GUEST, name=options.name)["token"]
    if options.join:
        return dict(server.ask(JOIN, code=options.join)["match"])
    bots = options.bots or ([] if options.friends else ["NORMAL"])
    seats = 1 + options.friends + len(bots)
    return dict(server.ask(CREATE, preset=options.rules, seats=seats, bots=bots)["match"])


def play(server: Server, options: Namespace) -> None:
    match = sit_down(server, options)
    names = {card["id"]: card["name"] for card in server.ask(CARDS, **match["rules"])}
    again = f"uv run {sys.argv[0]} {options.server} --join {match['code']}"
    print(f"The room code is {match['code']}. To come back after Ctrl-C:")
    print(f"  KITTENS_TOKEN={server.token} {again}")
    answered = None
    for change, latest in server.subscribe(FOLLOW, id=match["id"]):
        match, you = change["match"], change["match"]["you"]
        for event in change["events"]:
            print(event["text"])
        if match["status"] in ("FINISHED", "CANCELLED"):
            return
        asked = you["options"] and you["seat"] in match["table"]["waitingOn"]
        if latest and asked and match["prompt"] != answered:
            try:
                move = choose_move(match, names)
                server.ask(MOVE, id=match["id"], prompt=match["prompt"], move=move)
                answered = match["prompt"]
            except Refused as refusal:
                # After these two the table has changed, and the subscription will say how.
                if refusal.code not in ("stale_prompt", "paused"):
                    raise
                print(refusal)
    sys.exit("You no longer sit at this table.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--name", default="Guest", help="unless KITTENS_TOKEN is set")
    parser.add_argument("--join", metavar="CODE", help="take a seat in someone's room")
    parser.add_argument("--friends", type=int, default=0, help="seats to keep for people")
    parser.add_argument("--bots", nargs="+", type=str.upper, help="easy, normal or hard")
    parser.add_argument("--rules", type=str.upper, help="classic, advanced, modern or party")
    options = parser.parse_args()
    try:
        with suppress(KeyboardInterrupt, EOFError):
            play(Server(options.server, os.getenv("KITTENS_TOKEN")), options)
    except (Refused, OSError, WebSocketException) as error:
        sys.exit(f"Cannot go on: {error}")


if __name__ == "__main__":
    main()
