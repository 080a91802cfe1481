"""The package as users install it. It needs the package index, so `.ci/run` names this file."""

import subprocess
from pathlib import Path

import httpx
import pytest

from tests.fixtures.programs import need
from tests.fixtures.service import Service

ROOT = Path(__file__).parents[2]
PACKAGES = ("accounts", "games", "kittens_site")


def run(*command, cwd=ROOT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """A new environment outside the checkout, with no development tools."""
    uv, folder = need("uv"), tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        run(uv, "build", "--wheel", "--out-dir", folder)
        source = next(folder.glob("*.whl")).as_uri()
    else:
        source = f"git+{ROOT.as_uri()}"
    run(uv, "venv", folder / "env")
    run(uv, "pip", "install", "--python", folder / "env", f"kittens[embedded] @ {source}")
    return folder / "env"


def test_every_file_of_the_packages_is_installed(installed):
    place = next(installed.glob("lib/python*/site-packages"))
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES).splitlines()
    assert tracked
    assert [name for name in tracked if not (place / name).exists()] == []


def test_it_serves(installed, tmp_path):
    with Service(tmp_path, command=[installed / "bin" / "kittens"]) as service:
        assert httpx.get(f"{service.url}/api/v1/openapi.json").json()["paths"]
        service.guest("Ada").close()
