"""Restores where things are not as they should be."""

import re
import shlex
import signal
import subprocess

import httpx
import psutil
import psycopg
import pytest

from sitch.postgres import files, programs
from sitch.postgres.cluster import Cluster
from tests.hosting.helpers import connect, contents, succeed
from tests.servers import ROOT, SITCH, Server, environment, is_gone, run, wait_until


def campaigns(database, schema="public"):
    return sorted(database.execute(f"SELECT t::text FROM {schema}.campaign_campaign t"))


def test_another_schema_is_left_out_of_backups_and_left_alone_by_restores(
    data_dir, database, tmp_path
):
    database.execute('CREATE SCHEMA "Shop"; CREATE TABLE "Shop".django_migrations (id int)')
    database.execute('INSERT INTO "Shop".django_migrations VALUES (1)')
    database.execute("SELECT lo_from_bytea(0, 'A large object of the shop')")
    before = contents(database)
    own, whole = tmp_path / "own.dump", tmp_path / "whole.dump"
    succeed(data_dir, "backup", own)
    listing = subprocess.check_output([programs.program("pg_restore"), "--list", own], text=True)
    assert "Shop" not in listing
    assert "BLOB" not in listing
    # As the first release made them.
    dump = [programs.program("pg_dump"), "--format=custom", f"--file={whole}", database.info.dsn]
    subprocess.run(dump, check=True)

    database.execute("UPDATE campaign_campaign SET name = 'Played on'")
    database.execute('UPDATE "Shop".django_migrations SET id = 2')
    database.execute('CREATE VIEW "Shop".games AS SELECT name FROM campaign_campaign')
    assert 'would drop or alter "Shop".games' in run(data_dir, "restore", whole).stdout
    database.execute('ALTER VIEW "Shop".games SET SCHEMA public')
    assert "would drop or alter public.games" in run(data_dir, "restore", whole).stdout
    database.execute("DROP VIEW games")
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


def test_a_restore_minds_only_its_own_schema_and_drops_no_strangers_table(
    data_dir, backup, external, tmp_path
):
    first = {"DATABASE_URL": external}
    second = {"DATABASE_URL": f"{external}?options=-csearch_path%3Dsecond"}
    assert "CREATE SCHEMA" in run(tmp_path / "second", "--port", "0", env=second).stdout
    succeed(data_dir, "restore", backup, env=first)
    with psycopg.connect(external, autocommit=True) as shared:
        shared.execute("CREATE SCHEMA second")
        with Server(data_dir, env=first):
            assert "Sitch is running" in run(tmp_path / "x", "restore", backup, env=first).stdout
            succeed(tmp_path / "second", "restore", backup, env=second)
        assert campaigns(shared, "second") == campaigns(shared)

        shared.execute("""
            CREATE TABLE rules_of_thumb (id int); CREATE TABLE campaign_later (id int);
            INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_x', now())
        """)
        refused = run(data_dir, "restore", backup, env=first)
        assert "would drop public.rules_of_thumb, which" in refused.stdout
        shared.execute("ALTER TABLE rules_of_thumb SET SCHEMA second")
        succeed(data_dir, "restore", backup, env=first)
        assert "campaign_later" not in contents(shared)


@pytest.mark.parametrize("part", ["its control file", "a table"])
def test_a_restore_replaces_a_corrupt_database_and_keeps_it(data_dir, backup, part):
    cluster = Cluster(data_dir)
    with cluster.running(), connect(cluster) as database:
        before = contents(database)
        [(table,)] = database.execute("SELECT pg_relation_filepath('campaign_seat')")
        [(token,)] = database.execute("SELECT token FROM campaign_seat LIMIT 1")
    damaged = table if part == "a table" else "global/pg_control"
    (cluster.files / damaged).write_bytes(b"\xff" * 8192)

    assert "sitch restore FILE" in run(data_dir, "backup").stdout
    if part == "a table":
        with Server(data_dir) as server:
            page = httpx.get(f"{server.url}/seat/{token}/", trust_env=False, verify=False)
            assert page.status_code == 500
            wait_until(lambda: "sitch restore FILE" in server.output, "the remedy in the log")
    else:
        kill_once_it_has_a_new_database(data_dir, backup)
        assert "sitch restore FILE" in run(data_dir, "links").stdout
    said = succeed(data_dir, "restore", backup)
    [kept] = data_dir.glob("postgres-damaged-*")
    assert str(kept) in said
    assert (kept / damaged).read_bytes() == b"\xff" * 8192
    assert not (data_dir / "postgres-draft").exists()
    # As a kill between the last two renames leaves it.
    cluster.files.rename(data_dir / files.RESTORED)
    with cluster.running(), connect(cluster) as database:
        assert contents(database) == before


def kill_once_it_has_a_new_database(data_dir, backup):
    restore = subprocess.Popen([*SITCH, "restore", backup], cwd=ROOT, env=environment(data_dir))
    wait_until(Cluster(data_dir / "postgres-draft").is_up, "the new database")
    restore.kill()
    assert restore.wait() == -signal.SIGKILL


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
    given = {"game.dump": backup, "secret-key": first_run.data_dir / "secret-key"}
    assert sorted(name for _, name in steps) == sorted(given)
    volume = tmp_path / "volume"
    volume.mkdir()
    for command, name in steps:
        program, *arguments = shlex.split(command.replace("/data", str(volume)))
        subprocess.run(
            [*(SITCH if program == "sitch" else [program]), *arguments],
            input=given[name].read_bytes(),
            cwd=ROOT,
            env=environment(volume, {"DATABASE_URL": external}),
            check=True,
        )
    assert (volume / "secret-key").read_bytes() == given["secret-key"].read_bytes()
    with psycopg.connect(external) as new:
        assert ("The Drowned Interstate",) in new.execute("SELECT name FROM campaign_campaign")
