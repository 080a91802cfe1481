"""The `kittens` command: our own commands, then our apps', then Django's."""

import ast
import os
import sys
import warnings
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from kittens_site.running import CannotRun

HERE = Path(__file__).parent
DJANGO_DATABASE_COMMANDS = {
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dbshell",
    "dumpdata",
    "loaddata",
    "migrate",
    "shell",
    "showmigrations",
    "sqlmigrate",
}


def main() -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "kittens_site.settings"
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        if name in ("-h", "--help"):
            print(_overview())
        elif name == "--version":
            print(version("kittens"))
        elif name in _own_commands():
            return _run_own(name, arguments)
        else:
            _run_djangos(name, arguments)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from django.core.exceptions import ImproperlyConfigured
        from django.db import OperationalError

        if not isinstance(error, CannotRun | ImproperlyConfigured | OperationalError):
            raise
        print(f"kittens: {error}", file=sys.stderr)
        return 1
    return 0


def _own_commands() -> dict[str, Path]:
    return {path.stem: path for path in HERE.glob("commands/[!_]*.py")}


def _app_commands() -> dict[str, Path]:
    places = ("accounts", "games", "games/*")
    return {
        path.stem: path
        for place in places
        for path in HERE.parent.glob(f"{place}/management/commands/[!_]*.py")
    }


def _overview() -> str:
    lines = [
        "usage: kittens COMMAND [options]",
        "",
        "An open server for the exploding-cats game.",
        "",
    ]
    # Read, not imported: importing an app's command needs Django, its settings and its keys.
    for name, path in sorted((_own_commands() | _app_commands()).items()):
        summary = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        lines.append(f"  {name:<10} {summary.partition('\n')[0]}")
    lines += [
        "",
        "`kittens COMMAND --help` lists its options, and `kittens help` Django's commands.",
    ]
    return "\n".join(lines)


def _run_own(name: str, arguments: list[str]) -> int:
    command = import_module(f"kittens_site.commands.{name}")
    parser = ArgumentParser(
        f"kittens {name}", description=command.__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    command.add_arguments(parser)
    return command.run(parser.parse_args(arguments)) or 0


def _run_djangos(name: str, arguments: list[str]) -> None:
    from django.conf import settings
    from django.core.management import execute_from_command_line

    from kittens_site.running.database import add_data_option, attached, use_folder

    parser = ArgumentParser(f"kittens {name}", add_help=False, allow_abbrev=False)
    add_data_option(parser)
    options, arguments = parser.parse_known_args(arguments)
    command_line = ["kittens", name, *arguments]
    needs_database = name in DJANGO_DATABASE_COMMANDS or name in _app_commands()
    if needs_database and not {"-h", "--help"} & {*arguments}:
        with attached(options.data, migrated=name not in ("migrate", "showmigrations")):
            execute_from_command_line(command_line)
        return
    if needs_database:
        print(parser.format_help())
    use_folder(options.data)
    # Django would hide a bad setting behind "unknown command".
    settings.INSTALLED_APPS  # noqa: B018
    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
    execute_from_command_line(command_line)
