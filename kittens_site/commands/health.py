"""Ask a web server how the service is, and exit with 1 if a part is down."""

from argparse import ArgumentParser, Namespace

from kittens_site.running.probe import probe

PARTS = ("web", "database", "play", "slow")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", choices=PARTS, help="default: all of them")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")


def run(args: Namespace) -> int:
    checks = probe(args.host, args.port)
    parts = args.parts or PARTS
    for part in parts:
        print(part, {True: "ok", False: "down", None: "unknown"}[checks.get(part)])
    return 0 if all(checks.get(part) for part in parts) else 1
