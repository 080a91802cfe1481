"""A service whose database holds many matches. A few are played, and SQL copies them."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import httpx
import psycopg

from benchmarks.copies import copy
from tests.fixtures.any_move import move_once, stop_in
from tests.fixtures.service import Service, wait_until

FORTNIGHT = {"turn": 14 * 86400, "window": 14 * 86400}
# Copies of a finished match keep only the end of its log, or building them would take an hour.
LAST_STEPS = 3


@dataclass
class Crowd:
    service: Service
    database: psycopg.Connection
    running: int
    # An admin who sits in many running matches, with their token and with their session.
    regular_id: str
    client: httpx.Client
    browser: httpx.Client
    guests: list[httpx.Client]
    # A finished eight-seat match of theirs.
    long_match: str

    def any_public_match(self, luck: Random) -> str:
        return f"01900002-0000-7000-8000-{luck.randrange(10, self.running, 10):012x}"


def numbered(kind: int, number: str) -> str:
    """SQL for the id of a copy."""
    return f"('0190000{kind}-0000-7000-8000-' || lpad(to_hex({number}), 12, '0'))::uuid"


def _multiply(crowd: Crowd, running: dict, finished: dict, matches: int, own: int) -> None:
    database, regular, players = crowd.database, crowd.regular_id, crowd.running
    name = {"name": "'Player ' || n", "name_key": "'player ' || n", "email": "''"}
    player = {"id": numbered(0, "n"), "is_staff": "false", "is_superuser": "false", **name}
    copy(database, "accounts_player", players, f"id = '{regular}'", **player)
    standing = {"player_id": numbered(0, "n"), "rated": "20", "points": "1000 + n % 997"}
    whose = f"player_id = '{regular}'"
    copy(database, "community_standing", players, whose, id="DEFAULT", **standing)

    ago = f"now() - ({matches} - n) * interval '30 s'"
    for kind, match, count in ((1, finished, matches - players), (2, running, players)):
        id, of_it = numbered(kind, "n"), f"match_id = '{match['id']}'"
        ended = {"ended_at": ago} if match is finished else {}
        listed = "CASE WHEN n % 10 = 0 THEN 'public' ELSE 'private' END"
        row = {"id": id, "code": f"'{kind}-' || n", "created_at": ago, "visibility": listed}
        copy(database, "games_match", count, f"id = '{match['id']}'", **row, **ended)

        def someone(seat: str) -> str:
            other = numbered(0, f"(n * 4 + {seat}) % {players} + 1")
            return f"CASE WHEN {seat} = 0 AND n <= {own} THEN '{regular}' ELSE {other} END"

        seat = {"match_id": id, "player_id": someone("number"), **ended}
        copy(database, "games_seat", count, of_it, **seat)
        result = {"match_id": id, "player_id": someone("place - 1"), "points_change": "n % 21 - 10"}
        copy(database, "community_result", count, of_it, id="DEFAULT", **result, **ended)
        if match is finished:
            of_it += f" AND version > {match['version'] - LAST_STEPS}"
        copy(database, "games_step", count, of_it, match_id=id, at=ago)


def _long_match(clients: list[httpx.Client], luck: Random) -> str:
    wishes = {"rules": {"preset": "party", "imploding": True}, "pace": "live", "clock": FORTNIGHT}
    match = stop_in("turn", clients, luck, **wishes)
    while waiting := match["table"]["waiting_on"]:
        match = move_once(match["id"], [clients[waiting[0]]], luck)
    return match["id"]


@contextmanager
def crowded(matches: int, own: int) -> Iterator[Crowd]:
    """A tenth of the matches are running, and there are as many accounts as that."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder)) as service,
        psycopg.connect(service.database_url, autocommit=True) as database,
    ):
        regular, luck = service.adduser("Regular", "--admin"), Random(1)
        clients = [service.client(regular.token), *map(service.guest, "BCDEFGH")]
        finished = stop_in("over", clients[:2], luck)
        running = stop_in("turn", clients[:4], luck, clock=FORTNIGHT)
        for _ in range(5):
            running = move_once(running["id"], clients[:4], luck)
        scored = "SELECT FROM community_result WHERE match_id = %s"
        wait_until(lambda: database.execute(scored, [finished["id"]]).rowcount)

        browser = httpx.Client(base_url=service.url, trust_env=False, timeout=120)
        browser.get(regular.link)
        me, *guests = clients
        regular_id, long_match = running["seats"][0]["player"], _long_match(clients, luck)
        crowd = Crowd(service, database, matches // 10, regular_id, me, browser, guests, long_match)
        # The copies are consistent, so checking their foreign keys would only take time.
        database.execute("SET session_replication_role = replica")
        _multiply(crowd, running, finished, matches, own)
        database.execute("RESET session_replication_role")
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")
        yield crowd
