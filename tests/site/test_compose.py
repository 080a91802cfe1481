"""docker-compose.yml, read by Compose itself, with its commands run as local processes."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from tests.fixtures.deployment import Part
from tests.fixtures.programs import need
from tests.fixtures.service import free_port, get, is_healthy, wait_until

ROOT = Path(__file__).parents[2]
PUBLIC = "kittens.example.org"
SETTINGS = {
    "KITTENS_URL": f"https://{PUBLIC}",
    "EMAIL_URL": "smtp://127.0.0.1:1",
    "EMAIL_FROM": "kittens@example.org",
    "POSTGRES_PASSWORD": "a/secret?with@marks",
}


def compose_config(folder, settings):
    """Fill in .env.example as an operator would, and have Compose resolve the file."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    text = (ROOT / ".env.example").read_text()
    for name, value in settings.items():
        text = text.replace(f"\n{name}=\n", f"\n{name}={value}\n")
    (folder / ".env").write_text(text)
    command = [need("docker-compose"), "config"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    done = compose_config(tmp_path_factory.mktemp("compose"), SETTINGS)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def test_the_database_password_has_no_default(tmp_path):
    done = compose_config(tmp_path, SETTINGS | {"POSTGRES_PASSWORD": ""})
    assert done.returncode != 0
    assert "POSTGRES_PASSWORD" in done.stderr


def test_only_caddy_faces_the_world(services):
    assert {name for name, service in services.items() if "ports" in service} == {"web", "caddy"}
    assert all("127.0.0.1" in str(port) for port in services["web"]["ports"])


def test_every_lasting_service_has_a_health_check(services):
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]


def test_the_services_own_commands_make_a_working_site(
    services, tmp_path, empty_database_url, redis
):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    # All that differs from the containers: where the servers, the volume and the program are.
    local = {
        "postgres://kittens@postgres/kittens": empty_database_url,
        "redis://valkey:6379/0": redis.url,
        "kittens": str(Path(sys.executable).with_name("kittens")),
        "0.0.0.0": "127.0.0.1",
        "8000": str(port),
    }

    def command(words):
        return [local.get(word, word) for word in words]

    def environment(name):
        own = {key: local.get(value, value) for key, value in services[name]["environment"].items()}
        return os.environ | own | {"KITTENS_DATA": str(tmp_path / "data")}

    def run(name, words):
        return subprocess.run(command(words), env=environment(name), capture_output=True, text=True)

    def passes_its_check(name):
        _, *words = services[name]["healthcheck"]["test"]
        assert words[-4:-2] == ["--host", "web"]
        words[-3] = "127.0.0.1"
        return run(name, words).returncode == 0

    assert run("migrate", services["migrate"]["command"]).returncode == 0
    with ExitStack() as stack:
        parts = {}

        def start(name):
            part = Part(command(services[name]["command"]), tmp_path / name, environment(name))
            parts[name] = stack.enter_context(part)

        for name in ("web", "play", "slow"):
            start(name)
        wait_until(lambda: passes_its_check("web"), 90)
        assert not passes_its_check("beat")
        start("beat")
        wait_until(lambda: is_healthy(url), 90)
        assert all(passes_its_check(name) for name in parts)

        admin = ["kittens", "adduser", "--name", "Ada", "--email", "ada@example.org", "--admin"]
        link = next(word for word in run("web", admin).stdout.split() if word.startswith("http"))
        assert link.startswith(f"https://{PUBLIC}/")
        path = link.removeprefix(f"https://{PUBLIC}")
        assert get(url + path, headers={"Host": PUBLIC}).headers["Location"] == link
        proxied = {"X-Forwarded-Proto": "https"}
        page = get(url + path, headers=proxied | {"Host": PUBLIC})
        assert "sessionid" in page.cookies
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]

        stranger = get(url + path, headers=proxied | {"Host": "elsewhere.example"})
        assert stranger.status_code == 400
        assert [part.stop() for part in parts.values()] == [0] * len(parts)

    lines = [json.loads(line) for part in parts.values() for line in part.log.open()]
    assert stranger.headers["X-Request-Id"] in [line.get("request_id") for line in lines]
