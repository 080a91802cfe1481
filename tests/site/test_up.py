"""`kittens up` through its life, on one data folder."""

import os
import signal
import stat
import subprocess

import psutil
import pytest

from tests.fixtures.deployment import family, have_ended, kill_all
from tests.fixtures.programs import need
from tests.fixtures.service import KITTENS, Service, get, is_healthy, is_listening, wait_until


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("up")) as service:
        yield service


@pytest.fixture(scope="module")
def ada(service):
    with service.guest("Ada") as client:
        yield client


def children(service):
    """The supervised children, less the shells that guard them."""
    parent = psutil.Process(service.process.pid)
    return [child for child in parent.children() if child.name() != "sh"]


def postgres_of(service):
    return next(child for child in children(service) if child.name() == "postgres")


def test_it_prints_its_address_and_listens_on_loopback_only(service):
    wait_until(lambda: f"Kittens is ready at {service.url}\n" in service.output())
    listening = {
        tuple(socket.laddr)
        for process in [psutil.Process(service.process.pid), *children(service)]
        for socket in process.net_connections()
        if socket.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", service.port)}


def test_the_data_is_private_and_only_postgres_gives_up_root(service):
    for path in (service.data, *(service.data / "keys").iterdir(), service.data / "sockets"):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    assert postgres_of(service).uids().effective != 0
    others = set(children(service)) - {postgres_of(service)}
    assert {child.uids().effective for child in others} == {os.geteuid()}


def test_debug_is_off(service):
    answer = get(f"{service.url}/no/such/page")
    assert answer.status_code == 404
    assert "URLconf" not in answer.text


def test_a_second_run_on_the_folder_is_refused(service):
    done = service.run("up", check=False)
    assert done.returncode == 1
    assert f"already running on {service.data}, at {service.url}" in done.stderr


def test_a_port_in_use_is_named(service, tmp_path):
    up = [*KITTENS, "up", "--port", str(service.port), "--data", tmp_path]
    done = subprocess.run(up, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert f"Cannot listen on port {service.port}" in done.stderr


def test_every_child_that_dies_is_started_again(service, ada):
    before = [process for child in children(service) for process in family(child.pid)]
    count = len(children(service))
    kill_all(children(service))
    wait_until(lambda: have_ended(before), what="what the children left behind to end")
    wait_until(lambda: len(children(service)) == count and is_healthy(service.url), 60)
    assert ada.get("/matches").status_code == 200
    for name in ("postgres", "web 1", "worker play", "worker slow", "beat"):
        assert f"{name} stopped, so it is being started again" in service.output()


def test_a_worker_that_loses_a_pool_process_is_replaced_whole(service):
    def worker_with_a_pool():
        return [c for c in children(service) if c.name() != "postgres" and c.children()]

    worker = wait_until(worker_with_a_pool)[0]
    count = len(children(service))
    worker.children()[0].kill()
    wait_until(lambda: have_ended([worker]) and len(children(service)) == count)


def test_nothing_outlives_a_kill_and_the_next_run_carries_on(service, ada):
    processes, key = family(service.process.pid), (service.data / "keys/secret_key").read_text()
    service.kill()
    service.start()
    assert have_ended(processes)
    assert ada.get("/matches").status_code == 200
    assert (service.data / "keys/secret_key").read_text() == key


def test_ctrl_c_stops_everything_cleanly(service):
    processes, sockets = family(service.process.pid), (service.data / "sockets").resolve()
    before = service.output()
    assert service.stop(signal.SIGINT) == 0
    wait_until(lambda: have_ended(processes))
    assert not is_listening(service.port)
    assert not sockets.exists()
    assert "Traceback" not in service.output().removeprefix(before)
    assert (service.data / "postgres.log").read_text().endswith("database system is shut down\n")


def test_an_ordinary_user_can_run_it(tmp_path):
    # Root plays one in a user namespace, from which the checkout stays readable wherever it lies.
    root = os.geteuid() == 0
    as_user = [need("unshare"), "--map-user=nobody", "--map-group=nogroup"] if root else []
    with Service(tmp_path, command=[*as_user, *KITTENS]) as service:
        service.guest("Ada").close()
        assert postgres_of(service).uids().effective == os.geteuid()
        assert service.stop() == 0


def test_it_uses_the_servers_that_it_is_given(tmp_path, empty_database_url, redis):
    with Service(tmp_path, DATABASE_URL=empty_database_url, REDIS_URL=redis.url) as service:
        service.guest("Ada").close()
        assert not (service.data / "postgres").exists()
        assert not (service.data / "queue").exists()
        assert service.stop() == 0
