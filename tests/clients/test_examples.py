import os
import random
import re
import subprocess
import sys
from pathlib import Path

from tests.fixtures.graphql import token_of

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
    bot = start("bot.py", server.url, code.lower())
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
