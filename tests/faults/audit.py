"""The promises, checked once every match has ended."""

import time
from collections import Counter
from math import isclose

from games.community.models import Result, Standing
from games.community.ratings import Skill, rate
from games.engine.record import BadRecord, verify
from games.models import FollowUp, Match
from tests.faults.tables import ATTENTIVE, KINDS


async def audit_match(played, ledger):
    record = await played.clients[0].must("GET", f"/matches/{played.id}/record")
    name = f"The {played.kind} match {played.id}"
    try:
        verify(record, played.commitment)
    except BadRecord as error:
        ledger.check(False, f"{name} does not verify: {error}")

    played.places = [seat["place"] for seat in record["seats"]]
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


async def audit_results(site, ledger):
    """Each host's webhook hears how each of their correspondence matches ended."""
    owed = {
        (str(played.clients[0].player.id), played.id)
        for played in ledger.matches
        if KINDS[played.kind]["pace"] == "correspondence"
    }
    ledger.counts["webhook results"] = len(owed)
    await ledger.expect(lambda: owed <= site.posted, "A result never reached its webhook")


def audit_ratings(ledger):
    """Work every rating out afresh from the places, and compare."""
    give_up = time.monotonic() + 60
    while FollowUp.objects.filter(kind="score").exists() and time.monotonic() < give_up:
        time.sleep(0.2)
    ledger.check(Match.objects.count() == len(ledger.matches), "A retry made a second match")
    skills, seatings = {}, Counter()
    for played in ledger.matches:
        players = [played.clients[seat].player.id for seat in sorted(played.clients)]
        seatings.update(players)
        if played.kind == "rated":
            before = [skills.get(player, Skill()) for player in players]
            skills.update(zip(players, rate(before, played.places), strict=True))
    results = Counter(Result.objects.values_list("player", flat=True))
    counted = dict(Standing.objects.values_list("player", "played"))
    ledger.check(results == counted == seatings, "A match was scored twice, or never")
    for standing in Standing.objects.filter(player__in=skills):
        ledger.counts["ratings"] += 1
        stored, due = (standing.mu, standing.sigma), skills[standing.player_id]
        ledger.check(
            all(map(isclose, stored, due, strict=True)), f"A rating is {stored}, and not {due}"
        )


def audit_logs(site, ledger):
    for part in site.served.values():
        ledger.check("Traceback" not in part.log.read_text(), f"{part.log} holds a traceback")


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
