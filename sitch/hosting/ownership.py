"""Who may read Sitch's files: their owner alone, also when root made them on the owner's behalf."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

# Not everything in the data directory, which may be a folder that holds other things too.
SITCHS_OWN = ("run", "backups", "static", "secret-key", "host-password", "postgres.log")


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def private_folder(path: Path) -> Path:
    """Make this folder if it is missing, and close it to others if a copy has opened it."""
    make_folder(path)
    keep_private(path)
    give_to_owner(path)
    return path


def make_folder(path: Path) -> None:
    # On Windows 0o700 admits only the owner, which from an administrator's terminal is a group
    # that Postgres drops out of (CPython issue 157876). The user's profile is private already.
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


def keep_private(path: Path) -> None:
    mode = stat.S_IMODE(path.stat().st_mode)
    if sys.platform != "win32" and mode & 0o077:
        with suppress(OSError):  # another user's, or mounted read-only
            path.chmod(mode & 0o700)


def hand_back(data_dir: Path) -> None:
    """Give the directory's owner whatever `sudo sitch` has left in it."""
    if not is_root():
        return
    for name in SITCHS_OWN:
        top = data_dir / name
        give_to_owner(top)
        if not top.is_symlink():
            _hand_back_within(top)


def _hand_back_within(top: Path) -> None:
    for folder, folders, files in os.walk(top):
        with suppress(OSError):
            # What is in a folder of root's stays root's, and static files are many.
            if Path(folder).stat().st_uid != 0:
                for name in folders + files:
                    give_to_owner(Path(folder, name))


def give_to_owner(path: Path) -> None:
    """Give something of root's to the owner of the folder that it is in."""
    if sys.platform == "win32" or not is_root():
        return
    with suppress(OSError):  # gone meanwhile, or on a disk that has no owners
        folder = path.parent.stat()
        database = path.with_name("postgres")
        # Where the database is not that user's, neither is this Sitch.
        theirs = not database.exists() or database.stat().st_uid == folder.st_uid
        if theirs and folder.st_uid != 0 and path.lstat().st_uid == 0:
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)
