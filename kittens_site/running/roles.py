"""The three kinds of process that make up the service. Each needs Django to be set up."""

import os
import resource
import socket
import warnings
from contextlib import suppress

import uvicorn
from celery.exceptions import SecurityWarning

from kittens_site.celery import app

# How many tasks each queue's worker runs at once. Slow tasks mostly wait on other servers.
SLOTS = {"play": 2, "slow": 4}


def web(listener: socket.socket) -> None:
    # Every open stream is an open file, and the usual limit is 1,024.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 1 << 20), most))
    config = uvicorn.Config(
        "kittens_site.asgi:application",
        loop="uvloop",
        http="httptools",
        ws="websockets-sansio",
        ws_max_size=1 << 16,
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=4096,
        # Longer than a proxy keeps its idle connections, so that it never sends on a closing one.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])


def worker(queue: str, slots: int | None = None) -> None:
    # Celery warns root about pickled messages, and this app accepts only JSON.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    if queue == "slow":
        app.conf.broker_transport_options["polling_interval"] = 0.25
    app.Worker(
        hostname=f"{queue}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="prefork",
        concurrency=slots or SLOTS[queue],
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def beat() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.Beat(quiet=True).run()
