import os
import subprocess

import pytest

from kittens_site.commands.serve import REQUIRED
from kittens_site.running import CannotRun
from kittens_site.running.address import public_url
from tests.fixtures.deployment import Part
from tests.fixtures.service import KITTENS, free_port, is_listening, wait_until

PUBLIC = {
    "KITTENS_URL": "https://kittens.example.org",
    "REDIS_URL": "redis://127.0.0.1:1/0",
    "EMAIL_URL": "smtp://127.0.0.1:1",
    "EMAIL_FROM": "kittens@example.org",
}


def kittens(*arguments, **settings):
    return subprocess.run(
        [*KITTENS, *arguments], env=os.environ | settings, capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" HTTPS://Kittens.Example.org:443/ ", "https://kittens.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://kätzchen.example", "https://xn--ktzchen-5wa.example"),
    ],
)
def test_the_address_is_written_as_browsers_write_an_origin(typed, meant):
    assert public_url(typed) == meant


@pytest.mark.parametrize(
    "typed", ["kittens.example.org", "https://example.org/kittens", "http://a:port", "https://"]
)
def test_an_address_that_cannot_work_is_refused(typed):
    with pytest.raises(CannotRun, match="KITTENS_URL"):
        public_url(typed)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KITTENS_URL", "kittens.example.org"),
        ("KITTENS_RATE_SCALE", "nan"),
        ("KITTENS_PROXIES", "-1"),
        ("KITTENS_LOG_FORMAT", "xml"),
        ("KITTENS_LOG_REQUESTS", "ture"),
        ("KITTENS_HOSTS", "example.org, https://www.example.org"),
        ("KITTENS_OIDC_KEY", "-----BEGIN PRIVATE KEY-----"),
        ("DATABASE_URL", "postgres://kittens:hunter2@localhost"),
        ("EMAIL_URL", "smtp://"),
        ("DATABASE_URL", "mysql://kittens:hunter2@localhost/kittens"),
        ("DATABASE_URL", "postgres://kittens:hunter2/x@localhost/kittens"),
        ("REDIS_URL", "localhost:6379"),
        ("EMAIL_URL", "smtp.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2#x@localhost"),
        ("EMAIL_FROM", "Kittens"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(name, value):
    done = kittens("check", **{name: value})
    assert done.returncode == 1
    assert done.stderr.startswith(f"kittens: {name} ")
    assert done.stderr.count("\n") == 1
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize(("content", "words"), [(b"\n", "is empty"), (b"\xff\xfek\0", "not UTF-8")])
def test_a_spoilt_key_file_is_named(tmp_path, content, words):
    file = tmp_path / "keys" / "metrics_token"
    file.parent.mkdir()
    file.write_bytes(content)
    done = kittens("check", "--data", tmp_path)
    assert done.stderr.startswith(f"kittens: {file} ")
    assert words in done.stderr


def test_a_key_saved_by_a_windows_editor_is_the_same_key(tmp_path):
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys" / "secret_key").write_bytes(b"\xef\xbb\xbfwhiskers\r\n")
    assert "SECRET_KEY = 'whiskers'" in kittens("diffsettings", "--data", tmp_path).stdout


def test_a_part_of_a_deployment_names_every_missing_setting():
    done = kittens("serve", "web", EMAIL_FROM=" ")
    assert done.returncode == 1
    assert all(name in done.stderr for name in REQUIRED)


def test_a_database_out_of_reach_is_named():
    url = f"postgres://kittens:hunter2@127.0.0.1:{free_port()}/kittens"
    done = kittens("serve", "web", **PUBLIC, DATABASE_URL=url)
    assert done.stderr.startswith("kittens: Cannot reach the database at DATABASE_URL")
    assert "hunter2" not in done.stderr


def test_a_part_does_not_start_ahead_of_its_migrations(empty_database_url):
    done = kittens("serve", "play", **PUBLIC, DATABASE_URL=empty_database_url)
    assert done.returncode == 1
    assert "Run `kittens migrate` first" in done.stderr


def test_a_machine_with_other_keys_is_refused_until_they_are_meant(empty_database_url, tmp_path):
    settings = PUBLIC | {"DATABASE_URL": empty_database_url}

    def serves(**keys):
        port = free_port()
        command = [*KITTENS, "serve", "web", "--port", str(port)]
        with Part(command, tmp_path / "web.log", settings | keys) as web:
            wait_until(lambda: is_listening(port) or not web.is_running())
            return web.is_running()

    assert kittens("migrate", **settings).returncode == 0
    assert serves()
    assert not serves(KITTENS_SECRET_KEY="another" * 8)
    assert "served with another secret_key. Copy keys/" in (tmp_path / "web.log").read_text()
    assert kittens("forgetkeys", **settings).returncode == 0
    assert serves(KITTENS_SECRET_KEY="another" * 8)


def test_djangos_deployment_checks_are_clean():
    done = kittens("check", "--deploy", "--fail-level=WARNING", **PUBLIC)
    assert done.returncode == 0, done.stderr
    assert "no issues (0 silenced)" in done.stdout


def test_help_lists_the_commands():
    listed = {line.split()[0] for line in kittens("--help").stdout.splitlines() if line[:1] == " "}
    assert listed >= {"up", "adduser", "arena", "verify", "backup", "restore", "serve"}
