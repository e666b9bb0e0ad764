"""What a 48-megapixel photograph costs the server, and what its sizes cost a phone."""

import asyncio
import io
from argparse import Namespace
from contextlib import suppress
from time import perf_counter
from typing import Any

import psutil
from PIL import Image

from bench.exports import uploader
from bench.report import Report
from bench.rig import campaigns
from bench.rig.stage import Stage

SHAPE = 8000, 6000
FORMATS: dict[str, dict[str, Any]] = {
    "JPEG": {"quality": 90},
    "HEIF": {"quality": 50, "enc_params": {"preset": "ultrafast"}},
    "WEBP": {"method": 0},
    "PNG": {"compress_level": 1},
}


async def pictures(stage: Stage, options: Namespace, report: Report) -> None:
    """time and memory to take a 48-megapixel picture, and the bytes of each size"""
    import pillow_heif

    pillow_heif.register_heif_opener()
    photo = _photograph()
    async with stage.sitch() as server:
        [campaign] = campaigns.copies(stage)
        [worker] = server.workers
        async with uploader(server, campaign.tokens["MC"]) as mc:
            for kind, how in FORMATS.items():
                # A photograph this large is past the limit on bytes as a PNG.
                image = photo.point(lambda value: value & 0xE0) if kind == "PNG" else photo
                image.save(file := io.BytesIO(), kind, **how)
                name = f"picture_{kind.lower()}"
                report.figure(f"{name}_file_mb", f"{kind} of", file.tell() / 1e6, " MB")
                spent, started, peak = _childrens_seconds(worker), perf_counter(), 0.0
                sending = asyncio.create_task(mc.post("pictures/", files={"file": ("a", file)}))
                while not sending.done():
                    peak = max(peak, _childrens_megabytes(worker))
                    await asyncio.sleep(0.005)
                key = sending.result().raise_for_status().json()["key"]
                report.figure(f"{name}_s", "  took", perf_counter() - started, " s")
                seconds = _childrens_seconds(worker) - spent
                report.figure(f"{name}_cpu_s", "  the decoder's processor time", seconds, " s")
                report.figure(f"{name}_mb", "  the decoder's peak memory", round(peak), " MB")
                for size in ("face", "small", "medium", "large") if kind == "JPEG" else ():
                    kept = (await mc.get(f"pictures/{key}/{size}.webp")).raise_for_status().content
                    report.figure(f"picture_{size}_kb", f"  kept as {size}", len(kept) / 1e3, " kB")


def _photograph() -> Image.Image:
    """Noise at several scales, so that every size has detail to keep."""
    channels = []
    for _ in "RGB":
        channel = Image.effect_noise((16, 12), 90)
        for width in (100, 500, 2000):
            finer = Image.effect_noise((width, width * 3 // 4), 60)
            channel = Image.blend(channel.resize(finer.size, Image.Resampling.BICUBIC), finer, 0.2)
        channels.append(channel)
    return Image.merge("RGB", channels).resize(SHAPE, Image.Resampling.BICUBIC)


def _childrens_seconds(worker: psutil.Process) -> float:
    times = worker.cpu_times()
    return float(times.children_user + times.children_system)


def _childrens_megabytes(worker: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(child.memory_info().rss for child in worker.children()) / 1e6
    return 0
