"""Memory and time for export, import and refusal. Each has a fresh server, whose heap is small."""

import asyncio
import io
import json
import zipfile
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import psutil

from bench.report import Report
from bench.rig import campaigns
from bench.rig.browser import Browser
from bench.rig.stage import Server, Stage

if TYPE_CHECKING:
    from httpx import AsyncClient

MOST_MEGABYTES = 100
PATIENCE = 1200
CHARACTER_ITEMS = 500
_SEATS = [{"key": "seat-1", "name": "MC", "role": "mc", "revoked": False}]
_HEADER = {"name": "A", "game": "apocalypse-world", "serial": 1, "invitation_open": True}


async def exports(stage: Stage, options: Namespace, report: Report) -> None:
    """memory above rest for exports, imports and refused files"""
    async with stage.sitch():
        [campaign] = campaigns.copies(stage, entries=options.entries)
    report.figure("exports_entries", "Log entries", options.entries)
    token, failures = campaign.tokens["MC"], 0
    for ending in ("zip", "json"):
        async with _measured(stage, token, report, f"export_{ending}", f"Export .{ending}") as mc:
            file = (await mc.get(f"export.{ending}")).raise_for_status().content
        report.figure(f"export_{ending}_file_mb", "  the file", len(file) / 1e6, " MB")
        async with _measured(stage, token, report, f"import_{ending}", f"Import .{ending}") as mc:
            failures += await _import(mc, file) != 302
        failures += _entries_in_newest(stage) != options.entries
    file = _character(CHARACTER_ITEMS)
    label = f"Import a character of {len(file) / 1e6:.0f} MB"
    async with _measured(stage, token, report, "import_character", label) as mc:
        failures += await _import(mc, file, f"{mc.base_url.path}import-character/") != 302
    for key, (label, make) in REFUSED.items():
        file = make()
        async with _measured(stage, token, report, f"refuse_{key}", f"Refuse {label}") as mc:
            failures += await _import(mc, file) != 422
    report.promise("exports_wrong", "Files wrongly taken or refused", failures)


async def _import(mc: "AsyncClient", file: bytes, path: str = "/import/") -> int:
    upload = {"file": ("saved", io.BytesIO(file))}
    return (await mc.post(mc.base_url.join(path), files=upload)).status_code


def _entries_in_newest(stage: Stage) -> int:
    newest = "SELECT max(id) FROM campaign_campaign"
    with stage.connect() as database:
        [(count,)] = database.execute(
            f"SELECT count(*) FROM campaign_entry WHERE campaign_id = ({newest})"
        )
    return int(count)


@asynccontextmanager
async def uploader(server: Server, token: str) -> AsyncIterator["AsyncClient"]:
    """A seat that can send files."""
    # Imported here, so that a quick run needs no more than the app does.
    import httpx

    seat = await Browser(server.port).take_seat(token)
    async with httpx.AsyncClient(
        base_url=seat.origin + seat.seat,
        cookies=seat.cookies,
        headers={"X-CSRFToken": seat.csrf},
        timeout=PATIENCE,
        trust_env=False,
    ) as client:
        (await client.get("")).raise_for_status()
        yield client


@asynccontextmanager
async def _measured(
    stage: Stage, token: str, report: Report, key: str, label: str
) -> AsyncIterator["AsyncClient"]:
    async with stage.sitch() as server, uploader(server, token) as mc:
        rest, started = server.megabytes(), perf_counter()
        async with _peak(server) as seen:
            yield mc
    report.target(f"{key}_mb", label, round(max(seen) - rest), MOST_MEGABYTES, " MB")
    report.figure(f"{key}_s", "  took", round(perf_counter() - started, 1), " s")


@asynccontextmanager
async def _peak(server: Server) -> AsyncIterator[list[float]]:
    """Readings of resident memory. Linux keeps the true peak; elsewhere these are samples."""
    seen = [server.megabytes()]
    kernel = Path(f"/proc/{server.process.pid}")

    async def sample() -> None:
        while True:
            await asyncio.sleep(0.01)
            seen.append(server.megabytes())

    if psutil.LINUX:
        (kernel / "clear_refs").write_text("5")  # forgets the peak so far
        yield seen
        status = dict(line.split(":", 1) for line in (kernel / "status").read_text().splitlines())
        seen.append(int(status["VmHWM"].split()[0]) * 1024 / 1e6)
    else:
        sampling = asyncio.create_task(sample())
        yield seen
        sampling.cancel()


def _character(items: int) -> bytes:
    """With that many items, each with as long a description as there can be."""
    item = {"owner": "character-1", "group": "gear", "name": "Tape", "text": "word " * 4000}
    pieces = [{"id": "character-1", "name": "Hoarder", "playbook": "blank"}]
    pieces += [{"id": f"item-{n + 2}", **item} for n in range(items)]
    header = {"format": "sitch-character", "version": 1, "game": "apocalypse-world"}
    return json.dumps({**header, "game_name": "", "pieces": pieces}).encode()


def _start(version: int) -> bytes:
    header = {"format": "sitch-campaign", "version": version, **_HEADER, "seats": _SEATS}
    return json.dumps(header).encode()


def _repeated(text: bytes, megabytes: int) -> Iterator[bytes]:
    return iter([text * (1_000_000 // len(text))] * megabytes)


def _empty_entries(megabytes: int) -> Iterator[bytes]:
    yield _start(1)[:-1] + b', "pieces": [{"id": "game-0"}], "journal": ['
    yield from _repeated(b"{},", megabytes)
    yield b"{}]}"


def _one_line(before: bytes, text: bytes, megabytes: int, after: bytes) -> Iterator[bytes]:
    yield _start(2) + b'\n{"piece": {"id": "note-1", "text": ' + before
    yield from _repeated(text, megabytes)
    yield after + b"}}\n"


def _header_last() -> bytes:
    return b'{"journal": [%b{}], %b' % (b"".join(_repeated(b"{},", 49)), _start(1)[1:])


def _zipped(chunks: Iterable[bytes]) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
        archive.open("campaign.jsonl", "w") as member,
    ):
        member.writelines(chunks)
    return file.getvalue()


REFUSED: dict[str, tuple[str, Callable[[], bytes]]] = {
    "empty": ("49 MB of {} entries", lambda: b"".join(_empty_entries(49))),
    "header_last": ("the same, with the header last", _header_last),
    "bomb": ("a zip of 990 MB of {} entries", lambda: _zipped(_empty_entries(990))),
    "text_line": ("a zip of one 990 MB text", lambda: _zipped(_one_line(b'"', b"a", 990, b'"'))),
    "list_line": ("one 49 MB line of {}", lambda: b"".join(_one_line(b"[", b"{},", 49, b"{}]"))),
    # The worst that reaches the parser: with an emoji in it, Python spends four bytes a letter.
    "wide_text": (
        "a 7 MB text with an emoji",
        lambda: b"".join(_one_line('"🐬'.encode(), b"a", 7, b'"')),
    ),
}
