"""Run the whole service: Postgres, the web server, the workers and beat."""

import gc
import os
import shutil
import socket
import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from functools import partial
from importlib import import_module

import django
from django.conf import settings
from django.db import connections

from kittens_site.running import CannotRun
from kittens_site.running.address import listen
from kittens_site.running.children import Child, stop
from kittens_site.running.database import add_data_option, migrate, use_folder
from kittens_site.running.folder import announce, claim
from kittens_site.running.postgres import running_cluster
from kittens_site.running.supervisor import Supervisor, exit_on_stop_signals

SHARED_SETTINGS = ("DATABASE_URL", "REDIS_URL", "KITTENS_URL")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    add_data_option(parser)
    parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help="web processes (default: %(default)s)"
    )


def run(args: Namespace) -> None:
    exit_on_stop_signals()
    data = use_folder(args.data)
    with ExitStack() as stack:
        if service := stack.enter_context(claim(data)):
            raise CannotRun(f"Kittens is already running on {data}, at {service['KITTENS_URL']}.")
        listener = stack.enter_context(listen("127.0.0.1", args.port))
        if not os.environ.get("KITTENS_URL"):
            os.environ["KITTENS_URL"] = f"http://127.0.0.1:{listener.getsockname()[1]}"
        database = []
        if not os.environ.get("DATABASE_URL"):
            cluster = stack.enter_context(running_cluster(data))
            os.environ["DATABASE_URL"] = cluster.url
            database.append(cluster.child)
        django.setup()
        migrate()
        shutil.rmtree(data / "queue", ignore_errors=True)
        shared = {name: os.environ[name] for name in SHARED_SETTINGS if name in os.environ}
        stack.enter_context(announce(data, shared))

        children = _children(listener, args.workers)
        stack.callback(stop, children, patience=5)
        for child in children:
            child.start()
        supervisor = Supervisor([*database, *children])
        print(f"Kittens is ready at {settings.KITTENS_URL}\nIts data is in {data}", flush=True)
        while True:
            supervisor.restart_the_dead()
            time.sleep(0.25)


def _children(listener: socket.socket, web_processes: int) -> list[Child]:
    # Loaded once and then forked, the code takes a quarter of the time and memory.
    roles = import_module("kittens_site.running.roles")
    import_module("kittens_site.asgi")
    import_module(settings.ROOT_URLCONF)
    connections.close_all()
    gc.freeze()
    return [
        *(
            Child(f"web {number + 1}", partial(roles.web, listener), [listener.fileno()])
            for number in range(web_processes)
        ),
        *(Child(f"worker {queue}", partial(roles.worker, queue)) for queue in roles.SLOTS),
        Child("beat", roles.beat),
    ]
