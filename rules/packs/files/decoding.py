"""The text of an uploaded file."""

import codecs

from rules.engine.state.refusal import Refusal
from rules.packs.files import foreign
from rules.packs.limits import MAX_BYTES, TOO_LARGE
from rules.typed import lines

_OTHER_FILES = {
    b"PK\3\4": "a Word document, a spreadsheet or a zip file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def decode(raw: bytes) -> str:
    if len(raw) > MAX_BYTES:
        foreign.refuse_if_known(raw.decode(errors="replace"))
        raise Refusal("too-large", TOO_LARGE)
    for start, kind in _OTHER_FILES.items():
        if raw.startswith(start):
            raise Refusal(
                "bad-pack", f"This file is {kind}. A rule pack is plain text, in YAML or JSON."
            )
    return as_text(raw)


def as_text(raw: bytes) -> str:
    """The text of a file, however an editor saved it."""
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return lines(raw.decode(encoding))
        except UnicodeDecodeError:
            continue
    raise Refusal(
        "bad-pack", "This file is not text that Sitch can read. Save it as UTF-8 and try again."
    )
