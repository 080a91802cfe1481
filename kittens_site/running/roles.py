"""The processes that make up the service. Django must be set up before this is imported.

They are forked from one process that has loaded the code, which saves most of the time and memory
that each would take to load it for itself.
"""

import gc
import logging
import os
import resource
import signal
import socket
import warnings
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from typing import Any

import uvicorn
from celery import signals
from celery.apps.worker import install_worker_term_handler  # type: ignore[attr-defined]
from celery.exceptions import SecurityWarning
from celery.worker import state
from django.conf import settings
from django.db import connections

from kittens_site import observer
from kittens_site.asgi import application
from kittens_site.celery import app
from kittens_site.running.children import Child
from kittens_site.running.sockets import BoundedHttp, ImpatientWebSocket
from kittens_site.tally import Tally

# How many tasks each queue's worker runs at once. Slow tasks mostly wait on other servers.
SLOTS = {"play": 2, "slow": 4}

_TASKS_BETWEEN_COLLECTIONS = 50
_tasks_done = count(1)


def prepare_to_fork() -> None:
    import_module(settings.ROOT_URLCONF)
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.loader.import_default_modules()
    logging.captureWarnings(True)
    connections.close_all()
    # The collector would otherwise write to every object, and each child would get its own copy.
    gc.freeze()


def web(listener: socket.socket, processes: int) -> list[Child]:
    observer.tally = Tally(processes)
    return [
        Child(f"web {number + 1}", partial(_serve, listener, number), [listener.fileno()])
        for number in range(processes)
    ]


def worker(queue: str, slots: int | None = None) -> Child:
    return Child(f"worker {queue}", partial(_work, queue, slots or SLOTS[queue]))


def beat() -> Child:
    return Child("beat", lambda: app.Beat(quiet=True).run())


def _serve(listener: socket.socket, number: int) -> None:
    observer.tally.take_row(number)
    # A request's objects are freed by counting, so frequent collections would find next to nothing.
    gc.set_threshold(20_000)
    # Every open stream is an open file, and the usual limit is 1,024.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 1 << 20), most))
    config = uvicorn.Config(
        observer.observed(application),
        loop="uvloop",
        http=BoundedHttp,
        ws=ImpatientWebSocket,
        ws_max_size=1 << 16,
        # Node's WebSocket reports an error if it is still inflating when a socket closes.
        ws_per_message_deflate=False,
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


def _work(queue: str, slots: int) -> None:
    # Celery warns root about pickled messages, and this app accepts only JSON.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    if queue == "slow" and "polling_interval" in app.conf.broker_transport_options:
        app.conf.broker_transport_options["polling_interval"] = 0.25
    celery_worker = app.Worker(
        hostname=f"{queue}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="prefork",
        concurrency=slots,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )

    def once_ready(**kwargs: Any) -> None:
        install_worker_term_handler(celery_worker, verbose=False)
        finish_first = signal.getsignal(signal.SIGTERM)
        signal.signal(signal.SIGTERM, partial(_leave_if_idle, finish_first))
        signal.signal(signal.SIGCHLD, _leave_with_the_pool)

    signals.worker_ready.connect(once_ready)
    signals.task_postrun.connect(_collect_now_and_then)
    celery_worker.start()


def _collect_now_and_then(**kwargs: Any) -> None:
    # Python 3.14.4 puts off its collections in a process that allocates as slowly as a worker,
    # and the garbage of queries piles up (python/cpython#141890). One takes about 3 ms.
    if next(_tasks_done) % _TASKS_BETWEEN_COLLECTIONS == 0:
        gc.collect()


def _leave_if_idle(finish_first: Any, number: int, frame: object) -> None:
    # Celery takes four seconds to stop even with nothing to finish.
    if not state.reserved_requests:
        os._exit(0)
    finish_first(number, frame)


def _leave_with_the_pool(number: int, frame: object) -> None:
    # A pool process that is killed can take the lock on the pool's pipe with it, and no task would
    # run again. Ending the worker gets it a whole new pool from the supervisor.
    if state.should_stop is None and os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        os._exit(1)
