"""`sitch restore`: check the backup, keep what is there, and only then replace it."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import psycopg
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from campaign.web import outages
from sitch.hosting import database
from sitch.hosting.problems import HostingError, Unreadable, disk_full
from sitch.postgres import archives, backups, clients, drafts, schemas
from sitch.postgres.cluster import Cluster


def restore(file: Path) -> None:
    _remove_plain_copies()
    drafts.discard(Cluster(settings.SITCH_DATA_DIR))
    with archives.opened(file) as archive, ExitStack() as stack:
        for applied in archive.migrations.values():
            database.refuse_newer(MigrationLoader(None), applied, archive.name)
        try:
            stack.enter_context(database.available())
            _keep_what_is_there()
        except (Unreadable, clients.Failed, DatabaseError, psycopg.Error) as error:
            if not settings.SITCH_EMBEDDED_POSTGRES:
                raise HostingError(
                    f"Cannot save what the restore would replace: {error}\n"
                    "If that database is damaged, restore into a new, empty one."
                ) from error
            if outages.is_full(settings.SITCH_DATA_DIR):
                raise disk_full(settings.SITCH_DATA_DIR) from error
            stack.close()
            _replace_damaged(archive)
        else:
            backups.replace_with(archive)


def _remove_plain_copies() -> None:
    """The first release unpacked a backup here, and left it if it was killed."""
    for script in (settings.SITCH_DATA_DIR / "run").glob("tmp*/dump.sql"):
        shutil.rmtree(script.parent, ignore_errors=True)


def _keep_what_is_there() -> None:
    database.check_notifications()  # behind a pooler, nobody can tell who else is connected
    with clients.connect() as own:
        running = schemas.servers(own)
        tables, dependents = schemas.tables(own), schemas.dependents(own)
    if running:
        raise HostingError("Sitch is running on this database. Stop it first.")
    if dependents:
        raise HostingError(
            f"A restore would drop or alter {', '.join(dependents)}, which Sitch's tables "
            "support. Drop each view or foreign key, and make it again afterwards."
        )
    if not tables:
        return
    loader = MigrationLoader(connection)
    if not loader.applied_migrations.keys() & loader.disk_migrations.keys():
        raise HostingError("This database holds another program's tables. Sitch needs its own.")
    if not settings.SITCH_EMBEDDED_POSTGRES:
        _refuse_strangers(loader)
    print(f"What was there is saved in {backups.save(label='before-restore')}")


def _refuse_strangers(loader: MigrationLoader) -> None:
    differing = loader.applied_migrations.keys() ^ loader.disk_migrations.keys()
    other_versions = {app for app, _ in differing} & loader.migrated_apps
    with clients.connect() as own:
        strangers = schemas.strangers(own, other_versions)
    if strangers:
        raise HostingError(
            f"A restore replaces all of Sitch's schema, and would drop {', '.join(strangers)}, "
            "which this Sitch did not make. Move each to another schema with ALTER TABLE … SET "
            "SCHEMA, or drop it."
        )


def _replace_damaged(archive: archives.Archive) -> None:
    cluster = Cluster(settings.SITCH_DATA_DIR)
    print("The database that is there cannot be read. Making a new one...")
    with drafts.beside(cluster) as draft:
        with draft.running(), clients.pointed_at(draft.django_settings()):
            backups.replace_with(archive)
        kept = cluster.swap_in(draft)
    print(f"The damaged one is kept in {kept}. Delete it when you have checked your campaigns.")
