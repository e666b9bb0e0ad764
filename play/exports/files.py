"""What both kinds of file share: their formats, their limits, and the words that refuse them."""

from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from rules.engine.state import upgrades
from rules.engine.state.refusal import Refusal
from rules.typed import one_line

T = TypeVar("T")

VERSION = 2
# One piece, change or entry. The largest that play makes is the change that replaces a rule pack.
MAX_RECORD = 8_000_000
# An entry's changes travel and are stored one at a time if together they are larger than this.
BULKY = 64_000
# A list that a file has only if there is something in it.
OPTIONAL = {"strokes", "pictures"}
_UNKNOWN = "this Sitch knows no such field, so the file may need a newer one"
_CAUSES = {
    "missing": "this is needed, and missing",
    "extra_forbidden": _UNKNOWN,
    "unexpected_keyword_argument": _UNKNOWN,
    "string_pattern_mismatch": "that is not a value that Sitch writes here",
}


class Format(NamedTuple):
    name: str
    holds: str
    imported_at: str
    # The lists of format 1, and what format 2 calls one of their records.
    lists: dict[str, str]
    # Of the file, and of what it unpacks to.
    megabytes: int
    # Of its pieces but the rolls, which a server then keeps in memory.
    state_megabytes: int

    def header(self, version: int) -> dict[str, Any]:
        return {"format": self.name, "version": version, "state": upgrades.current()}

    def foreign(self) -> Refusal:
        return Refusal(
            "wrong-file",
            f"This is not a Sitch {self.holds} file. "
            "Choose the .zip or .json file that Sitch exported.",
        )

    def check_size(self, size: int) -> None:
        """Exports pass here too, so that Sitch never writes a file that it would refuse."""
        if size > self.megabytes * 1_000_000:
            raise Refusal(
                "too-large",
                f"A {self.holds} file may hold at most {self.megabytes:,} MB, unpacked, "
                "and this one holds more.",
            )


CAMPAIGN = Format(
    name="sitch-campaign",
    holds="campaign",
    imported_at="Sitch's home page",
    lists={"pieces": "piece", "journal": "entry", "strokes": "stroke", "pictures": "picture"},
    megabytes=1000,
    state_megabytes=100,
)
CHARACTER = Format(
    name="sitch-character",
    holds="character",
    imported_at="your seat at a table",
    lists={"pieces": "piece", "pictures": "picture"},
    # Format 1 spends up to three times the bytes on scripts other than Latin.
    megabytes=200,
    state_megabytes=50,
)


def checked(shape: TypeAdapter[T], value: Any, where: str = "", context: object = None) -> T:
    try:
        return shape.validate_python(value, context=context)
    except ValidationError as error:
        raise damaged(first_fault(error, where)) from None


def first_fault(error: ValidationError, where: str = "") -> str:
    fault = error.errors(include_url=False, include_input=False)[0]
    steps = [one_line(str(step)[:80])[:40] for step in (where, *fault["loc"])]
    cause = _CAUSES.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return ": ".join(filter(None, [" › ".join(filter(None, steps)), cause[0].lower() + cause[1:]]))


def unknown(field: str) -> Refusal:
    return damaged(f"{one_line(field[:40])}: {_UNKNOWN}")


def missing(field: str) -> Refusal:
    return damaged(f"{field}: {_CAUSES['missing']}")


def cut_short() -> Refusal:
    return damaged("it is cut short, perhaps by a download that did not finish")


def damaged(cause: str) -> Refusal:
    return Refusal("damaged-file", f"This file is damaged: {cause}. Nothing was imported.")
