"""Save this version's fixture, with `uv run python -m tests.upgrades.snapshot`.

Run it once for each release. The fixtures of earlier releases must never change.
"""

import gzip
import json
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path
from random import Random

from kittens_site.running import programs
from tests.fixtures.any_move import play_out, stop_in
from tests.fixtures.service import Service

PHASES = {"turn": "classic", "window": "modern", "give": "advanced", "bury": "party"}


def set_the_scene(service):
    tokens = [service.adduser(name).token for name in ("Ada", "Bo", "Cy")]
    clients, luck = [service.client(token) for token in tokens], Random(1)
    matches = {
        phase: stop_in(phase, clients, luck, rules={"preset": preset})
        for phase, preset in PHASES.items()
    }
    matches["over"] = stop_in("over", clients, luck, rules={"preset": "party", "imploding": True})
    matches["lobby"] = clients[0].post("/matches", json={"seats": 3}).raise_for_status().json()
    clients[0].post(
        f"/matches/{matches['turn']['id']}/chat", json={"text": "Zoë?"}
    ).raise_for_status()
    with_a_bot = clients[0].post("/matches", json={"bots": ["normal"]}).raise_for_status().json()
    return {
        "tokens": tokens,
        # As the first player saw them.
        "matches": {
            phase: clients[0].get(f"/matches/{match['id']}").json()
            for phase, match in matches.items()
        },
        "records": [
            play_out(matches["over"]["id"], clients),
            play_out(with_a_bot["id"], clients[:1]),
        ],
    }


def dump(service):
    """Plain SQL, which any version of Postgres loads."""
    program = programs.for_cluster(service.data / "postgres") / "pg_dump"
    options = ["--inserts", "--no-owner", "--no-privileges", "--exclude-table-data=service_pulse"]
    sql = subprocess.check_output([program, *options, service.database_url], text=True)
    # These lines are for psql, or for one version of Postgres.
    skipped = ("--", "\\restrict", "\\unrestrict", "SET transaction_timeout")
    return "".join(line for line in sql.splitlines(keepends=True) if not line.startswith(skipped))


if __name__ == "__main__":
    target = Path(__file__).with_name(version("kittens"))
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        files = {"scene.json": json.dumps(set_the_scene(service)), "database.sql": dump(service)}
    for name, text in files.items():
        (target / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"Saved {target}")
