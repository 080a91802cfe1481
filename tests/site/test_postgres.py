import psycopg
import pytest

from kittens_site.running import CannotRun, programs
from kittens_site.running.postgres import running_cluster


@pytest.fixture
def no_postgres_installed(monkeypatch):
    monkeypatch.setattr(programs, "USUAL_PLACES", [])
    monkeypatch.setenv("PATH", "")


@pytest.mark.usefixtures("no_postgres_installed")
def test_the_bundled_programs_run_in_a_deep_folder_and_fold_accents(tmp_path):
    data = tmp_path / ("a long name with spaces é" * 5)
    data.mkdir(mode=0o700)
    assert programs.for_cluster(data / "postgres") == programs.bundled_folder()
    with running_cluster(data, fsync="off") as cluster, psycopg.connect(cluster.url) as database:
        assert database.execute("SELECT lower('É')").fetchone() == ("é",)
    assert data.stat().st_mode & 0o777 == 0o700


def test_a_cluster_of_another_version_stops_with_the_upgrade_steps(tmp_path):
    (tmp_path / "PG_VERSION").write_text("99\n")
    with pytest.raises(CannotRun, match=r"(?s)belongs to Postgres 99.*kittens restore"):
        programs.for_cluster(tmp_path)
