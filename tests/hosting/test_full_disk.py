"""A real full disk: a small file system in memory, filled to its last byte."""

import os
import shutil
import subprocess
import tempfile

import psycopg
import pytest
from django.db import connection
from django.test import Client

from sitch.postgres.cluster import Cluster
from tests.hosting.helpers import DEMO_MC, MC, connect, contents, succeed
from tests.servers import Server, run, wait_until


class Disk:
    def __init__(self, folder):
        self.folder = folder

    def fill(self):
        with (self.folder / "filler").open("ab", buffering=0) as filler:
            os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(self.folder).free)
        assert shutil.disk_usage(self.folder).free == 0

    def free(self):
        (self.folder / "filler").unlink()


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=160m", "small", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("only root on Linux can mount a small disk")
    yield Disk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_is_named_everywhere_and_play_goes_on_once_there_is_room(first_run, disk):
    data_dir = shutil.copytree(first_run.data_dir, disk.folder / "data")
    with Server(data_dir, "--demo") as server:
        mc = MC(server.links[DEMO_MC])
        disk.fill()
        health = server.get("/healthz")
        assert (health.status_code, health.text) == (503, "The server's disk is full\n")

        # Tables have a little room left in their last pages.
        for number in range(1, 100):
            tap = {
                "data": {"formula": f"3d6+{number}"},
                "headers": {"Idempotency-Key": f"k{number}"},
            }
            answer = mc.http.post(f"{mc.table}do/dice/", **tap)
            if answer.status_code != 204:
                break
        assert (answer.status_code, answer.headers["Sitch-Trouble"]) == (503, "Disk full")
        assert "must free some space" in answer.text
        assert server.output.count("A disk is full. Free some space") == 1
        assert "Service Unavailable" not in server.output

        # Postgres dies when its journal needs room, and then cannot start again.
        with connect(Cluster(data_dir)) as database, pytest.raises(psycopg.OperationalError):
            for _ in range(10):
                database.execute("SELECT pg_logical_emit_message(true, '', ''), pg_switch_wal()")
        # The disk is named by its folder, or as the data directory's if not one byte was free.
        wait_until(lambda: "cluster: The disk that holds" in server.output, "a failed restart")
        assert server.get("/healthz").text == "The server's disk is full\n"

        disk.free()
        wait_until(lambda: server.get("/healthz").status_code == 200, "health")
        assert mc.http.post(f"{mc.table}do/dice/", **tap).status_code == 204
        with connect(Cluster(data_dir)) as database:
            rolled = database.execute("SELECT key FROM campaign_entry WHERE key ~ '^k[0-9]+$'")
            assert rolled.rowcount == number


def test_commands_name_a_full_disk_and_do_not_blame_the_backup(first_run, backup, disk):
    data_dir = shutil.copytree(first_run.data_dir, disk.folder / "data")
    cluster = Cluster(data_dir)
    with cluster.running(), connect(cluster) as database:
        before = contents(database)
        disk.fill()
        refused = run(data_dir, "restore", backup)
        assert refused.returncode == 1
        assert f"The disk that holds {data_dir / 'backups'} is full" in refused.stdout
        assert contents(database) == before
        assert not list((data_dir / "backups").iterdir())

    disk.free()
    disk.fill()  # stopping Postgres freed a little
    for command in [("restore", backup), ("--port", "0")]:
        refused = run(data_dir, *command)
        assert "is full. Free some space" in refused.stdout
        assert "damaged" not in refused.stdout
    disk.free()
    succeed(data_dir, "restore", backup)


def test_an_upload_with_no_room_to_land_is_told_so(db, disk, settings):
    settings.FILE_UPLOAD_TEMP_DIR = str(disk.folder)
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    browser.get("/")
    disk.fill()
    with tempfile.TemporaryFile() as file:
        file.write(b"x" * 100_000)
        file.seek(0)
        answer = browser.post("/import/", {"file": file})
    assert answer.status_code == 503
    assert "disk is full" in answer.text
    disk.free()
    answer.wsgi_request.upload_handlers[-1].upload_interrupted()  # before the disk is taken away


def test_a_database_that_has_gone_read_only_is_not_healthy(db, client):
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL transaction_read_only = on")
    health = client.get("/healthz")
    assert (health.status_code, health.text) == (503, "The database is read-only\n")
