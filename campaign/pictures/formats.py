"""What a file is, by its first bytes. Its name and its stated type are never asked."""

import re
from importlib.util import find_spec

from rules.engine.state.refusal import Refusal

HEAD_BYTES = 1024

# AVIF and films share HEIC's container, so the order counts.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF....WEBP",
    "an AVIF picture": rb"....ftyp(....){0,8}avi[fs]",
    "HEIF": rb"....ftyp(he[iv][cxms]|mif1|msf1)",
    "a video": rb"....ftyp|\x1aE\xdf\xa3|RIFF....AVI ",
    "an SVG drawing": rb"(\xef\xbb\xbf)?\s*(<svg|<[?!].*<svg)",
    "a PDF": rb"%PDF",
    "a TIFF or a camera's raw file": rb"II\*\x00|MM\x00\*",
    "a BMP picture": rb"BM....\x00\x00\x00\x00",
    "a Photoshop file": rb"8BPS",
    "a JPEG XL picture": rb"\xff\x0a|....JXL ",
    "a web page": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
    "a zip file": rb"PK\x03\x04",
}
_TAKEN = ("JPEG", "PNG", "GIF", "WEBP", "HEIF")


def reads_heic() -> bool:
    """pillow-heif is left out where it has no wheel."""
    return find_spec("pillow_heif") is not None


def of(head: bytes) -> str:
    """Pillow's name for the format of a file that starts so."""
    if not head:
        raise Refusal("not-a-picture", "That file is empty.")
    matching = (name for name, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL))
    found = next(matching, "not a picture")
    if found not in _TAKEN:
        taken = "JPEG, PNG, WebP, GIF and HEIC" if reads_heic() else "JPEG, PNG, WebP and GIF"
        raise Refusal("not-a-picture", f"That file is {found}. Sitch takes {taken}.")
    if found == "HEIF" and not reads_heic():
        raise Refusal(
            "no-heic",
            "This server cannot read HEIC, since it lacks pillow-heif. Send the picture as a JPEG.",
        )
    return found
