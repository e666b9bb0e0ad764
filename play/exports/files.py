"""What both kinds of file share: JSON under a format name and a version."""

import re
from typing import Any, NamedTuple, TypeVar

from django.core.files.uploadedfile import UploadedFile
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from rules.engine.refusal import Refusal
from rules.packs.decoding import as_text
from rules.typed import lines, one_line, whole_number

T = TypeVar("T")

VERSION = 1
# JSON can spell a NUL, which Postgres cannot store.
_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")
_CAUSES = {
    "missing": "this is needed, and missing",
    "extra_forbidden": "this Sitch knows no such field, so the file may need a newer one",
    "string_pattern_mismatch": "that is not a value that Sitch writes here",
}


class Format(NamedTuple):
    name: str
    holds: str
    megabytes: int
    imported_at: str

    @property
    def header(self) -> dict[str, Any]:
        return {"format": self.name, "version": VERSION}


CAMPAIGN = Format("sitch-campaign", "campaign", 50, "Sitch's home page")
CHARACTER = Format("sitch-character", "character", 2, "your seat at a table")


def text_of(upload: UploadedFile | None, wanted: Format) -> str:
    if upload is None:
        raise Refusal(f"Choose a {wanted.holds} file to import.")
    if (upload.size or 0) > wanted.megabytes * 1_000_000:
        raise Refusal(f"A {wanted.holds} file may be at most {wanted.megabytes} MB.")
    return as_text(upload.read())


def opened(text: str, wanted: Format) -> dict[str, Any]:
    """All that follows the header of a file of this format."""
    text = lines(text)
    foreign = f"This is not a Sitch {wanted.holds} file. Choose the .json file that Sitch exported."
    if not text.strip():
        raise Refusal("This file is empty. Export it again.")
    try:
        data = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if not (text.lstrip().startswith("{") or wanted.name in text):
            raise Refusal(foreign) from None
        cause = "it is cut short" if str(error).startswith("EOF") else "it is not valid JSON"
        raise damaged(f"{cause} ({error})") from None
    if not isinstance(data, dict):
        raise Refusal(foreign)
    name, version = data.pop("format", None), whole_number(str(data.pop("version", "")))
    if name != wanted.name:
        for other in (CAMPAIGN, CHARACTER):
            if name == other.name:
                raise Refusal(
                    f"This file holds a {other.holds}, not a {wanted.holds}. "
                    f"Import it from {other.imported_at}."
                )
        raise Refusal(foreign)
    if version and version > VERSION:
        raise Refusal(
            f"This file is in format {version}, from a newer Sitch. This one reads "
            f"format {VERSION}: upgrade it, and try again."
        )
    if version != VERSION:
        raise damaged("it does not say which version of the format it is in")
    if "\\u0000" in text and _NUL.search(text):
        raise damaged("it holds a NUL character")
    return data


def checked(shape: TypeAdapter[T], value: Any, where: str = "", context: object = None) -> T:
    try:
        return shape.validate_python(value, context=context)
    except ValidationError as error:
        raise damaged(first_fault(error, where)) from None


def first_fault(error: ValidationError, where: str = "") -> str:
    fault = error.errors(include_url=False, include_input=False)[0]
    steps = [one_line(str(step))[:40] for step in (where, *fault["loc"])]
    cause = _CAUSES.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return ": ".join(filter(None, [" › ".join(filter(None, steps)), cause[0].lower() + cause[1:]]))


def damaged(cause: str) -> Refusal:
    return Refusal(f"This file is damaged: {cause}. Nothing was imported.")
