"""A bad line: a TCP relay on loopback that delays, stalls and cuts connections.

    with Relay(site) as relay, Screens(chromium, relay.url) as screens:
        relay.delay = 0.3                          # seconds, each way
        relay.next("POST /join/", Fault.LOSE_ANSWER)
        with relay.stalled():                      # nothing moves, and nothing is closed
            ...
        with relay.down():                         # all is cut, and new connections too
            ...

`relay.weather` may be a function of a request's first line that gives a `Fault` or None.
`relay.faults` lists what has been done, as (fault, first line).
"""

import asyncio
import re
import socket
import threading
import time
from contextlib import contextmanager, suppress
from enum import Enum, auto
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
CHUNK = 65536


class Fault(Enum):
    # Half of the request arrives (half of the body, if it has one), and the connection is cut.
    CUT_REQUEST = auto()
    # The server acts and answers, and the connection is cut before any of the answer is passed on.
    LOSE_ANSWER = auto()
    # Half of the request arrives, and the rest after `relay.pause`.
    STALL_REQUEST = auto()
    # The server acts, and its answer comes after `relay.pause`.
    STALL_ANSWER = auto()


class Relay:
    def __init__(self, site, delay=0.0):
        address = urlsplit(site)
        assert address.hostname in (LOOPBACK, "localhost"), "The relay is for loopback only"
        self.upstream = address.port
        self.delay = delay
        self.pause = 0.5
        self.weather = None
        self.faults = []
        self.is_stalled = False
        self.is_down = False
        self._planned = []
        self._connections = set()
        self._listener = socket.create_server((LOOPBACK, 0))
        self.url = f"http://{LOOPBACK}:{self._listener.getsockname()[1]}"
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._serve, sock=self._listener))
        return self

    def __exit__(self, *_):
        self.is_down = True
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def next(self, pattern, fault):
        """Do this to the next request whose first line matches the regular expression."""
        self._planned.append((pattern, fault))

    def cut(self):
        """Drop every open connection, sockets included."""
        self._run(self._cut_all())

    @contextmanager
    def stalled(self):
        self.is_stalled = True
        try:
            yield
        finally:
            self.is_stalled = False

    @contextmanager
    def down(self):
        self.is_down = True
        self.cut()
        try:
            yield
        finally:
            self.is_down = False

    def fault_for(self, first_line):
        planned = next((plan for plan in self._planned if re.search(plan[0], first_line)), None)
        if planned:
            self._planned.remove(planned)
        fault = planned[1] if planned else self.weather and self.weather(first_line)
        if fault:
            self.faults.append((fault, first_line))
        return fault

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _cut_all(self):
        connections = list(self._connections)
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)

    async def _serve(self, reader, writer):
        task = asyncio.current_task()
        self._connections.add(task)
        try:
            with suppress(OSError, asyncio.CancelledError):
                if not self.is_down:
                    server = await asyncio.open_connection(LOOPBACK, self.upstream)
                    await _Connection(self, (reader, writer), server).run()
        finally:
            writer.close()
            self._connections.discard(task)


class _Wire:
    """One direction of a connection. What is put in comes out in order, after the line's delay."""

    def __init__(self, relay, writer):
        self.relay = relay
        self.writer = writer
        self.under_way = asyncio.Queue()

    def put(self, data, pause=0.0):
        self.under_way.put_nowait((time.monotonic() + self.relay.delay + pause, data))

    def end(self):
        self.put(None)

    async def carry(self):
        with suppress(OSError):
            while True:
                due, data = await self.under_way.get()
                await asyncio.sleep(due - time.monotonic())
                while self.relay.is_stalled:
                    await asyncio.sleep(0.01)
                if data is None:
                    return
                self.writer.write(data)
                await self.writer.drain()


class _Connection:
    def __init__(self, relay, client, server):
        self.relay = relay
        self.from_client, self.from_server = client[0], server[0]
        self.to_client, self.to_server = _Wire(relay, client[1]), _Wire(relay, server[1])
        self.next_answer = None

    async def run(self):
        """Until either wire reaches its end."""
        wires = [asyncio.create_task(wire.carry()) for wire in (self.to_client, self.to_server)]
        readers = [asyncio.create_task(self._requests()), asyncio.create_task(self._answers())]
        try:
            await asyncio.wait(wires, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.to_server.writer.close()
            for task in wires + readers:
                task.cancel()
            await asyncio.gather(*wires, *readers, return_exceptions=True)

    async def _requests(self):
        with suppress(OSError, asyncio.IncompleteReadError):
            while await self._request():
                pass
        self.to_server.end()

    async def _request(self):
        """Pass one request on, and say whether another can follow."""
        head = await self.from_client.readuntil(b"\r\n\r\n")
        length = re.search(rb"(?im)^content-length: *(\d+)", head)
        body = await self.from_client.readexactly(int(length[1])) if length else b""
        fault = self.relay.fault_for(head.partition(b"\r\n")[0].decode())
        self.next_answer = fault

        request = head + body
        middle = len(head) + len(body) // 2 if body else len(head) // 2
        if fault is Fault.CUT_REQUEST:
            self.to_server.put(request[:middle])
            return False
        if fault is Fault.STALL_REQUEST:
            self.to_server.put(request[:middle])
            self.to_server.put(request[middle:], self.relay.pause)
        else:
            self.to_server.put(request)

        # A socket, or a chunked body, is passed on as it comes.
        if re.search(rb"(?im)^(upgrade|transfer-encoding):", head):
            while data := await self.from_client.read(CHUNK):
                self.to_server.put(data)
            return False
        return True

    async def _answers(self):
        with suppress(OSError):
            while data := await self.from_server.read(CHUNK):
                fault, self.next_answer = self.next_answer, None
                if fault is Fault.LOSE_ANSWER:
                    break
                self.to_client.put(data, self.relay.pause if fault is Fault.STALL_ANSWER else 0)
        self.to_client.end()
