"""Saving Sitch's tables to a pg_dump archive, and loading them from one."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from sitch.hosting import ownership
from sitch.hosting.problems import HostingError
from sitch.postgres import archives, clients, schemas

# A backup that is under way writes far more often than this.
ABANDONED_AFTER_SECONDS = 3600
COMMITTED = "sitch: committed"


def save(file: Path | None = None, *, label: str = "backup") -> Path:
    if file is None:
        file = ownership.private_folder(settings.SITCH_DATA_DIR / "backups")
        _remove_abandoned(file)
    if file.is_dir():
        file /= f"sitch-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{label}.dump"
    if not file.parent.is_dir():
        raise HostingError(f"There is no folder {file.parent} to save the backup in.")
    if file.exists() and not _is_archive(file):
        raise HostingError(f"{file} exists and is not a backup. Choose another name.")
    # Not --schema, whose archive would try to create the schema again.
    with clients.connect() as database:
        others = [f"--exclude-schema={name}" for name in schemas.of_others(database)]
    # A failed backup must not replace a good one. This also makes the file private.
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=f"{file.name}.", suffix=".part")
    os.close(descriptor)
    draft = Path(name)
    # Large objects belong to no schema, and Sitch has none.
    options = ["--format=custom", "--no-blobs", f"--file={draft}", *others]
    try:
        clients.run("pg_dump", *options, writes_to=file.parent)
        return draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned(folder: Path) -> None:
    for draft in folder.glob("sitch-*.dump.*.part"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                draft.unlink()


def _is_archive(file: Path) -> bool:
    with file.open("rb") as start:
        return start.read(len(archives.SIGNATURE)) == archives.SIGNATURE


def load(file: Path) -> None:
    with archives.opened(file) as archive:
        replace_with(archive)


def replace_with(archive: archives.Archive) -> None:
    """Replace Sitch's tables in one transaction: a failure changes nothing."""
    with clients.connect() as database:
        schema, tables = schemas.own(database), schemas.tables(database)

    # Piped, so that no plain copy of the campaigns is ever on disk. psql's --single-transaction
    # would commit at the end of its input, also when that comes early because Sitch was killed.
    def script() -> Iterator[bytes]:
        yield b"BEGIN; SET client_min_messages = error; SET client_encoding = 'UTF8';\n"
        # Every table goes, also those that a later version added, so that migrations run again.
        for table in tables:
            yield f"DROP TABLE IF EXISTS {table} CASCADE;\n".encode()
        yield from archive.sql(schema)
        yield f"COMMIT;\nSELECT '{COMMITTED}';\n".encode()

    options = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"]
    where = settings.SITCH_DATA_DIR if settings.SITCH_EMBEDDED_POSTGRES else "the database"
    if COMMITTED not in clients.run("psql", *options, script=script, writes_to=where):
        raise HostingError("psql stopped before the end of the backup, and nothing was changed.")
