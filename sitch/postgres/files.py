"""The embedded Postgres's folder: making one, mending a copy, and replacing a damaged one."""

import os
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from campaign.web import outages
from sitch.hosting import ownership
from sitch.hosting.problems import HostingError, Unreadable, disk_full, not_permitted
from sitch.postgres import programs

# Postgres needs these though they are empty, and Git, zip tools and cloud drives drop such folders.
OFTEN_EMPTY = (
    *("pg_commit_ts", "pg_dynshmem", "pg_notify", "pg_replslot", "pg_serial", "pg_snapshots"),
    *("pg_stat", "pg_stat_tmp", "pg_tblspc", "pg_twophase"),
    *("pg_logical", "pg_logical/mappings", "pg_logical/snapshots"),
    *("pg_wal/archive_status", "pg_wal/summaries"),
)
# A whole database, on its way to take a damaged one's place.
RESTORED = "postgres-restored"


def create(folder: Path, major: int, *, password_file: Path | None, durable: bool) -> None:
    # Made under another name, so that an interrupted first start leaves nothing half done.
    for abandoned in folder.parent.glob("postgres-new-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = ownership.private_folder(folder.with_name(f"postgres-new-{os.getpid()}"))
    options = ["--username=sitch", "--encoding=UTF8", "--set=timezone=UTC", *_locale(major)]
    if password_file:
        options += ["--auth=scram-sha-256", f"--pwfile={password_file}"]
    else:
        options += ["--auth-local=trust", "--auth-host=reject"]
    if not durable:
        options.append("--no-sync")
    if failure := programs.run(draft, major, "initdb", *options):
        if outages.speaks_of_no_room(failure):
            raise disk_full(folder.parent)
        raise HostingError(f"Could not create the database in {folder.parent}:\n{failure}")
    with (draft / "postgresql.conf").open("a") as configuration:
        configuration.write("include_if_exists 'sitch.conf'\n")
    draft.rename(folder)


def _locale(major: int) -> list[str]:
    """Sort by code point, and know the case of every letter, so that a search for é finds É."""
    if major >= 17:
        return ["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    return ["--locale=C", f"--lc-ctype={'C.UTF-8' if sys.platform == 'linux' else 'en-US'}"]


def major_of(folder: Path) -> int:
    """The version of Postgres that made this folder, which no other can open."""
    try:
        major = int((folder / "PG_VERSION").read_text(errors="replace"))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Unreadable(f"{folder} is not a whole Postgres database.") from None
    if major not in programs.FOLDERS:
        raise HostingError(
            f"{folder} was made by Postgres {major}, which this Sitch does not have. "
            "Run `sitch backup` with the Sitch that made it, then `sitch restore` with this "
            "one and a new --data-dir."
        )
    return major


def mend(folder: Path) -> None:
    """Undo what copying does to a folder, and what Postgres will not start with."""
    if sys.platform != "win32":
        strange = folder.stat().st_uid != os.geteuid() and not ownership.is_root()
        if strange or not os.access(folder / "PG_VERSION", os.W_OK):
            raise HostingError(not_permitted(folder))
    ownership.keep_private(folder)
    for name in OFTEN_EMPTY:
        if (folder / name).parent.exists():
            ownership.private_folder(folder / name)


def swap(folder: Path, new: Path) -> Path:
    """Put one stopped database in another's place. Returns where that one is kept."""
    restored = folder.with_name(RESTORED)
    kept = folder.with_name(f"postgres-damaged-{datetime.now(UTC):%Y-%m-%d-%H%M%S}")
    shutil.rmtree(restored, ignore_errors=True)
    new.rename(restored)
    folder.rename(kept)
    finish_swap(folder)
    return kept


def finish_swap(folder: Path) -> None:
    """Every start does this too, or a kill between two renames would leave an empty Sitch."""
    restored = folder.with_name(RESTORED)
    if restored.exists() and not folder.exists():
        restored.rename(folder)
