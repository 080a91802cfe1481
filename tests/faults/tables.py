"""The kinds of match that are played, and how their players behave."""

import asyncio
import uuid
from contextlib import aclosing

from tests.faults.ledger import Played
from tests.fixtures.any_move import choose, hurry

# Attentive players answer at once, so they miss this only if an outage is charged to them.
TURN = 12
_CLOCK = {"turn": TURN, "window": TURN}

KINDS = {
    "rated": {"seats": 3, "pace": "live", "clock": _CLOCK, "rated": True},
    "bots": {"seats": 3, "bots": ["normal"], "pace": "correspondence", "clock": _CLOCK},
    # The second seat never moves, so the sweep must, and then its stand-in.
    "absent": {"pace": "live", "clock": {"turn": 1, "window": 1}, "stand_ins": True},
    # The second seat does nothing until its reminder has come.
    "reminded": {"pace": "correspondence"},
}
ATTENTIVE = ("rated", "bots")


def humans_in(kind):
    return KINDS[kind].get("seats", 2) - len(KINDS[kind].get("bots", []))


async def play(kind, clients, site, ledger, luck):
    """Play one match to its end."""
    host, *others = clients
    rules = {"preset": luck.choice(["classic", "modern", "party"])}
    once = {"Idempotency-Key": str(uuid.uuid4())}
    match = await host.must("POST", "/matches", KINDS[kind] | {"rules": rules}, once)
    played = Played(kind, match["id"], match["commitment"], {0: host})
    ledger.matches.append(played)
    for client in others:
        joined = await client.must("POST", f"/rooms/{match['code']}/join")
        played.clients[joined["you"]["seat"]] = client
    async with asyncio.TaskGroup() as seats:
        for seat in played.clients:
            seats.create_task(_sit(played, seat, site, ledger, luck))


async def _sit(played, seat, site, ledger, luck):
    client, last_answered = played.clients[seat], None
    async with aclosing(client.follow(played.id)) as stream:
        async for message in stream:
            match = message["match"]
            began_at, events = played.streamed.setdefault(seat, (match["version"], []))
            events += [event for event in message["events"] if event["version"] > began_at]
            if match["status"] == "finished":
                return
            if not match["you"]["options"] or match["prompt"] == last_answered:
                continue
            if seat and played.kind == "absent":
                continue
            if seat and played.kind == "reminded" and last_answered is None:
                address = client.player.email
                await ledger.expect(
                    lambda address=address: address in site.mailed,
                    f"No reminder reached {address} for match {played.id}",
                    seconds=180,
                )
                ledger.counts["reminders"] += 1
            last_answered = match["prompt"]
            await _move(played, seat, match, ledger, luck)


async def _move(played, seat, match, ledger, luck):
    # Slow enough that faults find matches in every phase.
    await asyncio.sleep(luck.uniform(0, 0.1))
    pick = luck.choice([choose, hurry])
    body = {"prompt": match["prompt"], "move": pick(match["you"]["options"], luck)}
    answer = await played.clients[seat].call("POST", f"/matches/{played.id}/moves", body)
    if answer.status_code == 200:
        played.answered.append((seat, body["prompt"], body["move"]))
        ledger.counts["answered moves"] += 1
    else:
        ledger.check(answer.status_code == 409, f"An offered move was refused: {answer.text}")
