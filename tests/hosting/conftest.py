import shutil

import psycopg
import pytest

from sitch.postgres.cluster import Cluster
from tests.servers import Server


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """A server that was started from nothing with --demo, then stopped with Ctrl-C."""
    with Server(tmp_path_factory.mktemp("first") / "the MC's $data", "--demo") as server:
        server.ran = [server.postgres, *server.postgres.children()]
        server.stop()
        return server


@pytest.fixture
def data_dir(first_run, tmp_path):
    """A data directory that holds the demo. Copying one is much quicker than making one."""
    yield shutil.copytree(first_run.data_dir, tmp_path / "my data")
    shutil.rmtree(tmp_path / "my data")


@pytest.fixture
def external(tmp_path):
    """A DATABASE_URL for an empty Postgres, reached as on Windows: by loopback and a password."""
    (tmp_path / "external" / "run").mkdir(parents=True)
    cluster = Cluster(tmp_path / "external", durable=False, tcp=True)
    with cluster.running():
        url = f"postgres://sitch:{cluster.password}@127.0.0.1:{cluster.port}/postgres"
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(url, password="a guess")
        yield url
    shutil.rmtree(cluster.data_dir)
