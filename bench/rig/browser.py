"""One seat's requests. Written by hand, as httpx would take more time than the floor does."""

import asyncio
import re
import secrets
from dataclasses import dataclass
from typing import Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

LOOPBACK = "127.0.0.1"
PATIENCE = 60
# Seconds: long enough for the server to have begun on a request.
_CUT_AFTER = 0.005
UNREACHABLE = (OSError, EOFError, WebSocketException)


class Refused(Exception):
    """The server answered, but not with what was asked for."""


@dataclass
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def version(self) -> int:
        if self.status != 204:
            raise Refused(f"A tap was answered {self.status}: {self.body.decode()[:500]}")
        return int(self.headers["sitch-version"])


class Browser:
    """Holds cookies and one kept-alive connection, so it makes one request at a time."""

    def __init__(self, port: int, seat: str = "") -> None:
        self.port = port
        self.seat = seat
        self.csrf = ""
        self.cookies: dict[str, str] = {}
        # If set, each request is cut: after this share of its body, or at 1 before its answer.
        self.cut_at: float | None = None
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()

    def hang_up(self) -> None:
        if self._line:
            self._line[1].close()
        self._line = None

    def through(self, port: int) -> "Browser":
        """The same seat and cookies, on a connection of its own."""
        twin = Browser(port, self.seat)
        twin.csrf, twin.cookies = self.csrf, dict(self.cookies)
        return twin

    @property
    def origin(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def _cookie(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def take_seat(self, token: str) -> Self:
        with self:
            form = await self.request("GET", f"/seat/{token}/")
            [self.csrf] = re.findall(r'csrfmiddlewaretoken" value="(\w+)', form.body.decode())
            self.seat = (await self.request("POST", f"/seat/{token}/")).headers["location"]
        return self

    async def tap(self, target: str, body: str = "", key: str = "") -> Answer:
        headers = f"HX-Request: true\r\nIdempotency-Key: {key or secrets.token_hex(12)}\r\n"
        return await self.request("POST", f"{self.seat}do/{target}", body, headers)

    async def fetch(self, path: str, encodings: str = "gzip") -> Answer:
        """Get something as it travels, still compressed."""
        answer = await self.request("GET", path, headers=f"Accept-Encoding: {encodings}\r\n")
        if answer.status != 200:
            raise Refused(f"{path} was answered {answer.status}")
        return answer

    async def request(self, method: str, path: str, body: str = "", headers: str = "") -> Answer:
        if method == "POST":
            headers += (
                f"Origin: {self.origin}\r\nX-CSRFToken: {self.csrf}\r\n"
                "Content-Type: application/x-www-form-urlencoded\r\n"
                f"Content-Length: {len(body.encode())}\r\n"
            )
        head = f"{method} {path} HTTP/1.1\r\nHost: {LOOPBACK}:{self.port}\r\nCookie: {self._cookie}"
        try:
            if not self._line or self._line[0].at_eof():
                self.hang_up()
                self._line = await asyncio.open_connection(LOOPBACK, self.port)
            sent = body if self.cut_at is None else body[: int(len(body) * self.cut_at)]
            self._line[1].write(f"{head}\r\n{headers}\r\n{sent}".encode())
            if self.cut_at is not None:
                await asyncio.sleep(_CUT_AFTER)
                raise ConnectionAbortedError
            return await self._answer(self._line[0])
        except BaseException:
            self.hang_up()
            raise

    async def _answer(self, reader: asyncio.StreamReader) -> Answer:
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].strip().partition("=")
                self.cookies[cookie] = content
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        if "transfer-encoding" in headers:
            while size := int(await reader.readline(), 16):
                body += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        return Answer(int(status.split()[1]), headers, body)

    async def socket(
        self, page: str, origin: str | None = None, later: str = ""
    ) -> ClientConnection:
        return await connect(
            f"ws://{LOOPBACK}:{self.port}{self.seat}live/?page={page}&later={later}",
            origin=Origin(self.origin if origin is None else origin) or None,
            additional_headers={"Cookie": self._cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=PATIENCE,
            max_size=None,
        )
