"""A picture in a text, as HTML."""

from markupsafe import Markup

from campaign.pictures import keys
from campaign.pictures.keys import Size

# The box that it is fitted into, in CSS pixels.
_BOXES: dict[Size, tuple[int, int]] = {"small": (240, 160), "medium": (640, 480)}
_PICTURE = Markup(
    '<a class="picture" href="{large}" data-view="{key}">'
    '<img src="{address}" alt="{words}" width="{width}" height="{height}" loading="lazy"></a>'
)


def drawn(key: str, words: str, size: Size) -> Markup:
    (width, height), (widest, tallest) = keys.shape(key), _BOXES[size]
    scale = min(1, widest / width, tallest / height)
    return _PICTURE.format(
        key=key,
        large=keys.address(key, "large"),
        address=keys.address(key, size),
        words=words or "A picture",
        width=max(1, round(width * scale)),
        height=max(1, round(height * scale)),
    )


def one_folder_down(html: str) -> str:
    """For a page such as `log/`. Users' angle brackets are escaped, so only real tags match."""
    for tag in ('<img src="', '<a class="picture" href="'):
        html = str.replace(html, f"{tag}pictures/", f"{tag}../pictures/")
    return html
