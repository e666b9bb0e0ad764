"""Saying what is wrong with a pack: the line, the place in the rules, and the cause."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.state.refusal import Refusal
from rules.packs.building import Path
from rules.packs.reading import Document
from rules.schema.base import Spec

Fault = tuple[Path, str]

SHOWN = 5
_CAUSES = {
    "missing": "this field is needed, and missing",
    "dict_type": "expected `key: value` lines here",
    "model_type": "expected `key: value` lines here",
    "list_type": "expected a list here, like [a, b]",
    "string_type": "expected text here; put quotes around text that has a colon or brackets",
    "int_type": "expected a whole number here",
    "bool_type": "expected true or false here",
    "bool_parsing": "expected true or false here",
    "string_too_long": "this text may be at most {max_length:,} characters long",
    "string_too_short": "this may not be empty",
    "too_long": "this may hold at most {max_length} entries",
    "too_short": "this needs at least one entry",
    "greater_than_equal": "this number may not be below {ge}",
    "less_than_equal": "this number may not be above {le}",
    "literal_error": "expected {expected}",
}


def found_in(error: ValidationError) -> list[Fault]:
    errors = error.errors(include_url=False, include_input=False)
    # A misspelt field is the cause of the missing one beside it, so it is told first.
    errors.sort(key=lambda details: details["type"] == "missing")
    return [
        (_path(details), _cause(details) if n < SHOWN else "") for n, details in enumerate(errors)
    ]


def _path(details: ErrorDetails) -> Path:
    # pydantic's path also names which kind of effect, or which side of a union, it tried.
    steps = map(str, details["loc"])
    return tuple(step for step in steps if not step.endswith((">", "]")))


def _cause(details: ErrorDetails) -> str:
    if details["type"] == "extra_forbidden":
        given = str(details["loc"][-1])[:60]
        near = get_close_matches(given, sorted(set(_field_names(Spec))), n=1, cutoff=0.8)
        if near and near[0] != given:
            return f"there is no such field; did you mean “{near[0]}”?"
        return "there is no such field here; check its spelling and indentation"
    if cause := _CAUSES.get(details["type"]):
        return cause.format(**details.get("ctx", {}))
    return details["msg"].removeprefix("Value error, ")


def _field_names(model: type[Spec]) -> Iterator[str]:
    yield from model.model_fields
    for kind in model.__subclasses__():
        yield from _field_names(kind)


def refusal(faults: Sequence[Fault], documents: Sequence[Document]) -> Refusal:
    told = [
        f"{_place(path, documents)} ({' › '.join(_cut(step, 60) for step in path)}): "
        f"{_cut(cause, 400)}{'' if cause.endswith('?') else '.'}"
        for path, cause in faults[:SHOWN]
    ]
    if len(faults) > SHOWN:
        told.append(f"…and {len(faults) - SHOWN:,} more.")
    return Refusal("bad-pack", "\n".join(dict.fromkeys(told)))


def _cut(text: str, most: int) -> str:
    """Keeps both ends, since a cause quotes what was written and then says what is wrong."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 2 :]}"


def _place(path: Path, documents: Sequence[Document]) -> str:
    """The line that comes nearest to a path, in the last pack that has it."""
    for length in range(len(path), -1, -1):
        for document in reversed(documents):
            if line := document.line_numbers.get(path[:length]):
                name = document.data.get("name")
                named = isinstance(name, str) and name.strip()
                return f"Line {line} of “{_cut(named, 60)}”" if named else f"Line {line}"
    return "The pack"
