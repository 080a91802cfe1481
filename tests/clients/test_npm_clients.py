import json
import subprocess

from tests.fixtures.graphql import token_of
from tests.fixtures.programs import need


def run(node_modules, script, *arguments):
    command = [need("node"), node_modules.parent / script, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_graphql_http_passes_every_audit(server, node_modules):
    results = run(node_modules, "audit.js", f"{server.url}/graphql")
    assert len(results) >= 60
    assert [each for each in results if each["status"] != "ok"] == []


def test_graphql_ws_follows_a_whole_match_across_a_dropped_connection(server, node_modules):
    ada = server.guest("Ada")
    told = run(node_modules, "follow.js", f"ws://127.0.0.1:{server.port}/graphql", token_of(ada))
    events = ada.get(f"/matches/{told['id']}/events?limit=1000").json()["results"]
    assert told["heard"] == [{"version": e["version"], "type": e["type"].upper()} for e in events]
    assert told["heard"][-1]["type"] == "WON"
    assert told["connections"] >= 2
