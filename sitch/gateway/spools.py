"""Where a request or an answer is kept while it travels: in memory if small, or else on disk."""

import errno
import os
import shutil
import tempfile
from threading import Lock
from typing import ClassVar, Self

IN_MEMORY = 128 * 1024
# No form or page is larger, so play goes on when large files have taken all the room.
ALWAYS_ALLOWED = 4_000_000
# For all of one process's spools together.
ROOM = 4_000_000_000
# The database may be on the same disk.
KEEP_FREE = 200_000_000


class NoRoom(Exception):
    """For a large file, just now."""


class Spool:
    _held: ClassVar[int] = 0
    _counting = Lock()

    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(IN_MEMORY, buffering=0)  # noqa: SIM115
        self.size = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._grow(-self.size)
        self.file.close()

    def write(self, data: bytes) -> None:
        self._grow(len(data))
        if self.size > ALWAYS_ALLOWED and (Spool._held > ROOM or _disk_is_low()):
            raise NoRoom
        self.file.write(data)
        # The write that fills a disk stops short, and says nothing.
        if self.file.tell() != self.size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _grow(self, by: int) -> None:
        self.size += by
        with Spool._counting:
            Spool._held += by


def _disk_is_low() -> bool:
    disk = shutil.disk_usage(tempfile.gettempdir())
    return disk.free < min(KEEP_FREE, disk.total // 10)
