import io
import tarfile
import time
from datetime import datetime
from random import Random

import psycopg
import pytest

from games.matches.outages import LONGEST_GAP
from kittens_site.running import CannotRun
from kittens_site.running.archive import unpack
from tests.fixtures.any_move import play_out, stop_in
from tests.fixtures.service import Service, wait_until


def keys_of(service):
    return {path.name: path.read_text() for path in (service.data / "keys").iterdir()}


def rates_counted_by(service):
    with psycopg.connect(service.database_url) as database:
        return database.execute("SELECT key FROM accounts_ratecount").fetchall()


def seconds_left(match):
    deadline, now = map(datetime.fromisoformat, (match["table"]["deadline"], match["now"]))
    return (deadline - now).total_seconds()


def test_a_match_restored_in_mid_window_keeps_its_time_and_can_be_finished(server, tmp_path):
    old, new, file = server, Service(tmp_path), tmp_path / "kittens.tar"
    players = [old.guest("Ada"), old.guest("Bo")]
    path = f"/matches/{stop_in('window', players, Random(1), clock={'window': 600})['id']}"
    began = time.monotonic()
    before = players[0].get(path).json()
    old.run("backup", file)
    backed_up = time.monotonic()
    backing_up = backed_up - began
    assert file.stat().st_mode & 0o077 == 0

    new.run("restore", file)
    assert "never overwrites" in new.run("restore", file, check=False).stderr
    wait_until(lambda: time.monotonic() > backed_up + LONGEST_GAP)
    began = time.monotonic()
    with new:
        for player in players:
            player.base_url = f"{new.url}/api/v1"
        after = players[0].get(path).json()
        assert keys_of(new) == keys_of(old)
        assert rates_counted_by(old)
        assert not rates_counted_by(new)
        assert (after["prompt"], after["you"]) == (before["prompt"], before["you"])
        # The clock ran only while one service or the other was up.
        assert after["table"]["deadline"] > before["table"]["deadline"]
        assert seconds_left(before) - seconds_left(after) < backing_up + time.monotonic() - began
        record = play_out(after["id"], players)
    assert "clock" not in {entry["by"] for entry in record["moves"]}


def archive(**members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


WHOLE = {"keys.json": b'{"secret_key": "x"}', "database.dump": b"x" * 5000}


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"not a backup",
        archive(**WHOLE)[:4000],
        archive(**{"keys.json": WHOLE["keys.json"]}),
        archive(**WHOLE | {"keys.json": b'{"../elsewhere": "x"}'}),
        archive(**WHOLE | {"keys.json": b'{"secret_key": 1}'}),
    ],
    ids=["empty", "text", "cut short", "no dump", "a path for a key", "a number for a key"],
)
def test_what_is_not_a_whole_backup_is_refused(content):
    with pytest.raises(CannotRun, match="backup"):
        unpack(io.BytesIO(content), io.BytesIO())


def test_a_mistyped_folder_is_not_backed_up_as_an_empty_service(tmp_path):
    done = Service(tmp_path).run("backup", "kittens.tar", check=False)
    assert "holds no database" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_backup_never_saves_new_keys_in_place_of_the_services(server, tmp_path):
    elsewhere = Service(tmp_path, DATABASE_URL=server.database_url)
    assert "holds no keys" in elsewhere.run("backup", "kittens.tar", check=False).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_stray_file_among_the_keys_does_not_spoil_a_backup(server, tmp_path):
    keys, stray = keys_of(server), server.data / "keys" / "secret_key.bak"
    stray.write_text("old")
    server.run("backup", tmp_path / "kittens.tar")
    stray.unlink()
    with (tmp_path / "kittens.tar").open("rb") as backup:
        assert unpack(backup, io.BytesIO()) == keys


def test_a_backup_that_was_packed_again_from_a_folder_is_read():
    content = archive(**{f"./{name}": member for name, member in WHOLE.items()})
    assert unpack(io.BytesIO(content), io.BytesIO()) == {"secret_key": "x"}


def test_a_restore_elsewhere_keeps_the_keys_of_the_folders_own_database(
    server, tmp_path, empty_database_url
):
    keys, file = keys_of(server), tmp_path / "kittens.tar"
    file.write_bytes(archive(**WHOLE))
    command = Service(tmp_path, DATABASE_URL=empty_database_url)
    command.data = server.data
    assert "belong to the database there" in command.run("restore", file, check=False).stderr
    assert keys_of(server) == keys
