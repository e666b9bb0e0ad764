"""Pictures as people have them, made on the spot."""

import io
import secrets

import pillow_heif
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from campaign.models import Picture
from campaign.pictures import storing
from campaign.pictures.decoding import Decoded

RED, GREEN, BLUE, WHITE = (220, 30, 30), (30, 180, 60), (30, 60, 220), (255, 255, 255)
pillow_heif.register_heif_opener()


def quarters(width=120, height=80):
    """Red and green above, blue and white below."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return image.resize((width, height), Image.Resampling.NEAREST)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def corners(content):
    """The nearest of the four colours, in the middle of each quarter."""
    image = Image.open(io.BytesIO(content)).convert("RGB")
    spots = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]

    def named(pixel):
        colours = (RED, GREEN, BLUE, WHITE)
        near = (c for c in colours if all(abs(a - b) < 30 for a, b in zip(c, pixel, strict=True)))
        return next(near, pixel)

    return [named(image.getpixel(spot)) for spot in spots]


def send(visitor, content, name="photo.jpg"):
    file = SimpleUploadedFile(name, content)
    return visitor.post(visitor.address("pictures/"), {"file": file})


def fetch(visitor, key, size="large", **options):
    return visitor.get(visitor.address(f"pictures/{key}/{size}.webp"), **options)


def sent_by(seat, name=""):
    """The key of a new picture, as if this seat had just sent it. No decoder is started."""
    key, content = f"{name or secrets.token_hex(10)}-120x80", saved(quarters(), "WEBP")
    loose_until = timezone.now() + storing.LOOSE_FOR
    decoded = Decoded(120, 80, {"face": saved(quarters(96, 96), "WEBP"), "large": content})
    storing.keep(seat.campaign, key, decoded, seat=seat.key, loose_until=loose_until)
    return key


def kept(game):
    return set(Picture.objects.filter(campaign=game.campaign_id).values_list("key", flat=True))
