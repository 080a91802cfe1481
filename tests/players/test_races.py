"""Deleting and merging while the same player is busy, against a running service."""

from concurrent.futures import ThreadPoolExecutor


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return [answer.status_code for answer in threads.map(lambda call: call(), calls)]


def delete_while_busy(server, host):
    first, second = (host.post("/matches", json={"seats": seats}).json() for seats in (2, 3))
    with server.guest("Leaver") as leaver:
        leaver.post(f"/rooms/{first['code']}/join").raise_for_status()
        statuses = at_once(
            lambda: leaver.delete("/me"),
            lambda: leaver.post(f"/rooms/{second['code']}/join"),
            lambda: leaver.post("/matches", json={}),
            lambda: leaver.post("/me/tokens", json={"label": "Late"}),
            lambda: leaver.post(f"/matches/{first['id']}/chat", json={"text": "Bye"}),
            lambda: leaver.delete("/me"),
        )
        assert max(statuses) < 500, statuses
        assert leaver.get("/me").status_code == 401
    assert host.get(f"/matches/{first['id']}").json()["status"] == "finished"
    assert len(host.get(f"/matches/{second['id']}").json()["seats"]) == 1


def test_a_player_deleted_while_sitting_down_leaves_no_seat_behind(server):
    with server.guest("Host") as host:
        for _ in range(6):
            delete_while_busy(server, host)
