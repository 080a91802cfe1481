"""For a deeper run, set FUZZ="--phases=coverage,fuzzing --max-examples=50 --seed=2"."""

import os
import subprocess
import sys
from pathlib import Path

from django.core.management import call_command

from games.operations.registry import all_operations

# The server would call, or mail, whatever address was made up.
CALLS_OUT = {"addPushDevice", "addWebhook", "setGuestAddress"}
NEVER_ENDS = {"matchStream", "myStream"}
ENDS_THE_TOKEN = {"deleteMe"}

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,response_headers_conformance"
)
CONFIG = """
[dictionaries.matches]
values = {matches}
[dictionaries.codes]
values = {codes}
[parameters]
"path.id" = {{ dictionary = "matches", probability = 0.9 }}
"path.code" = {{ dictionary = "codes", probability = 0.7 }}
"""


def test_the_description_is_valid_openapi(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "openapi.yaml")
    assert "Idempotency-Key" in (tmp_path / "openapi.yaml").read_text()


def test_every_operation_that_takes_an_address_is_left_out():
    addresses = {"url", "endpoint", "email"}
    assert {op.name for op in all_operations() if addresses & {*op.field_names}} == CALLS_OUT


def test_schemathesis_finds_no_5xx_and_no_answer_outside_the_description(server, tmp_path):
    token = server.adduser("Fuzzy").token
    me = server.client(token)
    running = {"bots": ["easy"], "first": 0}
    wishes = [running, running, running, {"seats": 5}, {"seats": 5, "visibility": "public"}]
    made = [me.post("/matches", json=each).raise_for_status().json() for each in wishes]
    me.post(f"/matches/{made[0]['id']}/resign").raise_for_status()
    config = CONFIG.format(matches=[m["id"] for m in made], codes=[m["code"] for m in made])
    (tmp_path / "schemathesis.toml").write_text(config)
    left_out = CALLS_OUT | NEVER_ENDS | ENDS_THE_TOKEN
    done = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            *("run", f"{server.url}/api/v1/openapi.json"),
            f"--header=Authorization: Bearer {token}",
            f"--checks={CHECKS}",
            "--suppress-health-check=all",
            "--request-timeout=60",
            *(f"--exclude-operation-id={name}" for name in left_out),
            *os.environ.get("FUZZ", "--phases=fuzzing --max-examples=4 --seed=1").split(),
        ],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    print(done.stdout)
    # This takes its lobbies and tickets out of other tests' way, and shows that the token lasted.
    assert me.delete("/me").status_code == 204
    assert done.returncode == 0, done.stderr
    assert f"Tested: {len(all_operations()) - len(left_out - NEVER_ENDS)}" in done.stdout
