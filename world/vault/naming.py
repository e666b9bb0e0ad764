"""File names that Windows and macOS both take, and that Obsidian can link to."""

import re
import unicodedata

# What Windows forbids, and then what Obsidian reads as part of a link or a comment.
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|[#^\[\]`]|%%+')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.I)
# Windows allows a whole path 260 characters, and most systems a name 255 bytes.
_LETTERS, _BYTES = 60, 150


def safe(name: str) -> str:
    """Without its ending."""
    words = _FORBIDDEN.sub(" ", unicodedata.normalize("NFC", name)).split()
    # macOS refuses code points that it does not know.
    known = "".join(sign for sign in " ".join(words) if unicodedata.category(sign) != "Cn")
    short = known[:_LETTERS].encode()[:_BYTES].decode(errors="ignore")
    # A leading dot hides a file, Windows drops a trailing one, and a link drops ".md".
    bare = re.sub(r"\.(?=md$)", " ", short.strip(". "), flags=re.I)
    if device := _DEVICE.match(bare):
        return f"{device[1]}_{bare[device.end() :]}"
    return bare or "Untitled"


class Names:
    """No two are alike in the whole vault, so a link needs no folder."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, wanted: str) -> str:
        name = stem = safe(wanted)
        number = 1
        while _as_compared(name) in self._taken:
            number += 1
            name = f"{stem} ({number})"
        self._taken.add(_as_compared(name))
        return name


def _as_compared(name: str) -> str:
    return unicodedata.normalize("NFKD", name).upper().casefold()
