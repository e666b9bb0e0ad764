import subprocess
from pathlib import Path
from unittest.mock import Mock

import psutil
import psycopg
import pytest

from sitch.hosting.ownership import is_root
from sitch.hosting.problems import HostingError
from sitch.postgres import programs
from sitch.postgres.cluster import Cluster
from sitch.postgres.stalls import is_stalled
from tests.hosting.helpers import connect


def test_postgres_runs_until_the_last_command_that_uses_it_ends(data_dir):
    cluster = Cluster(data_dir)
    first, second = cluster.running(), cluster.running()
    first.__enter__()
    with second:
        started = cluster.postmaster()
        first.__exit__(None, None, None)
        assert cluster.postmaster() == started
    assert cluster.postmaster() is None


def test_a_postgres_whose_process_is_hidden_is_joined_and_not_started_twice(data_dir):
    class InAnotherContainer(Cluster):
        def postmaster(self):
            return None

    cluster = Cluster(data_dir)
    with cluster.running():
        started = cluster.postmaster()
        with InAnotherContainer(data_dir).running():
            assert cluster.postmaster() == started


def test_a_pid_file_that_names_another_program_is_ignored(data_dir):
    cluster = Cluster(data_dir)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        (cluster.files / "postmaster.pid").write_text(f"{bystander.pid}\n")
        with cluster.running(), connect(cluster) as database:
            assert database.execute("SHOW fsync").fetchone() == ("on",)
            assert database.execute("SHOW listen_addresses").fetchone() == ("",)
        assert bystander.poll() is None


def test_a_path_too_long_for_a_socket_still_works_and_leaves_nothing_behind(data_dir):
    cluster = Cluster(data_dir.rename(data_dir.with_name("long, " * 20)))
    with cluster.running():
        connect(cluster).close()
        assert Path(cluster.host).stat().st_mode & 0o777 == 0o700
    with pytest.raises(psycopg.OperationalError):
        connect(cluster)
    assert not Path(cluster.host).exists()
    cluster.data_dir.rename(data_dir)


def test_data_of_another_major_version_is_refused_with_the_way_out(data_dir):
    (data_dir / "postgres" / "PG_VERSION").write_text("15\n")
    with (
        pytest.raises(HostingError, match=r"made by Postgres 15.*sitch backup"),
        Cluster(data_dir).running(),
    ):
        pass


@pytest.mark.skipif(not is_root(), reason="only root needs another user")
def test_root_runs_postgres_as_nobody_where_namespaces_are_forbidden(tmp_path, monkeypatch):
    works = programs._works
    monkeypatch.setattr(programs, "_works", lambda prefix: prefix[0] != "unshare" and works(prefix))
    tmp_path.chmod(0o700)
    (tmp_path / "run").mkdir()
    cluster = Cluster(tmp_path, durable=False)
    with cluster.running(), connect(cluster) as database:
        assert psutil.Process(database.info.backend_pid).uids().effective == programs.NOBODY
    assert tmp_path.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(
    ("jobs", "stalled"),
    [
        (["io worker 0", "checkpointer", "background writer"], True),
        (["checkpointer", "background writer", "startup recovering 0001"], False),
        (["checkpointer", "background writer", "walwriter"], False),
        ([], False),
    ],
)
def test_a_postgres_that_outlives_a_failed_recovery_is_known_by_its_processes(jobs, stalled):
    children = [Mock(cmdline=lambda job=job: f"postgres: {job}".split()) for job in jobs]
    assert is_stalled(Mock(children=lambda: children)) == stalled
