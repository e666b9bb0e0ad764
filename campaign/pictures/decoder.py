"""The program that reads one stranger's picture, and writes it afresh in each size.

decoding.py runs it as a process of its own, so it imports nothing of Sitch. It reads its job from
standard input, and answers on standard output with a shape or a fault. Its other job is to check
pictures that it once wrote, when they come back in an export.
"""

import io
import json
import math
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, ImageCms, ImageOps

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_QUALITY = 80
# Only noise is larger. With this, all of a picture's sizes fit in one record of an export.
_MOST_BYTES = 3_000_000
_ONLY_PIXELS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}


def main() -> None:
    job = json.load(sys.stdin)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (job["memory"], job["memory"]))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer = check(job) if "files" in job else convert(job)
    except MemoryError:
        answer = {"fault": "memory"}
    json.dump(answer, sys.stdout)


def convert(job: dict[str, Any]) -> dict[str, Any]:
    folder, longest = Path(job["folder"]), max(job["sizes"].values())
    try:
        image = opened(folder / "given", job["format"])
        if image.width * image.height > job["pixels"]:
            return {"fault": "pixels", "shape": image.size}
        image = as_seen(image, longest)
    except MemoryError:
        raise
    except Exception as error:  # Each of Pillow's readers fails in its own ways.
        return {"fault": "memory" if "memory" in str(error).lower() else "damaged"}
    if job["square"]:
        image = cut(image, *job["square"])
    write_sizes(image, job["sizes"], folder)
    return {"shape": image.size}


def opened(path: Path, kind: str) -> Image.Image:
    # The caller's limit comes instead, and can name the picture's size.
    Image.MAX_IMAGE_PIXELS = None
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener(
            thumbnails=False, depth_images=False, aux_images=False, decode_threads=1
        )
    return Image.open(path, formats=[kind])


def as_seen(image: Image.Image, longest: int) -> Image.Image:
    """Upright and in sRGB, with nothing but its pixels. It is shrunk first, to spare memory."""
    scale = min(1, longest / max(image.size))
    shape = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    # A JPEG can be decoded at a half, a quarter or an eighth of its size.
    image.draft(None, shape)
    image.load()
    turn, profile = orientation(image), image.info.get("icc_profile")
    image = with_plain_channels(image).resize(shape, Image.Resampling.LANCZOS, reducing_gap=2)
    image = in_srgb(image, profile)
    if turn is not None:
        image = image.transpose(turn)
    image.info = {}
    return image


def orientation(image: Image.Image) -> Image.Transpose | None:
    """`ImageOps.exif_transpose` also writes the EXIF back, which fails on some cameras' tags.

    pillow-heif has turned a HEIC already, and says so here.
    """
    with suppress(Exception):
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def with_plain_channels(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting sixteen bits of grey would clip them to white.
        return image.point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode in ("RGBA", "LA") else image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """An iPhone's colours, or a printer's, are wrong without their profile."""
    alpha = image.getchannel("A") if image.mode in ("RGBA", "LA") else None
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):
            given, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, given, srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if alpha:
        # What was rubbed out of a picture can still be there, under full transparency.
        rubbed_out = alpha.point(lambda value: 0 if value else 255)
        colours.paste((0, 0, 0), mask=rubbed_out)
        colours.putalpha(alpha)
    return colours


def cut(image: Image.Image, left: float, top: float, side: float) -> Image.Image:
    """`left` and `top` are shares of the width and height, and `side` of the shorter of them."""
    pixels = max(1, math.floor(side * min(image.size)))
    x = min(round(left * image.width), image.width - pixels)
    y = min(round(top * image.height), image.height - pixels)
    return image.crop((x, y, x + pixels, y + pixels))


def write_sizes(image: Image.Image, sizes: dict[str, int], folder: Path) -> None:
    """Leaves out a size that would be the same as the next larger."""
    for quality, of_alpha in ((_QUALITY, 100), (40, 40), (0, 0)):
        image.save(folder / "large", "WEBP", quality=quality, alpha_quality=of_alpha, method=2)
        if (folder / "large").stat().st_size <= _MOST_BYTES:
            break
    smaller = image.copy()
    for name in ("medium", "small"):
        if max(smaller.size) > sizes[name]:
            smaller.thumbnail((sizes[name], sizes[name]), Image.Resampling.LANCZOS)
            smaller.save(folder / name, "WEBP", quality=_QUALITY)
    face = ImageOps.fit(smaller, (sizes["face"], sizes["face"]), Image.Resampling.LANCZOS)
    face.save(folder / "face", "WEBP", quality=_QUALITY)


def check(job: dict[str, Any]) -> dict[str, Any]:
    """`files` gives the longest side that each may have."""
    for name, longest in job["files"].items():
        path = Path(job["folder"]) / name
        try:
            with opened(path, "WEBP") as image:
                sound = has_only_pixels(path.read_bytes()) and max(image.size) <= longest
                if sound:
                    image.load()
        except Exception:
            sound = False
        if not sound:
            return {"fault": "damaged", "file": name}
    return {}


def has_only_pixels(webp: bytes) -> bool:
    """No metadata, no animation, and nothing after its end."""
    at = 12
    while at < len(webp):
        kind, length = struct.unpack_from("<4sI", webp, at)
        if kind not in _ONLY_PIXELS:
            return False
        at += 8 + length + length % 2
    return at == len(webp) == 8 + int.from_bytes(webp[4:8], "little")


if __name__ == "__main__":
    main()
