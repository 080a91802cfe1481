"""How long reminders that fall due at once take to reach a mail server on this machine.

uv run python -m benchmarks.reminders [--reminders N] [--matches N]
"""

import argparse
import os
import platform
import time

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import Envelope

from benchmarks.crowd import Crowd, crowded, numbered
from benchmarks.footprint import cpu_seconds
from tests.fixtures.service import free_port, wait_until

DOMAIN = "players.example"


class Mailboxes:
    def __init__(self) -> None:
        self.mails: list[str] = []

    async def handle_DATA(self, server: object, session: object, envelope: Envelope) -> str:
        self.mails += [address for address in envelope.rcpt_tos if address.endswith(DOMAIN)]
        return "250 OK"


def measure(crowd: Crowd, mailboxes: Mailboxes, count: int) -> None:
    """Each is for another player and another match, so that no two share a mail."""
    crowd.database.execute(f"""
        INSERT INTO account_emailaddress (user_id, email, verified, "primary")
        SELECT id, id || '@{DOMAIN}', true, true FROM accounts_player WHERE name LIKE 'Player %'
    """)
    crowd.database.execute("ANALYZE account_emailaddress")
    began, cpu = time.monotonic(), cpu_seconds(crowd.service)
    # What a move would have left, longer ago than the delay.
    crowd.database.execute(f"""
        INSERT INTO games_followup (kind, match_id, player_id, prompt, version, at)
        SELECT 'asked', id, player_id, (state ->> 'prompt')::int, version, now() - interval '1 h'
        FROM games_match JOIN games_seat ON match_id = id AND number = waiting[1]
        WHERE id BETWEEN {numbered(2, "1")} AND {numbered(2, str(count))}
    """)
    wait_until(lambda: len({*mailboxes.mails}) >= count, 1200, "the mail")
    seconds, cpu = time.monotonic() - began, cpu_seconds(crowd.service) - cpu
    print(f"{count:,} reminders arrived as {len(mailboxes.mails):,} mails in {seconds:.1f} s")
    print(f"CPU of the service and Postgres: {1000 * cpu / count:.1f} ms a mail")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a burst of reminders by mail.")
    parser.add_argument("--reminders", type=int, default=10_000)
    parser.add_argument("--matches", type=int, default=1_000_000, help="stored in the database")
    options = parser.parse_args()
    if options.matches < 40 * options.reminders:
        parser.error("Every reminder needs a player of its own, which takes 40 matches each.")
    mailboxes = Mailboxes()
    server = Controller(mailboxes, "127.0.0.1", free_port())
    server.start()
    os.environ["EMAIL_URL"] = f"smtp://127.0.0.1:{server.port}"
    print(f"{os.process_cpu_count()} cores, {platform.machine()}, {options.matches:,} matches")
    with crowded(options.matches, own=0) as crowd:
        measure(crowd, mailboxes, options.reminders)
    server.stop()


if __name__ == "__main__":
    main()
