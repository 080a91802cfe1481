"""What goes wrong. Each fault ends by itself, and the next need not wait for full recovery."""

import asyncio
import signal
from contextlib import suppress

import psycopg
import redis

from tests.faults.tables import TURN
from tests.fixtures.deployment import family, kill_all


async def _moves_go_on(ledger, during):
    enough = ledger.counts["answered moves"] + 20
    await ledger.expect(
        lambda: ledger.counts["answered moves"] >= enough, f"Moves stopped while {during}"
    )


def _killing(kind):
    async def kill(site, ledger, luck):
        names = [f"{kind}{number}" for number in luck.choice(["1", "2", "12"])]
        match luck.choices(["one process", "the supervisor too", "the rest"], [2, 1, 7])[0]:
            case "one process":
                kill_all(family(site.parts[names[0]].process.pid)[-1:])
            case "the supervisor too":
                site.parts[names[0]].kill()
            case _:
                with site.crashed(*names):
                    await asyncio.sleep(luck.uniform(0, 1))

    return kill


async def kill_postgres(site, ledger, luck):
    with site.down("postgres"):
        await asyncio.sleep(luck.uniform(0, 2))


async def kill_redis(site, ledger, luck):
    with site.down("redis"):
        await asyncio.sleep(luck.uniform(0, 2))
        await _moves_go_on(ledger, "Redis was down")


async def freeze_redis(site, ledger, luck):
    server = site.parts["redis"]
    await ledger.expect(server.is_running, "Redis did not restart")
    server.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(luck.uniform(1, 3))
    await _moves_go_on(ledger, "Redis was frozen")
    server.process.send_signal(signal.SIGCONT)


async def wipe_the_broker(site, ledger, luck):
    with suppress(redis.ConnectionError), redis.from_url(site.parts["redis"].url) as broker:
        broker.flushall()


async def drop_connections(site, ledger, luck):
    with suppress(redis.ConnectionError), redis.from_url(site.parts["redis"].url) as broker:
        broker.client_kill_filter(_type="normal")
    with suppress(psycopg.OperationalError), psycopg.connect(site.parts["postgres"].url) as own:
        own.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )


async def outlast_a_turn(site, ledger, luck):
    with site.down("postgres") if luck.random() < 0.5 else site.crashed("web1", "web2"):
        await asyncio.sleep(TURN + 1)


SHORT = {
    **{f"kill {kind}": _killing(kind) for kind in ("web", "play", "slow", "beat")},
    "kill Postgres": kill_postgres,
    "kill Redis": kill_redis,
    "freeze Redis": freeze_redis,
    "wipe the broker": wipe_the_broker,
    "drop connections": drop_connections,
}


def schedule(count, luck):
    """Every short fault once in each round, and every fifth round a long outage too."""
    planned = []
    for number in range(count):
        long = [("outlast a turn", outlast_a_turn)] if number % 5 == 0 else []
        planned += luck.sample([*SHORT.items(), *long], len(SHORT) + len(long))
    return planned[:count]
