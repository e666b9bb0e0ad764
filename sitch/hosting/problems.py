"""What the host must put right, in words that name the cause and the remedy."""

import os
import re
import shlex
import sys
from pathlib import Path

from campaign.web import outages

# Postgres's codes for a damaged table, a damaged index and a missing file.
CORRUPTION = ("XX001", "XX002", "58P01")
# And its words for them, which are all that pg_dump passes on.
_SIGNS_OF_DAMAGE = re.compile(
    r'invalid page in block|could not read blocks? \d|could not open file "(base|global)/'
    r"|(missing|unexpected) chunk number|data is corrupt|contains (corrupted|unexpected zero) page"
    r"|could not access status of transaction"
)
IF_DAMAGED = (
    "If the database is damaged, put a backup in its place with `sitch restore FILE`. "
    "Sitch saves its own in backups/, in the data directory."
)


class HostingError(Exception):
    """Something that the host must put right. Commands print its message, with no traceback."""


class Unreadable(HostingError):
    """The database does not open or cannot be read, for no reason that Sitch can name."""


def disk_full(holding: object) -> HostingError:
    return HostingError(
        f"The disk that holds {holding} is full. Free some space on it, then try again."
    )


def explain(error: BaseException) -> str:
    """An error that stopped a command, with the remedy where there is a known one."""
    path = getattr(error, "filename", None)
    if outages.is_for_want_of_room(error):
        holding = "the data directory" if isinstance(error, OSError) else "the database"
        return str(disk_full(path or holding))
    if isinstance(error, PermissionError) and path:
        return not_permitted(Path(path))
    return f"{error}\n{IF_DAMAGED}" if is_damage(error) else str(error)


def is_damage(error: BaseException) -> bool:
    code = getattr(error.__cause__ or error, "sqlstate", None)
    return isinstance(error, Unreadable) or code in CORRUPTION or speaks_of_damage(str(error))


def speaks_of_damage(output: str) -> bool:
    return bool(_SIGNS_OF_DAMAGE.search(output))


def not_permitted(path: Path) -> str:
    while not os.path.lexists(path) and path != path.parent:
        path = path.parent
    if sys.platform == "win32":
        return (
            f"Windows does not let Sitch use {path}. If it was made from an administrator's "
            f'terminal, run this in one: icacls "{path}" /reset /t'
        )
    quoted = shlex.quote(str(path))
    if path.lstat().st_uid == os.geteuid():
        return f"The permissions of {path} keep Sitch out. Run: chmod -R u+rwX {quoted}"
    return (
        f"Sitch may not use {path}, which belongs to another user. Choose another place, or if it "
        f"should be yours, run: sudo chown -R {os.geteuid()} {quoted}"
    )
