"""The data directory: the one place where Sitch keeps anything on disk."""

import codecs
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from campaign.web import outages
from sitch.hosting import ownership
from sitch.hosting.problems import HostingError, explain


def locate() -> Path:
    chosen = os.environ.get("SITCH_DATA_DIR", "").strip()
    path = Path(chosen or platformdirs.user_data_dir("sitch", appauthor=False))
    path = path.expanduser().resolve()
    try:
        ownership.make_folder(path)
        ownership.private_folder(path / "run")
    except OSError as error:
        if outages.is_for_want_of_room(error) or os.path.isdir(path):  # noqa: PTH112 (never raises)
            raise HostingError(explain(error)) from error
        raise HostingError(
            f"Cannot use {path} as the data directory: {error.strerror}. "
            "Choose another with --data-dir."
        ) from error
    return path


def secret(path: Path, *, if_lost: str) -> str:
    """The random text kept in this file, made on first use."""
    if not read_private(path):
        lock = path.parent / "run" / "secret.lock"
        with FileLock(lock):
            ownership.give_to_owner(lock)
            if not read_private(path):
                if path.exists():
                    print(
                        f"{path} was empty, so Sitch has made a new one. If you have the "
                        f"original, put it back: without it, {if_lost}.",
                        file=sys.stderr,
                    )
                write_private(path, secrets.token_urlsafe(48))
    return read_private(path)


def read_private(path: Path) -> str:
    """The text of a file that a person may have copied or edited. A missing one is empty."""
    if not path.exists():
        return ""
    ownership.keep_private(path)
    content = path.read_bytes()
    # PowerShell's `>` writes UTF-16.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if wide else "utf-8-sig").strip()
    except UnicodeDecodeError:
        raise HostingError(
            f"{path} is not UTF-8 text. Put back a good copy, or delete it."
        ) from None


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash never leaves half of it."""
    # Not named by process id, which two containers on one volume may share.
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    draft.touch(mode=0o600)
    try:
        with draft.open("wb") as file:
            file.write(f"{text}\n".encode())
            file.flush()
            os.fsync(file.fileno())
        ownership.give_to_owner(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def exclusive(directory: Path) -> Iterator[None]:
    """Hold the directory against other servers. The system frees the lock if this one is killed."""
    lock = FileLock(directory / "run" / "server.lock")
    try:
        lock.acquire(timeout=0.5)
    except Timeout:
        where = f", serving {address}" if (address := last_address(directory)) else ""
        raise HostingError(
            f"The data directory {directory} is in use by another Sitch{where}. "
            "Stop that one first, or choose another directory with --data-dir."
        ) from None
    try:
        yield
    finally:
        lock.release()
        ownership.hand_back(directory)


def remember_address(directory: Path, url: str) -> None:
    write_private(directory / "run" / "address", url)


def last_address(directory: Path) -> str:
    path = directory / "run" / "address"
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""
