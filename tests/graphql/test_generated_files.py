import re
import runpy
from pathlib import Path

from graphql import parse, validate

from tests.fixtures.graphql import SCHEMA

ROOT = Path(__file__).parents[2]


def test_the_committed_schema_and_reference_are_current(tmp_path):
    runpy.run_path(str(ROOT / "docs/regenerate.py"))["main"](tmp_path)
    for name in ("schema.graphql", "docs/reference.md"):
        current = (tmp_path / name).read_bytes() == (ROOT / name).read_bytes()
        assert current, f"{name} is out of date. Run: uv run python docs/regenerate.py"


def test_the_queries_in_the_docs_fit_the_schema():
    pages = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    queries = re.findall(r"```graphql\n(.*?)```", pages, re.DOTALL)
    assert queries
    for query in queries:
        assert validate(SCHEMA, parse(query)) == []
