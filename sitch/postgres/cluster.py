"""The embedded Postgres: one cluster in the data directory, running while anyone uses it."""

import hashlib
import logging
import os
import secrets
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout

from campaign.web import outages
from sitch.hosting import datadir, ownership
from sitch.hosting.problems import HostingError, Unreadable, disk_full, explain, not_permitted
from sitch.postgres import files, programs, stalls

logger = logging.getLogger(__name__)

# A socket's whole path must fit in 104 bytes on macOS, and Postgres adds 20 to its folder's.
LONGEST_SOCKET_FOLDER = 80
LARGEST_LOG = 5_000_000
# Listing Postgres's processes reads every process of the machine.
_TICKS_BETWEEN_LOOKS = 12
# Recovery after a crash can take minutes on a slow disk.
START_SECONDS = 600


@dataclass(frozen=True)
class Cluster:
    data_dir: Path
    durable: bool = True
    # Windows has no private sockets, so there it is loopback and a password.
    tcp: bool = sys.platform == "win32"
    major_if_new: int = programs.FOR_NEW_DATABASES

    @property
    def files(self) -> Path:
        return self.data_dir / "postgres"

    @property
    def log(self) -> Path:
        return self.data_dir / "postgres.log"

    @property
    def host(self) -> str:
        if self.tcp:
            return "127.0.0.1"
        folder = str(self.data_dir / "run")
        if len(os.fsencode(folder)) > LONGEST_SOCKET_FOLDER or set(folder) & set(",'\"\\\n"):
            return f"/tmp/sitch-{self._digest}"
        return folder

    @property
    def port(self) -> int:
        return 20000 + int(self._digest, 16) % 10000 if self.tcp else 5432

    @property
    def password(self) -> str:
        if not self.tcp:
            return ""
        return datadir.secret(self.password_file, if_lost="you must restore a backup")

    @property
    def password_file(self) -> Path:
        return self.data_dir / "postgres-password"

    @property
    def _digest(self) -> str:
        return hashlib.sha256(os.fsencode(self.data_dir)).hexdigest()[:16]

    def django_settings(self) -> dict[str, Any]:
        return {
            "NAME": "postgres",
            "USER": "sitch",
            "PASSWORD": self.password,
            "HOST": self.host,
            "PORT": self.port,
        }

    @contextmanager
    def running(self) -> Iterator[None]:
        """Start Postgres or join it. The last process to leave stops it, even one left behind."""
        claim_path = self.data_dir / "run" / f"user-{secrets.token_hex(8)}.lock"
        claim = FileLock(claim_path)
        try:
            with self._control():
                claim.acquire()
                self._ensure_started()
            yield
        finally:
            with self._control():
                claim.release()
                if not self._claimed():
                    self._stop()

    @contextmanager
    def supervised(self) -> Iterator[None]:
        """Like `running`, and start Postgres again whenever it dies."""
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[done], daemon=True)
        with self.running():
            watcher.start()
            try:
                yield
            finally:
                done.set()
                watcher.join()

    def postmaster(self) -> psutil.Process | None:
        """The running server. After a crash its pid file may name a zombie or another program."""
        try:
            process = psutil.Process(int(self._pid_file()[0]))
            if process.status() == psutil.STATUS_ZOMBIE or "postgres" not in process.name():
                return None
            try:
                folder = process.cwd()
            except psutil.AccessDenied:
                folder = self._pid_file()[1]
            # A copy of a running database names the original's process.
            return process if self.files.samefile(folder) else None
        except (psutil.Error, OSError, ValueError, IndexError):
            return None

    def is_up(self) -> bool:
        return bool(self.postmaster()) or self._listening()

    def stop_if_abandoned(self) -> None:
        with self._control():
            if not self._claimed():
                self._stop()

    def swap_in(self, other: "Cluster") -> Path:
        """Take a stopped cluster's files. Returns where the former ones are kept."""
        with self._control():
            if self.is_up():
                raise HostingError("Another Sitch command is using this database. Stop it first.")
            return files.swap(self.files, other.files)

    def _watch(self, done: threading.Event) -> None:
        ticks, was_stalled = count(), False
        while not done.wait(0.25):
            if next(ticks) % _TICKS_BETWEEN_LOOKS == 0:
                is_stalled = stalls.is_stalled(self.postmaster()) and self._status() != "stopping"
                if was_stalled and is_stalled:
                    self._pg_ctl("stop", "-m", "immediate")
                was_stalled = is_stalled
            if self.is_up() and self._status() != "stopping":
                continue
            logger.warning("Postgres has stopped. Starting it again.")
            try:
                with self._control():
                    self._start()
            except (HostingError, OSError) as error:
                logger.error("%s", explain(error))
                done.wait(5)

    def _listening(self) -> bool:
        """Finds a server whose process is hidden, as in a container: a second would corrupt it."""
        if self.tcp:
            return False
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(f"{self.host}/.s.PGSQL.{self.port}") == 0

    def _control(self) -> FileLock:
        return FileLock(self.data_dir / "run" / "postgres.lock")

    def _claimed(self) -> bool:
        for path in (self.data_dir / "run").glob("user-*.lock"):
            try:
                FileLock(path).acquire(blocking=False).lock.release()
            except Timeout:
                return True
            path.unlink(missing_ok=True)
        return False

    def _ensure_started(self) -> None:
        files.finish_swap(self.files)
        if not self.files.exists():
            password_file = self.password_file if self.password else None
            files.create(
                self.files, self.major_if_new, password_file=password_file, durable=self.durable
            )
        self._start()

    def _start(self) -> None:
        if self._join():
            return
        programs.check_loads(files.major_of(self.files))
        files.mend(self.files)
        self._configure()
        if self.log.exists() and self.log.stat().st_size > LARGEST_LOG:
            self.log.replace(self.log.with_suffix(".log.old"))
        for _ in range(10):
            failure = self._launch()
            if not failure:
                return
            # After a crash it will not start until the old one's children have noticed and left.
            if self.postmaster() or " in use" not in failure:
                break
            time.sleep(0.2)
        if outages.speaks_of_no_room(failure) or outages.is_full(self.data_dir):
            raise disk_full(self.data_dir)
        if "could not bind" in failure:
            raise HostingError(f"Another program has the embedded Postgres's port:\n{failure}")
        # Root passes every check of its own, but Postgres does not run as root.
        if "Permission denied" in failure:
            raise HostingError(
                f"Postgres did not start:\n{failure}\n{not_permitted(self.data_dir)}"
            )
        raise Unreadable(f"Postgres did not start. The end of {self.log} says:\n{failure}")

    def _join(self) -> bool:
        """Whether a server is ready. One that is part-way through starting is waited for."""
        deadline = time.monotonic() + START_SECONDS
        while process := self.postmaster():
            if self._status() == "ready":
                return True
            # After a plain `kill` it admits nobody new, and waits for ever for the rest to leave.
            if self._status() == "stopping" and self._pg_ctl("stop", "-m", "fast"):
                deadline = 0
            if time.monotonic() > deadline and self.postmaster():
                raise HostingError(
                    f"Postgres is stuck starting or stopping. See {self.log}, end process "
                    f"{process.pid}, and try again."
                )
            time.sleep(0.05)
        return self._listening()

    def _launch(self) -> str:
        """Returns the last of what it logged if it failed."""
        (self.files / "postmaster.pid").unlink(missing_ok=True)
        if not self.tcp:
            Path(self.host, f".s.PGSQL.{self.port}.lock").unlink(missing_ok=True)
        earlier = self.log.stat().st_size if self.log.exists() else 0
        failure = self._pg_ctl("start", "-t", str(START_SECONDS), "-l", self.log.name)
        if not failure or not self.log.exists():
            return failure
        logged = self.log.read_bytes()[earlier:].decode(errors="replace").splitlines()
        return "\n".join(logged[-6:]) or failure

    def _configure(self) -> None:
        if not self.tcp:
            folder = Path(self.host)
            ownership.make_folder(folder)
            # Whoever can reach the socket is trusted.
            if folder.lstat().st_uid not in (os.geteuid(), self.files.stat().st_uid):
                raise HostingError(f"{folder} belongs to another user. Remove it and try again.")
            folder.chmod(0o700)
        settings = {
            "listen_addresses": self.host if self.tcp else "",
            "unix_socket_directories": "" if self.tcp else f'"{self.host}"',
            "port": self.port,
            "max_connections": 250,
            "fsync": "on" if self.durable else "off",
            # The details of an error quote the row, which may hold a seat's link.
            "log_error_verbosity": "terse",
            "log_checkpoints": "off",
        }
        lines = [f"{name} = '{value}'" for name, value in settings.items()]
        text = "\n".join(["# Rewritten at every start.", *lines])
        datadir.write_private(self.files / "sitch.conf", text)

    def _stop(self) -> None:
        if self.postmaster() and (failure := self._pg_ctl("stop", "-m", "fast")):
            logger.error("Postgres did not stop: %s", failure)
        if not self.tcp and not Path(self.host).is_relative_to(self.data_dir):
            with suppress(OSError):
                Path(self.host).rmdir()

    def _status(self) -> str:
        return "".join(self._pid_file()[7:8])

    def _pid_file(self) -> list[str]:
        with suppress(OSError):
            text = (self.files / "postmaster.pid").read_text(errors="replace")
            return [line.strip() for line in text.splitlines()]
        return []

    def _pg_ctl(self, *arguments: str) -> str:
        return programs.run(self.files, files.major_of(self.files), "pg_ctl", *arguments)
