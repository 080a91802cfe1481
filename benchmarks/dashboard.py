"""Time each page of the dashboard, over HTTP, on a server with many matches stored.

    uv run python -m benchmarks.dashboard [--matches 100000]

It runs `kittens demo`, then copies its matches with their seats and logs, and its players (one
for every five matches) with their cases, sanctions and audit rows.
"""

import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median, quantiles

import httpx
import psycopg

from benchmarks.copies import copy
from tests.fixtures.service import Service

TARGET_MS, REQUESTS = 300, 40

LISTS = (
    "",
    "moderation/case/",
    "moderation/case/?status__exact=open",
    "moderation/case/?q=nobody",
    "moderation/appeal/",
    "moderation/sanction/",
    "moderation/auditentry/",
    "moderation/auditentry/?q=nobody",
    "accounts/player/",
    "accounts/player/?q=nobody",
    "accounts/sitepolicy/1/change/",
    "games/match/",
    "games/match/?p=500",
    "games/match/?status__exact=cancelled",
    "games/match/?trouble=overdue",
    "games/match/?q=marmalade",
)
SCREENS = {
    "moderation/case": "SELECT id FROM moderation_case WHERE accused_name = 'Loudmouth'",
    "moderation/appeal": "SELECT id FROM moderation_appeal",
    "moderation/sanction": "SELECT id FROM moderation_sanction WHERE kind = 'suspend'",
    "accounts/player": "SELECT id FROM accounts_player WHERE name = 'Marmalade'",
    "games/match": "SELECT id FROM games_match ORDER BY version DESC",
}


def other(column: str) -> str:
    return f"md5({column}::text || n)::uuid"


def fill(database: psycopg.Connection, matches: int) -> None:
    def times(wanted: int, table: str) -> int:
        return -(-wanted // database.execute(f"SELECT count(*) FROM {table}").fetchone()[0])

    # The copies keep the demo's players, who so end up with thousands of matches each.
    ended = "match_id IN (SELECT id FROM games_match WHERE status = 'finished')"
    copies = times(matches, "games_match WHERE status = 'finished'")
    copy(database, "games_seat", copies, ended, match_id=other("match_id"))
    copy(database, "games_step", copies, ended, match_id=other("match_id"))
    copy(database, "games_match", copies, "status = 'finished'", id=other("id"), code="code || n")
    copies = times(matches // 5, "accounts_player")
    copy(
        database,
        "accounts_player",
        copies,
        "NOT is_staff",
        id=other("id"),
        name_key="name_key || n",
    )
    theirs = {"id": other("id"), "case_id": other("case_id")}
    copy(database, "moderation_case", copies, id=other("id"), accused_id=other("accused_id"))
    copy(database, "moderation_report", copies, **theirs, reporter_id=other("reporter_id"))
    copy(
        database,
        "moderation_sanction",
        copies,
        **theirs,
        player_id=other("player_id"),
        status="'expired'",
    )
    copy(database, "moderation_auditentry", copies, id="id + 100 * n", case_id=other("case_id"))
    database.commit()
    database.execute("ANALYZE")


def milliseconds(browser: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    browser.get(f"/admin/{path}").raise_for_status()
    return (time.perf_counter() - began) * 1000


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    matches = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        link = service.run("demo", "--matches", "50").stdout.split()[-1]
        with psycopg.connect(service.database_url) as database:
            rows = {name: database.execute(query).fetchone()[0] for name, query in SCREENS.items()}
            fill(database, matches)
            stored = database.execute("SELECT count(*) FROM games_match").fetchone()[0]
        print(f"{stored:,} matches. Milliseconds over {REQUESTS} requests:\nmedian    p95  page")
        browser, worst = httpx.Client(base_url=service.url, trust_env=False, timeout=60), 0.0
        browser.get(link)
        for path in (*LISTS, *(f"{name}/{row}/change/" for name, row in rows.items())):
            taken = [milliseconds(browser, path) for _ in range(REQUESTS)]
            worst = max(worst, p95 := quantiles(taken, n=20)[-1])
            print(f"{median(taken):6.0f} {p95:6.0f}  /admin/{path}")
    return worst > TARGET_MS


if __name__ == "__main__":
    raise SystemExit(main())
