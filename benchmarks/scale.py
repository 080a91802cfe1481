"""Build a large database, and time every operation and the background work on it.

uv run python -m benchmarks.scale [--matches 1000000] [--only wide|background]
"""

import os
from argparse import ArgumentParser

import django

from benchmarks.crowd import crowded


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000)
    parser.add_argument("--only", choices=("wide", "background"))
    args = parser.parse_args()
    with crowded(args.matches, own=500) as large, crowded(5000, own=50) as small:
        os.environ["DATABASE_URL"] = large.service.database_url
        os.environ["KITTENS_DATA"] = str(large.service.data)
        os.environ["DJANGO_SETTINGS_MODULE"] = "kittens_site.settings"
        django.setup()
        from benchmarks import background, wide

        long_match = large.client.get(f"/matches/{large.long_match}").json()
        print(f"The long match has {long_match['version']} versions. Times are in milliseconds.")
        if args.only != "background":
            wide.measure(small, large)
        small.service.stop()
        if args.only != "wide":
            background.measure(large, clocks=args.matches // 100)


if __name__ == "__main__":
    main()
