"""What can be shown of the Windows route on any system."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from sitch.hosting import ownership, windows


def test_its_postgres_16_knows_the_case_of_every_letter(external):
    with psycopg.connect(external) as database:
        assert database.info.server_version // 10_000 == 16
        assert database.execute("SELECT upper('émile, лис')").fetchone() == ("ÉMILE, ЛИС",)


def test_folders_are_not_made_with_the_mode_that_locks_postgres_out(tmp_path, monkeypatch):
    modes = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(Path, "mkdir", lambda path, mode, **_: modes.append(mode))
        ownership.private_folder(tmp_path)
    assert modes == [0o777]


def test_a_failed_accept_is_tried_again_until_the_listener_closes():
    faults = [ConnectionResetError("The specified network name is no longer available")]

    async def accept(listener):
        if faults:
            raise faults.pop()
        return listener.accept()

    listener = socket.create_server(("127.0.0.1", 0))
    with listener, socket.create_connection(listener.getsockname()) as visitor:
        connection, address = run_apart(windows.accept_next(accept, listener))
        connection.close()
        assert address == visitor.getsockname()
    with pytest.raises(OSError, match="Bad file descriptor"):
        run_apart(windows.accept_next(accept, listener))


def run_apart(coroutine):
    """Playwright may be running a loop on this thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
