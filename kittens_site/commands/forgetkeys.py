"""Let a deployment start with changed keys.

The database forgets which keys it was served with, and notes those of the next `kittens serve`.
"""

from argparse import ArgumentParser, Namespace

from kittens_site.running.database import add_data_option, attached


def add_arguments(parser: ArgumentParser) -> None:
    add_data_option(parser)


def run(args: Namespace) -> None:
    with attached(args.data):
        from kittens_site.models import KeyDigest

        KeyDigest.objects.all().delete()
    print("The next part to start sets the keys that all must have.")
