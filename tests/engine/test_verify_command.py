import json
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import pytest

from kittens_site.commands import verify
from tests.engine.test_record import SHORT, short


def run(*words):
    parser = ArgumentParser()
    verify.add_arguments(parser)
    return verify.run(parser.parse_args(map(str, words))) or 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_verifies_however_it_was_saved(tmp_path, capsys, encoding):
    text = json.dumps(short(), indent=2, sort_keys=True, ensure_ascii=False)
    (path := tmp_path / "record.json").write_text(text, encoding=encoding, newline="\r\n")
    assert run(path, "--commitment", short()["commitment"].upper()) == 0
    assert capsys.readouterr().out.startswith("Verified")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is not JSON"),
        (SHORT.read_bytes()[:500], "is not JSON"),
        (b"\xff\xd8\xff\xe0 a picture", "is not JSON"),
        (b"[" * 1_000_000, "nested too deeply"),
        (b"[]", "`record` must be an object"),
        (b'{"code": "not_found"}', "`record.format` is missing"),
        (b'{"format": 2}', "`record.format` must be 1"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_record_gets_a_clear_message(tmp_path, capsys, content, words):
    (path := tmp_path / "record.json").write_bytes(content)
    assert run(path) == 1
    assert words in capsys.readouterr().err


def test_a_missing_or_oversized_file_gets_a_clear_message(tmp_path, capsys):
    path = tmp_path / "record.json"
    assert run(path) == 1
    assert "No such file" in capsys.readouterr().err
    with path.open("wb") as file:
        file.truncate(verify.MAX_BYTES + 1)
    assert run(path) == 1
    assert "too large" in capsys.readouterr().err


@pytest.mark.parametrize(("extra", "status"), [([], 0), (["--commitment", "ab" * 32], 1)])
def test_the_installed_command_exits_zero_only_if_the_record_follows(extra, status):
    command = [Path(sys.executable).with_name("kittens"), "verify", SHORT, *extra]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)
