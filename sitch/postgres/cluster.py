"""The embedded Postgres: one cluster in the data directory, running while anyone uses it."""

import hashlib
import logging
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout

from sitch import datadir
from sitch.postgres.programs import MAJOR, program, unprivileged
from sitch.problems import HostingError

logger = logging.getLogger(__name__)

# A socket's whole path must fit in 104 bytes on macOS, and Postgres adds 20 to its folder's.
LONGEST_SOCKET_FOLDER = 80
LARGEST_LOG = 5_000_000


@dataclass(frozen=True)
class Cluster:
    data_dir: Path
    durable: bool = True
    # Windows has no private sockets, so there it is loopback and a password.
    tcp: bool = sys.platform == "win32"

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
        return datadir.secret(self.data_dir / "postgres-password") if self.tcp else ""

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
            with suppress(psutil.AccessDenied):
                if not self.files.samefile(process.cwd()):
                    return None
            return process
        except (psutil.Error, OSError, ValueError, IndexError):
            return None

    def _watch(self, done: threading.Event) -> None:
        while not done.wait(0.25):
            if self.postmaster() or self._listening():
                continue
            logger.warning("Postgres has stopped. Starting it again.")
            try:
                with self._control():
                    self._start()
            except (HostingError, OSError) as error:
                logger.error("%s", error)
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
        if not self.files.exists():
            self._create()
        version = self.files / "PG_VERSION"
        if not version.exists():
            raise HostingError(f"{self.files} is not a Postgres database. Move it out of the way.")
        if (major := version.read_text().strip()) != str(MAJOR):
            raise HostingError(
                f"{self.files} was made by Postgres {major}, and this Sitch has Postgres {MAJOR}. "
                "Run `sitch backup` with the Sitch that made it, then `sitch restore` with this "
                "one and a new --data-dir."
            )
        self._start()

    def _create(self) -> None:
        # Made under another name, so that an interrupted first start leaves nothing half done.
        for abandoned in self.data_dir.glob("postgres-new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(prefix="postgres-new-", dir=self.data_dir))
        options = ["--username=sitch", "--encoding=UTF8", "--locale=C"]
        options += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8", "--set=timezone=UTC"]
        if self.password:
            options += ["--auth=scram-sha-256", f"--pwfile={self.data_dir / 'postgres-password'}"]
        else:
            options += ["--auth-local=trust", "--auth-host=reject"]
        if failure := self._run(
            draft, "initdb", *options, *([] if self.durable else ["--no-sync"])
        ):
            raise HostingError(f"Could not create the database in {self.data_dir}:\n{failure}")
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write("include_if_exists 'sitch.conf'\n")
        draft.rename(self.files)

    def _start(self) -> None:
        # One that a killed Sitch left behind may be part-way through starting or stopping.
        while self.postmaster():
            if self._pid_file()[7:8] == ["ready"]:
                return
            time.sleep(0.05)
        if self._listening():
            return
        self._configure()
        if self.log.exists() and self.log.stat().st_size > LARGEST_LOG:
            self.log.replace(self.log.with_suffix(".log.old"))
        # After a crash Postgres will not start until the old one's children have noticed and left.
        for _ in range(10):
            (self.files / "postmaster.pid").unlink(missing_ok=True)
            if not self.tcp:
                Path(self.host, f".s.PGSQL.{self.port}.lock").unlink(missing_ok=True)
            failure = self._run(self.files, "pg_ctl", "start", "-t", "600", "-l", self.log.name)
            if not failure:
                return
            if self.postmaster():
                break
            time.sleep(0.2)
        tail = self.log.read_text(errors="replace").splitlines()[-5:] if self.log.exists() else []
        raise HostingError("\n".join([f"Postgres did not start. See {self.log}.", failure, *tail]))

    def _configure(self) -> None:
        if not self.tcp:
            folder = Path(self.host)
            folder.mkdir(mode=0o700, exist_ok=True)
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
        lines = "".join(f"{name} = '{value}'\n" for name, value in settings.items())
        (self.files / "sitch.conf").write_text(f"# Rewritten at every start.\n{lines}", "utf-8")

    def _stop(self) -> None:
        if self.postmaster() and (failure := self._run(self.files, "pg_ctl", "stop", "-m", "fast")):
            logger.error("Postgres did not stop: %s", failure)
        if not self.tcp and not Path(self.host).is_relative_to(self.data_dir):
            with suppress(OSError):
                Path(self.host).rmdir()

    def _pid_file(self) -> list[str]:
        with suppress(FileNotFoundError):
            text = (self.files / "postmaster.pid").read_text(errors="replace")
            return [line.strip() for line in text.splitlines()]
        return []

    def _run(self, files: Path, name: str, *arguments: str) -> str:
        """Run a server program on these files. Returns what it said if it failed."""
        # pg_ctl hands its arguments to a shell, so paths go by environment and working directory.
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PG")}
        environment |= {"PGDATA": str(files), "LC_ALL": "C"}
        # A file, because on Windows the server would hold a pipe open for as long as it runs.
        with tempfile.TemporaryFile("w+", errors="replace") as output:
            status = subprocess.call(
                [*unprivileged(files), program(name), *arguments],
                cwd=self.data_dir,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # Ctrl-C is for Sitch, which then stops Postgres in turn
            )
            output.seek(0)
            return (output.read().strip() or f"{name} failed.") if status else ""
