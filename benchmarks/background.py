"""Measure the workers on a large database: idling, a burst of clocks, and a bot's answer."""

import time
from datetime import datetime
from random import Random
from statistics import median, quantiles

from benchmarks.crowd import FORTNIGHT, Crowd, numbered
from benchmarks.footprint import cpu_seconds
from games.matches.sweep import sweep
from tests.fixtures.any_move import choose, move_once, stop_in
from tests.fixtures.streams import listening


def idle(crowd: Crowd) -> None:
    before = cpu_seconds(crowd.service)
    time.sleep(30)
    print(f"Idle: {(cpu_seconds(crowd.service) - before) / 30:.1%} of a core")
    taken = []
    for _ in range(100):
        time.sleep(0.05)
        began = time.perf_counter()
        sweep()
        taken.append(1000 * (time.perf_counter() - began))
    print(f"An idle sweep: median {median(taken):.1f} ms, p95 {quantiles(taken, n=20)[18]:.1f} ms")


def bots(crowd: Crowd, level: str) -> None:
    """From sending a move that leaves a bot to answer, until the stream tells of its answer."""
    player, luck, taken = crowd.service.guest("Ada"), Random(1), []
    while len(taken) < 60:
        path = f"/matches/{player.post('/matches', json={'bots': [level]}).json()['id']}"
        with listening(player, f"{path}/stream") as stream:
            began = asked_at = None
            while (match := next(stream).data["match"])["status"] == "playing":
                if asked_at and match["version"] > asked_at:
                    taken.append(1000 * (time.perf_counter() - began))
                    asked_at = None
                if 0 in match["table"]["waiting_on"]:
                    time.sleep(luck.uniform(0, 0.1))
                    body = {
                        "prompt": match["prompt"],
                        "move": choose(match["you"]["options"], luck),
                    }
                    began = time.perf_counter()
                    after = player.post(f"{path}/moves", json=body).raise_for_status().json()
                    asked_at = after["version"] if after["table"]["waiting_on"] == [1] else None
    print(f"`{level}` answers in: median {median(taken):.0f} ms, worst {max(taken):.0f} ms")


def burst(crowd: Crowd, count: int) -> None:
    players, luck = [*map(crowd.service.guest, "ABCD")], Random(1)
    quick = {"pace": "live", "clock": {"turn": 3600, "window": 1}}
    moving = stop_in("turn", players, luck, clock=FORTNIGHT)
    chosen = f"id BETWEEN {numbered(2, '1')} AND {numbered(2, str(count))}"
    due = time.time() + 5
    crowd.database.execute(f"""
        UPDATE games_match SET revision = revision + 1, due_at = to_timestamp({due}),
            deadline = to_timestamp({due}), turn_seconds = 3600, window_seconds = 3600,
            wait = jsonb_set(wait::jsonb, '{{since}}', '{due - 3600}')::json
        WHERE {chosen}
    """)
    left = f"SELECT FROM games_match WHERE {chosen} AND deadline <= to_timestamp({due + 1}) LIMIT 1"
    time.sleep(max(0, due - time.time()))
    windows, answers = [], []
    while crowd.database.execute(left).rowcount:
        windows.append(stop_in("window", players[:2], luck, **quick))
        for _ in range(5):
            began = time.perf_counter()
            moving = move_once(moving["id"], players, luck)
            answers.append(1000 * (time.perf_counter() - began))
            if moving["status"] != "playing":
                moving = stop_in("turn", players, luck, clock=FORTNIGHT)
            time.sleep(0.1)
    print(f"{count} clocks that ran out at once were handled in {time.time() - due:.1f} s")
    time.sleep(3)
    late = []
    for match in windows:
        events = players[0].get(f"/matches/{match['id']}/events?after={match['version']}").json()
        closed = datetime.fromisoformat(events["results"][0]["at"])
        late.append((closed - datetime.fromisoformat(match["table"]["deadline"])).total_seconds())
    print(f"Meanwhile {len(late)} live windows closed at most {max(late):.2f} s late,")
    print(f"and reading and moving took: median {median(answers):.0f} ms, worst {max(answers):.0f}")


def measure(crowd: Crowd, clocks: int) -> None:
    idle(crowd)
    bots(crowd, "normal")
    bots(crowd, "hard")
    burst(crowd, clocks)
