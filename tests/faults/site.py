"""Two web servers, two workers for each queue and two beats, on one Postgres and one Redis."""

import asyncio
import signal
from contextlib import ExitStack, asynccontextmanager, contextmanager
from email import message_from_bytes

from aiohttp import web
from aiosmtpd.smtp import SMTP

from kittens_site.running.postgres import running_cluster
from tests.fixtures.deployment import Part, Redis, family, kill_all
from tests.fixtures.service import KITTENS, free_port


class Postgres:
    """The cluster, handled like a `Part`."""

    def __init__(self, cluster):
        self.url, self._child = cluster.url, cluster.child
        self.start, self.is_running = cluster.child.start, cluster.child.is_running

    def kill(self):
        if self.is_running():
            kill_all(family(self._child.pid))


class Site:
    def __init__(self, folder, cluster, redis):
        self.folder = folder
        self.mail_port, self.hook_port = free_port(), free_port()
        # The addresses that got mail, and the players and matches of the results that were posted.
        self.mailed, self.posted = set(), set()
        ports = [free_port(), free_port()]
        self.urls = [f"http://127.0.0.1:{port}" for port in ports]
        self.environment = {
            "KITTENS_DATA": str(folder / "data"),
            "KITTENS_URL": self.urls[0],
            "DATABASE_URL": cluster.url,
            "REDIS_URL": redis.url,
            "EMAIL_URL": f"smtp://127.0.0.1:{self.mail_port}",
            "EMAIL_FROM": "kittens@example.org",
            "KITTENS_REMINDER_DELAY": "1",
            "KITTENS_ALLOWED_NETWORKS": "127.0.0.1/32",
            "KITTENS_RATE_SCALE": "10000",
        }
        self.served = {}
        for number, port in enumerate(ports, 1):
            options = {"web": ["--port", str(port)], "play": [], "slow": [], "beat": []}
            for kind, extra in options.items():
                command, log = [*KITTENS, "serve", kind, *extra], folder / f"{kind}{number}.log"
                self.served[log.stem] = Part(command, log, self.environment)
        self.parts = {"postgres": Postgres(cluster), "redis": redis, **self.served}
        self._held_down = set()

    @contextmanager
    def down(self, *names):
        """Kill these parts outright, and keep them from restarting until the block ends."""
        self._held_down.update(names)
        for name in names:
            self.parts[name].kill()
        yield
        self._held_down.difference_update(names)

    @contextmanager
    def crashed(self, *names):
        """The same, but each part's supervisor is only frozen, and so brings it back at once."""
        supervisors = [self.served[name].process for name in names]
        for supervisor in supervisors:
            supervisor.send_signal(signal.SIGSTOP)
            kill_all(family(supervisor.pid)[1:])
        yield
        for supervisor in supervisors:
            supervisor.send_signal(signal.SIGCONT)

    def has_started(self):
        """Whether every part has loaded its code and forked its server."""
        return all(
            part.is_running() and len(family(part.process.pid)) > 1 for part in self.served.values()
        )

    @asynccontextmanager
    async def running(self):
        """Take in mail and webhooks, and restart what has ended, as Docker or systemd would."""
        loop = asyncio.get_running_loop()
        mail = await loop.create_server(
            lambda: SMTP(self, hostname="localhost"), "127.0.0.1", self.mail_port
        )
        hooks = await loop.create_server(web.Server(self._take_post), "127.0.0.1", self.hook_port)
        with ExitStack() as stack:
            stack.callback(mail.close)
            stack.callback(hooks.close)
            for part in self.served.values():
                stack.enter_context(part)
            stack.callback(asyncio.create_task(self._keep_up()).cancel)
            yield

    async def _keep_up(self):
        while True:
            await asyncio.sleep(0.1)
            for name, part in self.parts.items():
                if name not in self._held_down and not part.is_running():
                    part.start()

    async def _take_post(self, request):
        body = await request.json()
        if body["type"] == "reminder.result":
            self.posted.add((body["data"]["player"], body["data"]["match"]))
        return web.Response()

    async def handle_DATA(self, server, session, envelope):
        self.mailed.add(message_from_bytes(envelope.content)["To"])
        return "250 OK"


@contextmanager
def site_in(folder):
    with running_cluster(folder) as cluster, Redis(folder) as redis:
        yield Site(folder, cluster, redis)
