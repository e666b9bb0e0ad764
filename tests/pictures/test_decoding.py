"""Files as people really have them, and files that are not pictures at all."""

import io
import os
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms

from campaign.pictures import decoder, decoding, formats
from campaign.pictures.keys import SIZES
from rules.engine.state.refusal import Refusal
from tests.pictures.files import BLUE, GREEN, RED, WHITE, corners, quarters, saved

UPRIGHT = [RED, GREEN, BLUE, WHITE]


@pytest.fixture
def convert(tmp_path):
    """The decoder's work, without the cost of its process."""

    def run(content, square=None):
        (tmp_path / "given").write_bytes(content)
        job = {"folder": tmp_path, "format": formats.of(content[:1024]), "sizes": SIZES}
        assert "fault" not in decoder.convert(job | {"square": square, "pixels": 10**8})
        return (tmp_path / "large").read_bytes()

    return run


def opened(content):
    return Image.open(io.BytesIO(content))


def refusal_of(content):
    with pytest.raises(Refusal) as raised:
        decoding.decode(io.BytesIO(content))
    return raised.value


def blank_png(width, height):
    """A few kB that unpack to as many pixels as you like."""

    def chunk(name, body):
        check = struct.pack(">I", zlib.crc32(name + body))
        return struct.pack(">I", len(body)) + name + body + check

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((width // 8 + 2) * min(height, 8000))))
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "P"), ("WEBP", "RGB"), ("HEIF", "RGB")],
)
def test_each_kind_keeps_its_colours(convert, kind, mode):
    assert corners(convert(saved(quarters().convert(mode), kind))) == UPRIGHT


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
@pytest.mark.parametrize(
    ("orientation", "seen"),
    [
        (3, [WHITE, BLUE, GREEN, RED]),
        (5, [RED, BLUE, GREEN, WHITE]),
        (6, [BLUE, RED, WHITE, GREEN]),
    ],
)
def test_a_sideways_picture_is_turned_once_and_loses_its_tags(convert, kind, orientation, seen):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Ada at home"
    large = convert(saved(quarters(), kind, exif=exif.tobytes(), xmp=b"<x>Ada at home</x>"))
    assert corners(large) == seen
    assert opened(large).size == ((120, 80) if orientation == 3 else (80, 120))
    assert b"Ada" not in large
    assert not {"exif", "xmp", "icc_profile"} & set(opened(large).info)


def test_spoilt_tags_and_profiles_do_not_cost_the_picture(convert):
    content = saved(quarters(), "JPEG", exif=b"Exif\0\0MM\0*\xff\xff", icc_profile=b"junk")
    assert corners(convert(content)) == UPRIGHT


def test_colours_are_read_through_their_profile(convert):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    blue = Image.new("RGB", (40, 40), RED[::-1])
    assert corners(convert(saved(blue, icc_profile=swapped))) == [RED] * 4


def test_sixteen_bits_of_grey_stay_grey(convert):
    large = convert(saved(Image.new("I;16", (40, 40), 32768)))
    assert opened(large).getpixel((20, 20)) == pytest.approx((128, 128, 128), abs=3)


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_what_is_transparent_stays_so_and_hides_nothing(convert, kind):
    image = quarters().convert("RGBA")
    image.paste((*RED, 0), (0, 0, 60, 40))
    large = opened(convert(saved(image, kind)))
    red, *_, alpha = large.getpixel((30, 20))
    assert (red < 100, alpha, large.getpixel((90, 60))[3]) == (True, 0, 255)


def test_an_animation_gives_its_first_frame(convert):
    content = saved(quarters(), "GIF", save_all=True, append_images=[quarters().rotate(180)])
    assert corners(convert(content)) == UPRIGHT


def test_a_crop_keeps_its_square_and_stays_inside(convert):
    assert corners(convert(saved(quarters()), (0.5, 0, 0.5))) == [GREEN] * 4
    assert corners(convert(saved(quarters()), (1, 1, 0.5))) == [WHITE] * 4


@pytest.mark.parametrize(("given", "kept"), [((1, 1), (1, 1)), ((9000, 1), (2560, 1))])
def test_the_oddest_shapes_are_kept(convert, given, kept):
    assert opened(convert(saved(Image.new("RGB", given)))).size == kept


def test_48_megapixels_come_out_in_four_sizes_and_a_face_is_a_few_kb():
    noise = Image.frombytes("RGB", (100, 75), os.urandom(22500))
    photo = noise.resize((8000, 6000), Image.Resampling.NEAREST)
    decoded = decoding.decode(io.BytesIO(saved(photo, "JPEG")))
    shapes = [opened(content).size for content in decoded.sizes.values()]
    assert shapes == [(96, 96), (384, 288), (1080, 810), (2560, 1920)]
    assert len(decoded.sizes["face"]) < 8000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'<?xml version="1.0"?>\n<svg onload="alert(1)"/>', "an SVG drawing"),
        (b"<!DOCTYPE html><title>Not found</title>", "a web page"),
        (b"%PDF-1.7", "a PDF"),
        (b"\0\0\0\x14ftypqt  ", "a video"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif", "an AVIF picture"),
        (saved(quarters(), "TIFF"), "a TIFF"),
        (b"Dear diary", "not a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_by_name_and_never_decoded(monkeypatch, content, cause):
    monkeypatch.delattr(decoding, "_run")
    refusal = refusal_of(content)
    assert (refusal.code, cause in refusal.message) == ("not-a-picture", True)


def test_half_a_file_is_refused():
    assert refusal_of(saved(quarters(900, 900), "JPEG")[:3000]).code == "damaged-picture"


def test_a_small_file_of_too_many_pixels_is_refused_unread():
    refusal = refusal_of(blank_png(30001, 30000))
    assert (refusal.code, "30,001 × 30,000" in refusal.message) == ("too-many-pixels", True)


def test_reading_stops_at_the_cap_on_memory(monkeypatch):
    monkeypatch.setattr(decoding, "MEMORY_MEGABYTES", 150)
    refusal = refusal_of(blank_png(8001, 8000))
    assert (refusal.code, "150 MB of memory" in refusal.message) == ("picture-too-costly", True)


@pytest.mark.parametrize(
    ("program", "seconds", "cause"),
    [("held = b'x' * 200_000_000", 30, "150 MB of memory"), ("", 0.1, "0.1 seconds")],
)
def test_a_reader_that_the_system_does_not_stop_is_ended(
    monkeypatch, tmp_path, program, seconds, cause
):
    (tmp_path / "reader.py").write_text(f"import time\n{program}\ntime.sleep(60)")
    monkeypatch.setattr(decoding, "_PROGRAM", tmp_path / "reader.py")
    monkeypatch.setattr(decoding, "MEMORY_MEGABYTES", 150)
    monkeypatch.setattr(decoding, "SECONDS", seconds)
    assert cause in refusal_of(saved(quarters())).message


def test_without_pillow_heif_a_heic_is_refused_with_advice(monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda name: None)
    assert refusal_of(saved(quarters(), "HEIF")).code == "no-heic"
    assert "HEIC" not in refusal_of(b"%PDF").message
