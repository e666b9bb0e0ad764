"""uvicorn's HTTP connection, which by itself waits on a client for ever, with limits."""

import asyncio
import sys
from time import monotonic
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

# Seconds that a client may send nothing in the middle of a request.
SILENCE = 30.0
# Beyond these seconds, a request must have averaged this many bytes a second.
GRACE = 120.0
SLOWEST = 500
# Seconds that a client may read nothing. Longer, as buffers on the way hide a slow reader's
# progress, and people pause downloads.
UNREAD = 300.0
MAX_HEAD = 100_000
MAX_CONNECTIONS = 2048


def most_connections() -> int:
    """Each may have files open too, and the live sockets and the database need their share."""
    if sys.platform == "win32":
        return 256  # its select() takes 512 sockets
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return MAX_CONNECTIONS if files == resource.RLIM_INFINITY else min(files // 4, MAX_CONNECTIONS)


class Connection(HttpToolsProtocol):
    _open: ClassVar[set["Connection"]] = set()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._began = self._moved = monotonic()
        # Bytes of the request that is arriving, and how many of them the parser is still holding.
        self._received = self._unparsed = 0
        if len(self._open) >= most_connections():
            self._make_room()
        self._open.add(self)
        self._watch = self.loop.call_later(SILENCE / 6, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._stop_watching()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        self._moved = monotonic()
        if not self._received:
            self._began = self._moved
        self._received += len(data)
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > MAX_HEAD and self in self._open:
            self._hang_up(431, "The request's headers are too large. Clear this site's cookies.")

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._received = self._unparsed = 0
        super().on_message_complete()

    def resume_writing(self) -> None:
        self._moved = monotonic()
        super().resume_writing()

    def _being_answered(self) -> bool:
        """Whether the next move is the server's."""
        cycle: Any = self.cycle
        if cycle is None or cycle.response_complete or self.transport.get_write_buffer_size():
            return False
        return bool(self.pipeline) or not cycle.more_body

    def _check(self) -> None:
        self._watch = self.loop.call_later(SILENCE / 6, self._check)
        now = monotonic()
        if self._being_answered():
            self._began = self._moved = now
        elif self.transport.get_write_buffer_size():
            if now > self._moved + UNREAD:
                self._hang_up()
        elif self.timeout_keep_alive_task:
            pass  # between requests, where uvicorn has a limit of its own
        elif not self._received:
            if now > self._moved + SILENCE:
                self._hang_up()
        elif now > min(self._moved + SILENCE, self._began + GRACE + self._received / SLOWEST):
            self._hang_up(408, "The request stopped arriving, so nothing was changed. Try again.")

    def _make_room(self) -> None:
        """Rather than turn a newcomer away, drop the client that has been silent for longest."""
        waited_for = [other for other in self._open if not other._being_answered()]
        if waited_for:
            min(waited_for, key=lambda other: other._moved)._hang_up()

    def _hang_up(self, status: int = 0, message: str = "") -> None:
        self._stop_watching()
        if status and not self.transport.is_closing():
            head = (
                "content-type: text/plain; charset=utf-8\r\n"
                f"content-length: {len(message)}\r\n"
                "connection: close\r\n\r\n"
            )
            self.transport.write(STATUS_LINE[status] + (head + message).encode())
        # close() would wait for the client to read what it has been sent.
        self.transport.abort()

    def _stop_watching(self) -> None:
        self._open.discard(self)
        self._watch.cancel()
