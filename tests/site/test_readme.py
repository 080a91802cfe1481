import json
import re
import subprocess
from pathlib import Path

from tests.fixtures.programs import need

ROOT = Path(__file__).parents[2]


def test_the_curl_lines_play_a_move(server):
    need("curl")
    section = (ROOT / "README.md").read_text().partition("## A first match with curl")[2]
    lines = section.split("```")[1].removeprefix("sh").replace("http://127.0.0.1:8000", server.url)
    match = json.loads(subprocess.check_output(["sh", "-ec", lines], timeout=60))
    assert match["prompt"] > 1
    assert [seat["name"] for seat in match["seats"]] == ["Ada", "Biscuit"]


def test_every_link_between_the_docs_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name} links to {target}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert anchor in anchors, f"{page.name} links to {target}#{anchor}"
