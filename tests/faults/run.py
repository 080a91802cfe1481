"""One run: tables that keep playing, faults meanwhile, and the audit. Django must be set up."""

import asyncio
import itertools
import time
from random import Random

import httpx

from tests.faults.audit import audit_logs, audit_match, audit_ratings, audit_results
from tests.faults.client import Client
from tests.faults.faults import schedule
from tests.faults.tables import humans_in, play
from tests.fixtures.players import make_account
from tests.fixtures.service import is_healthy

# What each table plays, one match after another.
TABLES = ("rated", "rated", "rated", "rated", "bots", "bots", "absent", "reminded")
LAST_MATCHES_SECONDS = 300


class Run:
    def __init__(self, site, ledger, seed, faults):
        self.site, self.ledger, self.seed = site, ledger, seed
        self.faults = schedule(faults, Random(seed))
        self.regulars = [[make_account() for _ in range(humans_in(kind))] for kind in TABLES]
        # A player who has just been reminded or seen is not reminded again, so each waits once.
        self.forgetful = [make_account() for _ in range(1 + faults // 2)]
        self.breaking = True

    async def __call__(self):
        limits = httpx.Limits(max_connections=None)
        async with (
            self.site.running(),
            httpx.AsyncClient(trust_env=False, verify=False, limits=limits) as self.http,
        ):
            await self._expect_health("The site did not start")
            await self._add_webhooks()
            try:
                async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as tasks:
                    for number in range(len(TABLES)):
                        tasks.create_task(self._keep_playing(number))
                    await self._break_things()
                    limit.reschedule(asyncio.get_running_loop().time() + LAST_MATCHES_SECONDS)
            except TimeoutError:
                self.ledger.check(False, "Some matches never finished")
                return
            await self._expect_health("The site did not recover")
            for played in self.ledger.matches:
                await audit_match(played, self.ledger)
            await audit_results(self.site, self.ledger)
            await asyncio.to_thread(audit_ratings, self.ledger)
            audit_logs(self.site, self.ledger)

    async def _add_webhooks(self):
        hook = {"url": f"http://127.0.0.1:{self.site.hook_port}/"}
        for host, *_ in self.regulars:
            client = Client(self.http, self.site.urls, host, self.ledger, Random(self.seed))
            await client.must("POST", "/me/webhooks", hook)

    async def _expect_health(self, otherwise):
        await self.ledger.expect(lambda: all(map(is_healthy, self.site.urls)), otherwise, 300)

    async def _break_things(self):
        for number, (name, fault) in enumerate(self.faults, 1):
            luck = Random(f"{self.seed} fault {number}")
            # A fault that hits a part while it loads its code shows nothing.
            await self.ledger.expect(self.site.has_started, "A part did not start again", 300)
            await asyncio.sleep(luck.uniform(0.2, 2))
            print(f"{time.strftime('%X')} {number}/{len(self.faults)} {name}", flush=True)
            await fault(self.site, self.ledger, luck)
            self.ledger.counts["faults"] += 1
        self.breaking = False

    async def _keep_playing(self, table):
        kind, players = TABLES[table], self.regulars[table]
        for number in itertools.count():
            if kind == "reminded":
                if not self.forgetful:
                    return
                players = [players[0], self.forgetful.pop()]
            luck = Random(f"{self.seed} table {table} match {number}")
            # A match's players start out on different servers.
            servers = itertools.cycle([self.site.urls, self.site.urls[::-1]])
            clients = [Client(self.http, next(servers), one, self.ledger, luck) for one in players]
            await play(kind, clients, self.site, self.ledger, luck)
            self.ledger.counts[f"{kind} matches"] += 1
            if not self.breaking:
                return
