"""Write schema.graphql and docs/reference.md from the code: uv run python docs/regenerate.py"""

import importlib
import os
import pkgutil
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import django
from graphql import lexicographic_sort_schema, print_schema

ROOT = Path(__file__).resolve().parents[1]
# These settings make their keys in a throwaway folder.
sys.path.insert(0, str(ROOT))
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from accounts.refusals import CODES  # noqa: E402
from games.engine.events import KINDS, Kind  # noqa: E402
from games.graphql.schema import schema  # noqa: E402
from games.operations.registry import Operation, all_operations  # noqa: E402

HEAD = """# Reference

Every operation, event type and error code. `uv run python docs/regenerate.py` writes this page and
[schema.graphql](../schema.graphql), which describes each field. [api.md](api.md) and
[graphql.md](graphql.md) explain how they fit together.

## Operations

Paths are under `/api/v1`. An operation's name is its OpenAPI id and its GraphQL field. A scope in
brackets means that it also works without a token. `?` marks an optional field.
"""


def table(heads: str, rows: Iterable[Iterable[object]]) -> str:
    columns = heads.split(", ")
    lines = [columns, ["---"] * len(columns), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def summary(description: str) -> str:
    return " ".join(description.partition("\n\n")[0].split())


def operation_row(operation: Operation) -> list[str]:
    path = re.sub(r"<\w+:(\w+)>", r"{\1}", operation.path)
    fields = operation.takes().fields
    gives = f"`{operation.gives.__name__}`" if operation.gives else "nothing"
    return [
        f"`{operation.name}`",
        f"`{operation.method} /{path}`",
        f"({operation.needs})" if operation.strangers else operation.needs,
        code(name if field.required else f"{name}?" for name, field in fields.items()),
        f"a page of {gives}" if operation.paged else gives,
        summary(operation.description),
    ]


def event_row(name: str, kind: Kind) -> list[str]:
    secret = f"`{kind.secret}`, seen by {code(kind.seen_by)}" if kind.secret else ""
    return [f"`{name}`", code(kind.fields), secret, kind.meaning]


def reference() -> str:
    topics: dict[str, list[Operation]] = {}
    for operation in all_operations():
        topics.setdefault(operation.run.__module__, []).append(operation)
    parts = [HEAD]
    for module, operations in sorted(topics.items()):
        parts += [
            f"### {module.rpartition('.')[2].replace('_', ' ').capitalize()}\n",
            table("name, REST, scope, takes, gives, does", map(operation_row, operations)),
        ]
    subscriptions = schema.graphql_schema.subscription_type.fields.items()
    codes = sorted(CODES.values(), key=lambda each: (each.status, each.name))
    parts += [
        "## Subscriptions\n",
        "They need the `read` scope. [api.md](api.md#streams) has their server-sent twins.\n",
        table(
            "name, takes, gives, does",
            (
                [f"`{n}`", code(f.args), f"`{f.type}`", summary(f.description)]
                for n, f in subscriptions
            ),
        ),
        "## Events\n",
        "Each also has `version`, `type`, `text` and `at`. Others get null for a secret field.\n",
        table("type, fields, secret, meaning", (event_row(*each) for each in KINDS.items())),
        "## Error codes\n",
        "The `code` of a REST problem document, and the `extensions.code` of a GraphQL error.\n",
        table("code, status, meaning", ([f"`{c.name}`", c.status, c.meaning] for c in codes)),
    ]
    return "\n".join(parts)


def main(folder: Path) -> None:
    # A code is declared beside the rule that raises it.
    for package in ("accounts", "games"):
        for module in pkgutil.walk_packages([str(ROOT / package)], f"{package}."):
            importlib.import_module(module.name)
    written = {
        "schema.graphql": f"{print_schema(lexicographic_sort_schema(schema.graphql_schema))}\n",
        "docs/reference.md": reference(),
    }
    for name, text in written.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT)
