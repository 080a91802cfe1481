"""The promises, checked once every match has ended."""

from collections import Counter

from games.engine.record import BadRecord, verify
from tests.faults.tables import ATTENTIVE


async def audit_match(played, ledger):
    record = await played.clients[0].must("GET", f"/matches/{played.id}/record")
    name = f"The {played.kind} match {played.id}"
    try:
        verify(record, played.commitment)
    except BadRecord as error:
        ledger.check(False, f"{name} does not verify: {error}")

    answered = Counter(_key(*move) for move in played.answered)
    stored = Counter(
        _key(entry["seat"], entry["prompt"], entry["move"])
        for entry in record["moves"]
        if entry["by"] == "player" and entry["move"]["type"] != "orders"
    )
    ledger.check(not answered - stored, f"{name} lost the moves {answered - stored}")
    ledger.check(not stored - answered, f"{name} has the unanswered moves {stored - answered}")

    timeouts = [entry["version"] for entry in record["moves"] if entry["by"] == "clock"]
    ledger.counts["timeouts"] += len(timeouts)
    if played.kind in ATTENTIVE:
        ledger.check(not timeouts, f"{name} timed a player out at versions {timeouts}")

    for seat, (began_at, streamed) in played.streamed.items():
        logged = await _events(played.clients[seat], played.id, began_at)
        ledger.counts["streams"] += 1
        ledger.check(streamed == logged, f"{name} streamed seat {seat} other events than it logged")


def _key(seat, prompt, move):
    # The order of a play's cards is free.
    fields = {name: sorted(value) if name == "cards" else value for name, value in move.items()}
    return seat, prompt, str(sorted(fields.items()))


async def _events(client, match, after):
    events, path = [], f"/matches/{match}/events?after={after}"
    while path:
        page = await client.must("GET", path)
        events += page["results"]
        path = page["next"] and page["next"].partition("/api/v1")[2]
    return events
