"""Runs the real `sitch` command, for tests that need a whole server to crash or restart.

    with Server(tmp_path / "data", "--demo") as server:
        link = server.links["The Drowned Interstate / MC"]
        server.kill()
        server.start()  # the same port and data

Each has an embedded Postgres of its own, unless `env` holds a DATABASE_URL.
"""

import os
import pickle
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
from filelock import FileLock

from sitch.postgres.cluster import Cluster

ROOT = Path(__file__).resolve().parent.parent
SITCH = (sys.executable, "-m", "sitch")
PATIENCE = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what="the condition"):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return result


def is_gone(process):
    """Whether a psutil process has ended. Where nothing reaps orphans, it stays as a zombie."""
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def environment(data_dir, extra=None):
    inherited = {
        name: value
        for name, value in os.environ.items()
        # Without its bytecode, each of some hundred commands would compile all of Sitch.
        if not name.startswith(("SITCH_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE"))
    }
    return {
        **inherited,
        "SITCH_DATA_DIR": str(data_dir),
        "SITCH_DISCORD_URL": "off",
        **(extra or {}),
    }


def run(data_dir, *arguments, env=None, command=SITCH):
    """Run a command that ends by itself, such as `sitch links`. Its `stdout` holds all it said."""
    return subprocess.run(
        [*command, *map(str, arguments)],
        cwd=ROOT,
        env=environment(data_dir, env),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=PATIENCE,
    )


def links_in(output):
    """Seat links by "<campaign> / <seat>"."""
    return dict(re.findall(r"^(.+ / .+): (http\S+)$", output, re.MULTILINE))


class Server:
    def __init__(self, data_dir, *flags, env=None, port=None, command=None, cwd=ROOT):
        """`command` replaces the whole command line, and must serve on `port`."""
        self.data_dir = Path(data_dir).resolve()
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = command or [*SITCH, "--no-browser", "--port", str(self.port), *flags]
        self.env = env
        self.cwd = cwd
        self.process = None
        self._log = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def start(self):
        self.launch()
        self.wait_until_healthy()
        return self

    def launch(self):
        """Start it without waiting."""
        if self._log:
            self._log.close()
        self._log = tempfile.NamedTemporaryFile("ab", prefix="sitch-output-")  # noqa: SIM115
        self.process = subprocess.Popen(
            self.command,
            cwd=self.cwd,
            env=environment(self.data_dir, self.env),
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def wait_until_healthy(self):
        def healthy():
            assert self.process.poll() is None, f"Sitch stopped:\n{self.output}"
            with suppress(httpx.TransportError):
                return "Sitch is running" in self.output and self.get("/healthz").status_code == 200
            return False

        wait_until(healthy, "/healthz")

    def get(self, path, **options):
        # No TLS here, and loading the certificates takes longer than the request.
        return httpx.get(self.url + path, trust_env=False, verify=False, timeout=30, **options)

    @property
    def output(self):
        """All that it printed since it was last started."""
        return Path(self._log.name).read_text(errors="replace")

    @property
    def links(self):
        return links_in(self.output)

    @property
    def postgres(self):
        """The embedded Postgres as a psutil process, or None: `server.postgres.kill()`."""
        return Cluster(self.data_dir).postmaster()

    @property
    def workers(self):
        """The processes that `--workers` started, as psutil processes."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if "--multiprocessing-fork" in child.cmdline():
                    found.append(child)
        return found

    def stop(self, how=signal.SIGINT):
        """Press Ctrl-C, which signals the whole process group. Returns the exit status."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.wait(PATIENCE)

    def kill(self):
        """`kill -9` the main process alone."""
        self.process.kill()
        self.process.wait()

    def close(self):
        """Leave nothing running, whatever the test did."""
        try:
            self.stop()
        finally:
            self.kill()
            if self.postgres:
                with Cluster(self.data_dir).running():  # the last to leave stops it
                    pass


def first_run_in(tmp_path_factory):
    """What a server left that was started from nothing with --demo, then stopped with Ctrl-C.

    It runs once for all of xdist's workers. Copy its `data_dir`; never start Sitch in it.
    """
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "first"
    record = folder / "record.pickle"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not record.exists():
            record.write_bytes(pickle.dumps(_first_run(Path(tempfile.mkdtemp(dir=folder)))))
        return pickle.loads(record.read_bytes())


def _first_run(folder):
    backup = folder / "demo.dump"
    with Server(folder / "the MC's $data", "--demo") as server:
        ran = [server.postgres, *server.postgres.children()]
        saved = run(server.data_dir, "backup", backup)
        assert saved.returncode == 0, saved.stdout
        status = server.stop()
        return SimpleNamespace(
            status=status,
            left_running=[process.pid for process in ran if not is_gone(process)],
            data_dir=server.data_dir,
            backup=backup,
            url=server.url,
            output=server.output,
            links=server.links,
        )
