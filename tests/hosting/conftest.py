import shutil

import psycopg
import pytest

from sitch.postgres.cluster import Cluster
from tests.hosting.helpers import connect
from tests.servers import first_run_in


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    return first_run_in(tmp_path_factory)


@pytest.fixture
def data_dir(first_run, tmp_path):
    """A data directory that holds the demo. Copying one is much quicker than making one."""
    yield shutil.copytree(first_run.data_dir, tmp_path / "my data")
    shutil.rmtree(tmp_path / "my data")


@pytest.fixture
def backup(first_run):
    """A backup of what `data_dir` holds."""
    return first_run.backup


@pytest.fixture
def database(data_dir):
    cluster = Cluster(data_dir)
    with cluster.running(), connect(cluster) as connection:
        yield connection


@pytest.fixture(scope="session")
def windows_postgres(tmp_path_factory):
    """A Postgres as Sitch makes one on Windows: version 16, on loopback, with a password."""
    folder = tmp_path_factory.mktemp("external")
    (folder / "run").mkdir()
    cluster = Cluster(folder, durable=False, tcp=True, major_if_new=16)
    with cluster.running():
        url = f"postgres://sitch:{cluster.password}@127.0.0.1:{cluster.port}"
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(url, password="a guess")
        yield url
    shutil.rmtree(folder)


@pytest.fixture
def external(windows_postgres):
    """A DATABASE_URL for an empty database."""
    with psycopg.connect(f"{windows_postgres}/postgres", autocommit=True) as admin:
        admin.execute("CREATE DATABASE games")
        yield f"{windows_postgres}/games"
        admin.execute("DROP DATABASE games WITH (FORCE)")
