"""Run the whole service: Postgres, the web server, the workers and beat."""

import os
import shutil
import socket
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from functools import partial

import django
import segno
from django.conf import settings

from kittens_site.running import CannotRun
from kittens_site.running.address import add_web_options, listen
from kittens_site.running.database import add_data_option, migrate, use_folder
from kittens_site.running.folder import announce, claim, data_folder
from kittens_site.running.lan import lan_addresses
from kittens_site.running.postgres import running_cluster
from kittens_site.running.probe import probe
from kittens_site.running.supervisor import exit_on_stop_signals, supervise

SHARED_SETTINGS = ("DATABASE_URL", "REDIS_URL", "KITTENS_URL")


def add_arguments(parser: ArgumentParser) -> None:
    add_web_options(parser)
    add_data_option(parser)
    parser.add_argument(
        "--lan", action="store_true", help="serve the local network, and print a QR code for phones"
    )


def run(args: Namespace) -> None:
    exit_on_stop_signals()
    data = use_folder(args.data)
    with ExitStack() as stack:
        if service := stack.enter_context(claim(data)):
            raise CannotRun(f"Kittens is already running on {data}, at {service['KITTENS_URL']}.")
        listener = stack.enter_context(listen("0.0.0.0" if args.lan else "127.0.0.1", args.port))
        port = listener.getsockname()[1]
        _choose_address(port, args.lan)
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

        from kittens_site.running import roles

        roles.prepare_to_fork()
        children = [*roles.web(listener, args.workers), *map(roles.worker, roles.SLOTS)]
        supervise([*children, roles.beat()], also=database, greet=partial(_greet, port, args.lan))


def _choose_address(port: int, lan: bool) -> None:
    hosts = ["127.0.0.1"]
    if lan:
        hosts = [*lan_addresses(), f"{socket.gethostname().partition('.')[0].lower()}.local"]
        os.environ["KITTENS_HOSTS"] = ",".join([os.environ.get("KITTENS_HOSTS", ""), *hosts])
    os.environ["KITTENS_URL"] = os.environ.get("KITTENS_URL") or f"http://{hosts[0]}:{port}"


def _greet(port: int, lan: bool) -> bool:
    if not all(probe("127.0.0.1", port).values()):
        return False
    if lan:
        segno.make_qr(settings.KITTENS_URL).terminal(compact=True)
    print(f"Kittens is ready at {settings.KITTENS_URL}")
    print(f"Its data is in {data_folder()}. Press Ctrl-C to stop.", flush=True)
    return True
