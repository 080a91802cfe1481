"""Play one match over REST and its stream: python bot.py [SERVER [ROOM_CODE]]"""

import json
import os
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"


def call(path: str, token: str | None, body: Any = None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    try:
        return urlopen(Request(f"{SERVER}/api/v1{path}", data, headers), timeout=60)
    except HTTPError as error:
        # These two only mean that the table has changed, and the stream will say how.
        if (problem := json.load(error))["code"] not in ("stale_prompt", "paused"):
            sys.exit(problem["detail"])
    except URLError as error:
        sys.exit(f"Cannot reach {SERVER}: {error.reason}")


def choose(you: dict[str, Any]) -> dict[str, Any]:
    """Draw while that is safe enough, and otherwise do anything legal. Improve this!"""
    if {"type": "draw"} in you["options"] and you["risk"] < 0.1:
        return {"type": "draw"}
    move = dict(random.choice(you["options"]))
    for name, values in move.pop("choose", {}).items():
        move[name] = random.sample(values, 5) if name == "cards" else random.choice(values)
    return move


token = os.getenv("KITTENS_TOKEN") or json.load(call("/guests", None, {"name": "Dice"}))["token"]
room = quote("".join(sys.argv[2:]))
start = (f"/rooms/{room}/join", {}) if room else ("/matches", {"bots": ["easy"]})
path = f"/matches/{json.load(call(start[0], token, start[1]))['id']}"
for line in call(f"{path}/stream?after=0", token):
    if line.startswith(b"data:") and "events" in (news := json.loads(line[5:])):
        match = news["match"]
        print(*(event["text"] for event in news["events"]), sep="\n")
        if match["status"] in ("finished", "cancelled"):
            sys.exit()
        if match["you"]["options"] and match["you"]["seat"] in match["table"]["waiting_on"]:
            call(f"{path}/moves", token, {"prompt": match["prompt"], "move": choose(match["you"])})
sys.exit("The stream ended before the match did.")
