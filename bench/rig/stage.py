"""A throwaway Postgres with fsync on, and the servers that are started on it."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    suppress,
)
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil
import psycopg

from bench.rig.browser import LOOPBACK, PATIENCE, UNREACHABLE, Browser
from sitch.postgres.cluster import Cluster

ROOT = Path(__file__).resolve().parents[2]


class Server:
    def __init__(self, stage: "Stage", *command: str) -> None:
        with socket.create_server((LOOPBACK, 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.stage = stage
        self.command = [sys.executable, "-m", *command, "--port", str(self.port)]
        self.log = stage.cluster.data_dir / f"server-{self.port}.log"
        self.process = self._launch()

    def _launch(self) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            return subprocess.Popen(
                self.command,
                cwd=ROOT,
                env=self.stage.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def healthy(self) -> None:
        async with asyncio.timeout(PATIENCE):
            while self.process.poll() is None:
                with suppress(*UNREACHABLE), Browser(self.port) as browser:
                    if (await browser.request("GET", "/healthz")).status == 200:
                        return
                await asyncio.sleep(0.05)
        raise RuntimeError(f"The server stopped:\n{self.log.read_text()}")

    @property
    def workers(self) -> list[psutil.Process]:
        """The processes that answer requests."""
        main = psutil.Process(self.process.pid)
        return [p for p in main.children() if "--multiprocessing-fork" in p.cmdline()] or [main]

    def megabytes(self) -> float:
        """The resident memory of the largest worker."""
        return max(int(worker.memory_info().rss) for worker in self.workers) / 1e6

    def cpu_seconds(self) -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in self.workers)

    def kill(self) -> None:
        # The parent first, or it would replace its workers.
        for process in [psutil.Process(self.process.pid), *self.workers]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    async def start_again(self) -> None:
        self.process = self._launch()
        await self.healthy()


class Stage:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        address = urlencode({"host": cluster.host, "port": cluster.port})
        self.url = f"postgres://sitch:{cluster.password}@/postgres?{address}"

    @property
    def environment(self) -> dict[str, str]:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("SITCH_", "DJANGO_"))}
        own = {"SITCH_DATA_DIR": str(self.cluster.data_dir), "DATABASE_URL": self.url}
        return inherited | own | {"SITCH_DISCORD_URL": "off"}

    def run(self, *command: str) -> None:
        """A module that uses Sitch's own code on this database."""
        environment = self.environment | {"DJANGO_SETTINGS_MODULE": "sitch.settings"}
        subprocess.run([sys.executable, "-m", *command], cwd=ROOT, env=environment, check=True)

    def connect(self) -> psycopg.Connection[tuple[Any, ...]]:
        return psycopg.connect(self.url, autocommit=True)

    def sitch(self, workers: int = 1) -> AbstractAsyncContextManager[Server]:
        return self._serving("sitch", "--demo", "--no-browser", "--workers", str(workers))

    @asynccontextmanager
    async def processes(self, count: int) -> AsyncIterator[list[Server]]:
        """Each on a port of its own, as Compose runs them behind Caddy."""
        async with AsyncExitStack() as stack:
            yield [await stack.enter_async_context(self.sitch()) for _ in range(count)]

    def floor(self, workers: int = 1) -> AbstractAsyncContextManager[Server]:
        return self._serving("bench.rig.floor", "--workers", str(workers))

    @asynccontextmanager
    async def _serving(self, *command: str) -> AsyncIterator[Server]:
        server = Server(self, *command)
        try:
            await server.healthy()
            yield server
        finally:
            if server.process.poll() is None:
                server.kill()

    async def crash_postgres(self) -> None:
        """`kill -9` every process of Postgres, and wait until it has recovered."""
        postmaster = self.cluster.postmaster()
        assert postmaster
        for process in [postmaster, *postmaster.children()]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        async with asyncio.timeout(PATIENCE):
            while True:
                await asyncio.sleep(0.05)
                with suppress(psycopg.OperationalError), self.connect():
                    return


@contextmanager
def staged(copy_of: Path | None = None) -> Iterator[Stage]:
    """Empty, unless it is given the data directory of a Sitch that has stopped."""
    with tempfile.TemporaryDirectory(prefix="sitch-bench-") as directory:
        if copy_of:
            shutil.copytree(copy_of, directory, dirs_exist_ok=True)
        Path(directory, "run").mkdir(exist_ok=True)
        cluster = Cluster(Path(directory).resolve())
        with cluster.supervised():
            yield Stage(cluster)
