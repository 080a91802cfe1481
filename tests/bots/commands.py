"""Runs a command of `kittens` in this process."""

from argparse import ArgumentParser
from importlib import import_module


def kittens(name, *arguments):
    command, parser = import_module(f"kittens_site.commands.{name}"), ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args([*map(str, arguments)]))
