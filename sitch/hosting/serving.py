"""Runs the app under uvicorn, in this process or in several."""

import ctypes
import errno
import gc
import multiprocessing
import os
import platform
import signal
import socket
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess

from sitch.hosting.problems import HostingError

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]

M_ARENA_MAX = -8
GC_THRESHOLDS = (10_000, 10, 20)
UVICORN_OPTIONS: dict[str, Any] = {
    "app": "sitch.hosting.serving:application",
    "factory": True,
    # Django's settings set up logging, and keep seat links out of it.
    "log_config": None,
    "access_log": False,
    "server_header": False,
    # The app reads X-Forwarded-* itself, and only when there is a public URL.
    "proxy_headers": False,
    "http": "sitch.gateway.connections:Connection",  # times out clients that stall
    "ws": "websockets-sansio",
    "ws_per_message_deflate": False,  # costs memory for every socket, and time for every frame
    "ws_max_size": 16 * 1024,  # actions arrive by POST, so browsers send next to nothing
    # Longer than proxies and browsers keep an idle connection, so no tap meets one closing.
    "timeout_keep_alive": 130,
    "timeout_graceful_shutdown": 2,
    "timeout_worker_healthcheck": 30,
}


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything slow, so that a clash is reported at once."""
    # A worker of a Sitch that was just killed may hold the port for a moment more.
    deadline = time.monotonic() + 1
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    while True:
        # asyncio turns Nagle's delay off only on sockets that name their protocol.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            if sys.platform != "win32":  # there it would let two servers share the port
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((host, port))
            listener.listen()
            return listener
        except OSError as error:
            listener.close()
            if error.errno != errno.EADDRINUSE:
                raise HostingError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
            if time.monotonic() > deadline:
                raise HostingError(
                    f"Port {port} is in use by another program. "
                    "Stop that program, or choose another port with --port."
                ) from error
            time.sleep(0.1)


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def stop_on_signals() -> None:
    """Make `kill` and a closed terminal act like Ctrl-C, so that Postgres is stopped too."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # not nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


class Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # While we hold a worker's end of its pipe too, one that dies in the middle of a health
        # check is waited for until the check times out.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def run(listener: socket.socket, workers: int) -> None:
    # Workers cannot share a listener on that loop, so for them uvicorn picks the selector loop.
    loop = (
        "sitch.hosting.windows:event_loop" if sys.platform == "win32" and workers == 1 else "auto"
    )
    config = uvicorn.Config(**UVICORN_OPTIONS, workers=workers, loop=loop)
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    hangup = None if sys.platform == "win32" else signal.getsignal(signal.SIGHUP)
    supervisor = Supervisor(config, [listener])
    if hangup is not None:  # uvicorn takes it to mean "restart"
        signal.signal(signal.SIGHUP, hangup)
    supervisor.run()
    if any(worker.exitcode == uvicorn.config.STARTUP_FAILURE for worker in supervisor.processes):
        raise HostingError("A worker could not start.")


def application() -> Application:
    """Called once in each process that serves."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=[parent], daemon=True).start()
    _share_one_heap()
    _allow_many_sockets()
    app: Application = import_string("sitch.asgi.application")
    collect_garbage_less_often()
    public = urlsplit(settings.SITCH_PUBLIC_URL)
    return _assume_https(app, public.netloc.encode()) if public.scheme == "https" else app


def _allow_many_sockets() -> None:
    """Many systems start a process with 1,024 open files, which is under 150 tables."""
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS refuses more than it has set elsewhere, whatever it gives as the most.
    for wanted in (65_536, 10_240):
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        with suppress(ValueError, OSError):
            if 0 <= allowed < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            return


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which under the GIL only wastes memory."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def collect_garbage_less_often() -> None:
    """A full collection visits every open page's objects, and stops all tables while it does."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


def _exit_after(parent: multiprocessing.process.BaseProcess) -> None:
    parent.join()
    os._exit(1)


def _assume_https(app: Application, public_host: bytes) -> Application:
    """Some tunnels send no X-Forwarded-Proto. The redirect to HTTPS would then never end."""

    async def assuming(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope.get("headers", ()))
        if headers.get(b"host") == public_host and b"x-forwarded-proto" not in headers:
            scope = {**scope, "headers": [*scope["headers"], (b"x-forwarded-proto", b"https")]}
        await app(scope, receive, send)

    return assuming
