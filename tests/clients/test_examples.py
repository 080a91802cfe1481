import os
import random
import re
import socket
import subprocess
import sys
from pathlib import Path

from tests.fixtures.graphql import token_of
from tests.fixtures.matches import random_move

EXAMPLES = Path(__file__).parents[2] / "examples"


def start(example, *arguments, **environment):
    return subprocess.Popen(
        [sys.executable, EXAMPLES / example, *arguments],
        env=os.environ | {"no_proxy": "*"} | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process, typed=""):
    try:
        return (*process.communicate(typed, timeout=120), process.returncode)
    finally:
        process.kill()


def winning_line(client):
    (match,) = client.get("/matches").json()["results"]
    assert match["status"] == "finished"
    return client.get(f"/matches/{match['id']}/events?limit=1000").json()["results"][-1]["text"]


def test_the_bot_plays_a_house_bot_to_the_end(server):
    me = server.guest("Dice")
    said, complaints, status = finish(start("bot.py", server.url, KITTENS_TOKEN=token_of(me)))
    assert (complaints, status) == ("", 0)
    assert said.splitlines()[-1] == winning_line(me)


def test_a_person_at_the_terminal_plays_the_bot(server):
    me, luck = server.guest("Ada"), random.Random(1)
    options = "--friends", "1", "--rules", "advanced"
    terminal = start(
        "terminal.py", server.url, *options, KITTENS_TOKEN=token_of(me), PYTHONUNBUFFERED="1"
    )
    code = re.search(r"room code is (\w+)", terminal.stdout.readline())[1]
    bot = start("bot.py", server.url, f"{code[:3]} {code[3:]}".lower())
    typed = ["what?", "99", *(f" {luck.randint(1, 4)}" for _ in range(5000))]
    said, complaints, status = finish(terminal, "\n".join(typed))
    assert (complaints, status) == ("", 0)
    assert finish(bot)[1:] == ("", 0)
    assert said.splitlines()[-1].endswith(winning_line(me))


def test_the_examples_say_why_they_were_refused(server):
    refusal = server.guest("Ada").post("/rooms/nowhere/join").json()["detail"]
    for arguments in (["bot.py", server.url], ["terminal.py", server.url, "--join"]):
        _, complaints, status = finish(start(*arguments, "nowhere"))
        assert (complaints.strip().removeprefix("Cannot go on: "), status) == (refusal, 1)


def test_the_terminal_skips_the_questions_that_passed_while_its_player_thought(server):
    ada, bob, luck = server.guest("Ada"), server.guest("Bob"), random.Random(1)
    match = ada.post("/matches", json={"first": 0}).json()
    bob.post(f"/rooms/{match['code']}/join")
    environment = {"KITTENS_TOKEN": token_of(ada), "PYTHONUNBUFFERED": "1"}
    terminal = start("terminal.py", server.url, "--join", match["code"], **environment)
    next(line for line in terminal.stdout if line.startswith("Your hand"))
    path = f"/matches/{match['id']}"
    while (match := ada.get(path).json())["status"] == "playing":
        mover = (ada, bob)[match["table"]["waiting_on"][0]]
        move = random_move(mover.get(path).json()["you"]["options"], luck)
        mover.post(f"{path}/moves", json={"prompt": match["prompt"], "move": move})
    said, complaints, status = finish(terminal, "1\n" * 500)
    assert (complaints, status) == ("", 0)
    # The last message may still have been on its way.
    assert said.count("Your hand") <= 1


def test_the_examples_say_when_they_lose_their_seat(server):
    ada = server.guest("Ada")
    match = ada.post("/matches", json={"seats": 3}).json()
    path = f"/matches/{match['id']}"
    for example, *join in (["bot.py"], ["terminal.py", "--join"]):
        process = start(example, server.url, *join, match["code"], PYTHONUNBUFFERED="1")
        next(line for line in process.stdout if "joined" in line)
        ada.delete(f"{path}/seats/1").raise_for_status()
        _, complaints, status = finish(process)
        assert (len(complaints.splitlines()), status) == (1, 1)


def test_the_bot_says_when_there_is_no_server():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert finish(start("bot.py", url))[1].startswith(f"Cannot reach {url}: ")
