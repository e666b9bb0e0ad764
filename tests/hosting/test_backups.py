import psycopg
import pytest

from sitch.hosting.problems import HostingError
from sitch.postgres import backups
from tests.hosting.helpers import contents, succeed
from tests.servers import ROOT, Server, links_in, run


def test_a_backup_survives_the_trip_to_an_external_database_and_back(
    data_dir, database, external, tmp_path
):
    database.execute("UPDATE campaign_campaign SET name = name || %s", ["\n\\. ’🐬'; --\r\n"])
    original = contents(database)
    outward, homeward = tmp_path / "my game.dump", tmp_path / "back.dump"
    elsewhere = {"env": {"DATABASE_URL": external}}

    succeed(data_dir, "backup", outward)
    assert outward.stat().st_mode & 0o077 == 0
    succeed(tmp_path / "server", "restore", outward, **elsewhere)
    with psycopg.connect(external) as other:
        assert contents(other) == original

    succeed(tmp_path / "server", "backup", homeward, **elsewhere)
    database.execute("UPDATE campaign_campaign SET name = 'Renamed'")
    database.execute("CREATE TABLE from_a_later_version (id int)")
    said = succeed(data_dir, "restore", homeward)
    assert contents(database) == original
    [replaced] = (data_dir / "backups").glob("*-before-restore.dump")
    assert str(replaced) in said


def test_a_damaged_foreign_or_newer_backup_is_refused_and_changes_nothing(
    data_dir, database, tmp_path
):
    database.execute(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_x', now())"
    )
    succeed(data_dir, "backup")
    [newer] = (data_dir / "backups").iterdir()
    (tmp_path / "cut.dump").write_bytes(newer.read_bytes()[:-200])
    (tmp_path / "notes.txt").write_text("Gabi owes Rook 2-barter")
    database.execute("UPDATE campaign_campaign SET name = 'Played on'")
    before = contents(database)

    refused = run(data_dir, "restore", newer)
    assert refused.returncode == 1
    assert "from a newer Sitch" in refused.stdout
    for name, cause in [("cut.dump", "is damaged"), ("notes.txt", "is not a backup")]:
        with pytest.raises(HostingError, match=cause):
            backups.load(tmp_path / name)
    with pytest.raises(HostingError, match="exists and is not a backup"):
        backups.save(tmp_path / "notes.txt")
    assert contents(database) == before


def test_the_embedded_database_is_backed_up_before_a_migration(data_dir, database, tmp_path):
    # The next version of Sitch: the same, but for one more migration.
    package = tmp_path / "next_migrations"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "0001_next.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        "    operations = [migrations.RunSQL('CREATE TABLE from_the_next_version (id int)')]\n"
    )
    upgraded = (
        "import sitch.settings, sitch.cli\n"
        "sitch.settings.MIGRATION_MODULES = {'django_htmx': 'next_migrations'}\n"
        "sitch.cli.main()"
    )
    before = contents(database)
    server = Server(data_dir, env={"PYTHONPATH": str(tmp_path)})
    server.command[1:3] = ["-c", upgraded]
    with server:
        assert "from_the_next_version" in contents(database)
        [backup] = (data_dir / "backups").glob("*-before-upgrade.dump")
        assert str(backup) in server.output

    old_version = run(data_dir, "--port", "0")
    assert old_version.returncode == 1
    assert "from a newer Sitch" in old_version.stdout
    succeed(data_dir, "restore", backup)
    assert contents(database) == before


def test_a_mistyped_data_directory_is_not_backed_up_as_if_it_were_empty(tmp_path):
    refused = run(tmp_path / "unused", "backup", "--data-dir", tmp_path / "typo")
    assert refused.returncode == 1
    assert f"no campaigns in {tmp_path / 'typo'}" in refused.stdout


@pytest.mark.parametrize(("target", "cause"), [("-", "Name a file"), ("{}/usb/", "no folder")])
def test_a_backup_is_not_saved_under_a_name_that_meant_something_else(tmp_path, target, cause):
    refused = run(tmp_path / "data", "backup", target.format(tmp_path))
    assert (refused.returncode, cause in refused.stdout) == (2, True)


def test_links_are_printed_from_a_releases_database_before_it_is_upgraded(data_dir, database):
    succeed(data_dir, "restore", ROOT / "tests/released/bf05e99/database.dump")
    before = contents(database)
    printed = links_in(succeed(data_dir, "links")).values()
    seats = database.execute("SELECT token FROM campaign_seat WHERE NOT revoked")
    assert {link.split("/")[-2] for link in printed} == {token for (token,) in seats}
    assert contents(database) == before
