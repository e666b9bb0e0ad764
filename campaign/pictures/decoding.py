"""Reading a picture in a process of its own, under caps on memory and time.

So no file can stall or crash the server, and taps come first for the processor.
"""

import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import psutil

from campaign.pictures import formats
from campaign.pictures.keys import SIZES, Size
from rules.engine.state.refusal import Refusal

logger = logging.getLogger(__name__)

MEGABYTES = 40
MEGAPIXELS = 65
MEMORY_MEGABYTES = 1000
SECONDS = 60

_PROGRAM = Path(__file__).with_name("decoder.py")
_WATCH_SECONDS = 0.02
# What Python needs to start. The server's secrets stay behind.
_INHERITED = ("PATH", "PYTHON", "SYSTEMROOT", "HOME", "APPDATA", "LD_", "DYLD_", "LANG", "LC_")


class Square(NamedTuple):
    """Its corner as shares of a picture's width and height, and its side of the shorter one."""

    left: float
    top: float
    side: float


class Decoded(NamedTuple):
    width: int
    height: int
    # As WebP. One that would be the same as the next larger is left out.
    sizes: dict[Size, bytes]


def check_bytes(size: int) -> None:
    if size > MEGABYTES * 1_000_000:
        raise Refusal("too-large", f"A picture may be at most {MEGABYTES} MB, and that is larger.")


def decode(file: IO[bytes], square: Square | None = None) -> Decoded:
    """The file's size must have been checked."""
    head = file.read(formats.HEAD_BYTES)
    kind = formats.of(head)
    with tempfile.TemporaryDirectory(prefix="sitch-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        with (folder / "given").open("wb") as given:
            given.write(head)
            shutil.copyfileobj(file, given)
        limits = {"pixels": MEGAPIXELS * 1_000_000, "memory": MEMORY_MEGABYTES * 1_000_000}
        answer = _run({"folder": name, "format": kind, "sizes": SIZES, "square": square, **limits})
        if "fault" in answer:
            raise _refusal(answer)
        sizes = {size: (folder / size).read_bytes() for size in SIZES if (folder / size).exists()}
    width, height = answer["shape"]
    return Decoded(width, height, sizes)


def first_unsound(folder: Path, longest: dict[str, int]) -> str | None:
    """Of these files, one that is not a whole, bare WebP within its longest side."""
    answer = _run({"folder": str(folder), "files": longest, "memory": MEMORY_MEGABYTES * 1_000_000})
    if "fault" in answer and "file" not in answer:
        raise _refusal(answer)
    return answer.get("file")


def _run(job: dict[str, Any]) -> dict[str, Any]:
    environment = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
    pipe = subprocess.PIPE
    command = [sys.executable, "-P", "-W", "ignore", str(_PROGRAM)]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as child:
        try:
            return _watch(child, job)
        finally:
            child.kill()


def _watch(child: "subprocess.Popen[bytes]", job: dict[str, Any]) -> dict[str, Any]:
    """Only Linux holds a process to a limit on memory, so it is also measured from here."""
    deadline = time.monotonic() + SECONDS
    with suppress(psutil.Error):
        psutil.Process(child.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    unsent: bytes | None = json.dumps(job).encode()
    while time.monotonic() < deadline:
        try:
            printed, complaints = child.communicate(unsent, _WATCH_SECONDS)
        except subprocess.TimeoutExpired:
            unsent = None
            if _memory_of(child.pid) > job["memory"]:
                return {"fault": "memory"}
            continue
        if child.returncode:
            logger.error("Reading a picture ended with %s: %r", child.returncode, complaints[-500:])
            return {"fault": "failed"}
        return dict(json.loads(printed))
    return {"fault": "time"}


def _memory_of(pid: int) -> int:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # On Windows, a virtual environment's python.exe only starts the real one.
        family = [process, *(process.children() if psutil.WINDOWS else ())]
        return sum(each.memory_info().rss for each in family)
    return 0


def _refusal(answer: dict[str, Any]) -> Refusal:
    advice = "Send a smaller copy, or a JPEG."
    match answer["fault"]:
        case "pixels":
            width, height = answer["shape"]
            return Refusal(
                "too-many-pixels",
                f"That picture is {width:,} × {height:,} pixels, and Sitch takes at most "
                f"{MEGAPIXELS} megapixels. Send a smaller copy.",
            )
        case "memory":
            cause = f"Reading that picture takes over {MEMORY_MEGABYTES:,} MB of memory."
            return Refusal("picture-too-costly", f"{cause} {advice}")
        case "time":
            cause = f"Reading that picture takes over {SECONDS} seconds."
            return Refusal("picture-too-costly", f"{cause} {advice}")
        case "failed":
            cause = "The server could not read that picture, and its log has the cause."
            return Refusal("picture-unread", f"{cause} {advice}")
    return Refusal("damaged-picture", "That picture is damaged or cut short. Save it again.")
