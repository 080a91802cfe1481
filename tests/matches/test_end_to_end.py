"""The main job, through `kittens up` with its real worker and beat."""

import json
import subprocess
from datetime import datetime, timedelta
from random import Random

from tests.fixtures.any_move import move_once, play_out
from tests.fixtures.service import KITTENS, Service, wait_until


def test_two_people_and_a_bot_finish_a_match_across_a_restart(tmp_path):
    with Service(tmp_path) as service:
        ada, bob = service.guest("Ada"), service.guest("Bob")
        settings = {"rules": {"preset": "modern"}, "seats": 3, "bots": ["normal"], "first": 0}
        made = ada.post("/matches", json=settings | {"clock": {"turn": 1}}).json()
        path = f"/matches/{made['id']}"
        dealt = bob.post(f"/rooms/{made['code'].lower()}/join").json()

        def events(kind):
            told = ada.get(f"{path}/events").json()["results"]
            return [event for event in told if event["type"] == kind]

        late = wait_until(lambda: events("timed_out"), what="the clock")[0]
        ada.patch(path, json={"clock": {"turn": 3600}}).raise_for_status()
        overdue = datetime.fromisoformat(late["at"]) - datetime.fromisoformat(
            dealt["table"]["deadline"]
        )
        assert (late["seat"], overdue >= timedelta(0)) == (0, True)

        for seed in range(4):
            move_once(made["id"], [ada, bob], Random(seed))
        before = ada.get(f"{path}/events").json()["results"]
        service.kill()
        service.start()
        assert ada.get(f"{path}/events").json()["results"][: len(before)] == before
        record = play_out(made["id"], [ada, bob])

    assert {step["by"] for step in record["moves"]} == {"player", "bot", "clock"}
    (saved := tmp_path / "record.json").write_text(json.dumps(record))
    subprocess.run([*KITTENS, "verify", saved, "--commitment", made["commitment"]], check=True)
