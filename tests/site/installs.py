"""The package as users install it. It needs the package index, so `.ci/run` names this file."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.fixtures.any_move import play_out
from tests.fixtures.service import Service, get

ROOT = Path(__file__).parents[2]
PACKAGES = ("accounts", "games", "kittens_site")


def run(*command, cwd=ROOT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def install_from(source, folder):
    run("uv", "venv", folder / "env")
    run("uv", "pip", "install", "--python", folder / "env", f"kittens[embedded] @ {source}")


def wheel(folder):
    run("uv", "build", "--wheel", "--out-dir", folder)
    install_from(next(folder.glob("*.whl")).as_uri(), folder)


def git(folder):
    install_from(f"git+{ROOT.as_uri()}", folder)


def dockerfile(folder):
    """Follow the image's first stage, with no Docker."""
    stage, source = (ROOT / "Dockerfile").read_text().split("\nFROM")[0], folder / "source"
    source.mkdir()
    for line in stage.splitlines():
        match line.split():
            case ["COPY", *names, target]:
                run("cp", "-R", *names, source / target)
            case ["RUN", "uv", *words]:
                run("env", f"UV_PROJECT_ENVIRONMENT={folder}/env", "uv", *words, cwd=source)
    shutil.rmtree(source)


@pytest.fixture(scope="module", params=[wheel, git, dockerfile])
def installed(request, tmp_path_factory):
    """A new environment outside the checkout, with no development tools."""
    folder = tmp_path_factory.mktemp(request.param.__name__)
    request.param(folder)
    return folder / "env"


def test_every_file_of_the_packages_is_installed(installed):
    place = next(installed.glob("lib/python*/site-packages"))
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES).splitlines()
    assert tracked
    assert [name for name in tracked if not (place / name).exists()] == []


def test_it_plays_a_match_against_the_hard_bot_and_serves_its_pages(installed, tmp_path):
    with Service(tmp_path, command=[installed / "bin" / "kittens"]) as service:
        with service.guest("Ada") as ada:
            wish = {"bots": ["hard"], "visibility": "public"}
            match = ada.post("/matches", json=wish).raise_for_status().json()["id"]
            record = play_out(match, [ada])
        assert "bot" in {entry["by"] for entry in record["moves"]}

        for path in ("/", f"/m/{match}", "/accounts/login/", "/api/docs", "/graphql"):
            page = get(service.url + path, headers={"Accept": "text/html"}, follow_redirects=True)
            files = re.findall(r'"(/static/[^"]+)"', page.text)
            assert (path, page.status_code, bool(files)) == (path, 200, True)
            assert [file for file in files if get(service.url + file).status_code != 200] == []
        assert "Traceback" not in service.output()
