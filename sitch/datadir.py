"""The data directory: the one place where Sitch keeps anything on disk."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from sitch.problems import HostingError


def locate() -> Path:
    chosen = os.environ.get("SITCH_DATA_DIR", "").strip()
    path = Path(chosen or platformdirs.user_data_dir("sitch", appauthor=False))
    path = path.expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        (path / "run").mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise HostingError(
            f"Cannot use {path} as the data directory: {error.strerror}. "
            "Choose another with --data-dir."
        ) from error
    return path


def secret(path: Path) -> str:
    """The random text kept in this file, made on first use."""
    if not path.exists():
        with FileLock(path.parent / "run" / "secret.lock"):
            if not path.exists():
                write_private(path, secrets.token_urlsafe(48))
    return path.read_text(encoding="utf-8-sig").strip()


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash never leaves half of it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        file.write(f"{text}\n".encode())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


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


def remember_address(directory: Path, url: str) -> None:
    write_private(directory / "run" / "address", url)


def last_address(directory: Path) -> str:
    path = directory / "run" / "address"
    return path.read_text(encoding="utf-8").strip() if path.exists() else ""
