"""Restores where things are not as they should be."""

import re
import shlex
import signal
import subprocess

import psutil
import psycopg
import pytest

from sitch.postgres import programs
from sitch.postgres.cluster import Cluster
from tests.hosting.helpers import connect, contents, succeed
from tests.servers import ROOT, SITCH, environment, is_gone, run, wait_until


def campaigns(database, schema="public"):
    return sorted(database.execute(f"SELECT t::text FROM {schema}.campaign_campaign t"))


def test_another_schema_is_left_out_of_backups_and_left_alone_by_restores(
    data_dir, database, tmp_path
):
    database.execute('CREATE SCHEMA "Shop"; CREATE TABLE "Shop".django_migrations (id int)')
    database.execute('INSERT INTO "Shop".django_migrations VALUES (1)')
    before = contents(database)
    own, whole = tmp_path / "own.dump", tmp_path / "whole.dump"
    succeed(data_dir, "backup", own)
    listing = subprocess.check_output([programs.program("pg_restore"), "--list", own], text=True)
    assert "Shop" not in listing
    # As the first release made them.
    dump = [programs.program("pg_dump"), "--format=custom", f"--file={whole}", database.info.dsn]
    subprocess.run(dump, check=True)

    database.execute("UPDATE campaign_campaign SET name = 'Played on'")
    database.execute('UPDATE "Shop".django_migrations SET id = 2')
    database.execute('CREATE VIEW "Shop".games AS SELECT name FROM campaign_campaign')
    assert 'would drop or alter "Shop".games' in run(data_dir, "restore", whole).stdout
    database.execute('DROP VIEW "Shop".games')
    succeed(data_dir, "restore", whole)
    assert contents(database) == before
    assert database.execute('SELECT id FROM "Shop".django_migrations').fetchall() == [(2,)]


def test_a_backup_moves_between_schemas_and_its_text_is_not_touched(
    data_dir, database, external, tmp_path
):
    words = 'public.notice, "my.Game".rules\x1a\nCOPY public.x FROM stdin;'
    database.execute("UPDATE campaign_campaign SET name = %s", [words])
    before, file = contents(database), tmp_path / "game.dump"
    in_schema = {"DATABASE_URL": f"{external}?options=-csearch_path%3D%22my.Game%22"}
    with psycopg.connect(external, autocommit=True) as shared:
        shared.execute('CREATE SCHEMA "my.Game"; CREATE TABLE public.campaign_campaign (id int)')
        succeed(data_dir, "backup", file)
        succeed(data_dir, "restore", file, env=in_schema)
        assert campaigns(shared, '"my.Game"') == campaigns(database)
        assert campaigns(shared) == []
    succeed(data_dir, "backup", file, env=in_schema)
    database.execute("UPDATE campaign_campaign SET name = 'Played on'")
    succeed(data_dir, "restore", file)
    assert contents(database) == before


@pytest.mark.parametrize("part", ["its control file", "a table"])
def test_a_restore_replaces_a_corrupt_database_and_keeps_it(data_dir, backup, part):
    cluster = Cluster(data_dir)
    with cluster.running(), connect(cluster) as database:
        before = contents(database)
        [(table,)] = database.execute("SELECT pg_relation_filepath('campaign_seat')")
    damaged = table if part == "a table" else "global/pg_control"
    (cluster.files / damaged).write_bytes(b"\xff" * 8192)

    assert "sitch restore FILE" in run(data_dir, "links").stdout
    said = succeed(data_dir, "restore", backup)
    [kept] = data_dir.glob("postgres-damaged-*")
    assert str(kept) in said
    assert (kept / damaged).read_bytes() == b"\xff" * 8192
    with cluster.running(), connect(cluster) as database:
        assert contents(database) == before


def test_a_killed_restore_changes_nothing_and_leaves_no_sql(data_dir, database, backup):
    database.execute("UPDATE campaign_campaign SET name = 'Played on'")
    before = contents(database)
    left_by_the_first_release = data_dir / "run" / "tmp_a1b2" / "dump.sql"
    left_by_the_first_release.parent.mkdir()
    left_by_the_first_release.write_text("COPY public.campaign_seat")
    waiting = (
        "SELECT FROM pg_stat_activity WHERE application_name = 'psql' AND wait_event = 'relation'"
    )
    with connect(Cluster(data_dir)) as reader, reader.transaction():
        reader.execute("SELECT FROM campaign_campaign")  # holds the restore up, part-way
        restore = subprocess.Popen([*SITCH, "restore", backup], cwd=ROOT, env=environment(data_dir))
        wait_until(lambda: database.execute(waiting).rowcount, "the restore to begin")
        helpers = psutil.Process(restore.pid).children()
        restore.send_signal(signal.SIGKILL)
        restore.wait()
    wait_until(lambda: all(map(is_gone, helpers)), "psql to end")
    assert contents(database) == before
    for path in (data_dir / "run").rglob("*"):
        assert not path.is_file() or b"campaign_seat" not in path.read_bytes()


def test_the_documented_compose_steps_fill_a_new_server(first_run, backup, external, tmp_path):
    """Runs what they run in the container, which has no file of the host's but its input."""
    manual = (ROOT / "docs/hosting.md").read_text()
    steps = re.findall(r"^docker compose run --rm -T app (.+) < (\S+)$", manual, re.MULTILINE)
    files = {"game.dump": backup, "secret-key": first_run.data_dir / "secret-key"}
    assert sorted(name for _, name in steps) == sorted(files)
    volume = tmp_path / "volume"
    volume.mkdir()
    for command, name in steps:
        program, *arguments = shlex.split(command.replace("/data", str(volume)))
        subprocess.run(
            [*(SITCH if program == "sitch" else [program]), *arguments],
            input=files[name].read_bytes(),
            cwd=ROOT,
            env=environment(volume, {"DATABASE_URL": external}),
            check=True,
        )
    assert (volume / "secret-key").read_bytes() == files["secret-key"].read_bytes()
    with psycopg.connect(external) as new:
        assert ("The Drowned Interstate",) in new.execute("SELECT name FROM campaign_campaign")
