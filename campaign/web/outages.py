"""Faults of the machine, not of the request: what to tell the table, and the log."""

import errno
import logging
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError
from psycopg import errors

log = logging.getLogger(__name__)

# Postgres stops outright when it cannot make its next 16 MB journal file.
LEAST_ROOM = 17_000_000
# Every page sends its waiting tap again each second.
SECONDS_BETWEEN_REPORTS = 60
_NO_ROOM = ("No space left on device", "Disk quota exceeded")


@dataclass(frozen=True)
class Outage:
    title: str
    message: str
    for_the_host: str
    # For the connection light. An outage that passes by itself has none.
    label: str = ""


DISK_FULL = Outage(
    "The server's disk is full",
    "The server's disk is full, so nothing can be saved. Whoever runs Sitch must free some space.",
    "A disk is full. Free some space on the one that holds the database, or the temporary folder. "
    "Sitch then carries on by itself.",
    label="Disk full",
)
READ_ONLY = Outage(
    "The database is read-only",
    "The database is read-only, so nothing can be saved. Tell whoever runs Sitch.",
    "The database is read-only. Check that it is not a replica, or over its provider's size limit.",
    label="Read-only",
)
DATABASE_AWAY = Outage(
    "The database is away", "Try again in a moment.", "The database does not answer."
)

_reported: dict[Outage, float] = {}


def report(error: BaseException) -> Outage | None:
    """The outage that caused this error, if one did. Each is logged once a minute."""
    outage = _behind(error)
    if outage and time.monotonic() >= _reported.get(outage, 0):
        _reported[outage] = time.monotonic() + SECONDS_BETWEEN_REPORTS
        # Further lines may quote a row, and so a seat's link.
        log.error("%s (%s)", outage.for_the_host, str(error).partition("\n")[0])
    return outage


def _behind(error: BaseException) -> Outage | None:
    if is_for_want_of_room(error):
        return DISK_FULL
    if isinstance(error.__cause__, errors.ReadOnlySqlTransaction):
        return READ_ONLY
    if isinstance(error, OperationalError | InterfaceError):
        crowded_out = settings.SITCH_EMBEDDED_POSTGRES and is_full(settings.SITCH_DATA_DIR)
        return DISK_FULL if crowded_out else DATABASE_AWAY
    return None


def is_for_want_of_room(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = error.__cause__ or error
    if isinstance(cause, errors.OperationalError):
        return isinstance(cause, errors.DiskFull) or speaks_of_no_room(str(cause))
    return False


def speaks_of_no_room(output: str) -> bool:
    return any(words in output for words in _NO_ROOM)


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < LEAST_ROOM
