"""Saying what is wrong with a pack: the line, the place in the rules, and the cause."""

from collections.abc import Sequence
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.state.refusal import Refusal
from rules.manual.shapes import part_at
from rules.packs.files.building import Path, step_for
from rules.packs.files.reading import Document
from rules.schema.effects import VERBS
from rules.schema.features import Feature
from rules.schema.parts import Track
from rules.typed import listed

Fault = tuple[Path, str]

SHOWN = 5
# Room for a list of every effect, event or section.
_LONGEST_CAUSE = 700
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
# What people try on a track, and where it goes.
_ELSEWHERE = {
    **dict.fromkeys(
        ("start", "starts", "starts_with", "default", "initial"),
        "a playbook's `starts_with` says where it starts",
    ),
    "shared": "for one that everyone shares, write `holder: table`",
    **dict.fromkeys(("boxes", "box"), "write `shape: boxes`, and its length as `max`"),
    **dict.fromkeys(("segments", "length"), "its length is `max`"),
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
    return tuple(step_for(step) for step in steps if not step.endswith((">", "]")))


def _cause(details: ErrorDetails) -> str:
    if details["type"] == "extra_forbidden":
        *place, given = details["loc"]
        return _no_such_field(str(given)[:60], place)
    if details["type"] == "model_type" and (part := part_at(details["loc"])):
        needed = [f"{name}: …" for name, field in part.model_fields.items() if field.is_required()]
        if needed:
            return f"expected fields here, like {{{', '.join(needed)}}}"
    if cause := _CAUSES.get(details["type"]):
        return cause.format(**details.get("ctx", {}))
    return details["msg"].removeprefix("Value error, ")


def _fields_at(place: Sequence[str | int]) -> list[str]:
    part = part_at(place)
    return [*(part.model_fields if part else ()), *(() if place else ["extends"])]


def _nearest(given: str, place: Sequence[str | int]) -> list[str]:
    names = _fields_at(place)
    near = get_close_matches(given, names, n=1, cutoff=0.75)
    return near or [name for name in names if len(given) > 3 and name.startswith(given)]


def suggestions(error: ValidationError) -> dict[Path, str]:
    """The field that is suggested in place of each wrong one, among the faults that are shown."""
    errors = error.errors(include_url=False, include_input=False)
    found = {}
    for details in [each for each in errors if each["type"] == "extra_forbidden"][:SHOWN]:
        *place, given = details["loc"]
        if _cause(details).endswith("?") and len(near := _nearest(str(given)[:60], place)) == 1:
            found[_path(details)] = near[0]
    return found


def _no_such_field(given: str, place: Sequence[str | int]) -> str:
    """Suggests only what the part in that place takes."""
    part, names, near = part_at(place), _fields_at(place), _nearest(given, place)
    if given in VERBS and part in VERBS.values():
        return "this is another effect; give each effect an entry of its own in the list"
    if given in VERBS and "effects" in names and f"{given}s" not in names:
        return f"this is an effect; write it in a list, as `effects: [{{{given}: …}}]`"
    if part is Track and given in _ELSEWHERE:
        return f"a track has no such field; {_ELSEWHERE[given]}"
    if near:
        return f"there is no such field; did you mean {listed([f'“{n}”' for n in near], 'or')}?"
    if part and issubclass(part, Feature) and part is not Feature:
        names = ["name", "text", "when", *(n for n in names if n not in Feature.model_fields)]
        names.append("passive rules")
    return f"there is no such field here; check its indentation. This takes {listed(names)}"


def refusal(faults: Sequence[Fault], documents: Sequence[Document]) -> Refusal:
    return Refusal("bad-pack", "\n".join(told(faults, documents)))


def told(faults: Sequence[Fault], documents: Sequence[Document], most: int = SHOWN) -> list[str]:
    lines = [
        f"{_place(path, documents)} ({' › '.join(_cut(step, 60) for step in path)}): "
        f"{_cut(cause, _LONGEST_CAUSE)}{'' if cause.endswith('?') else '.'}"
        for path, cause in faults[:most]
    ]
    if len(faults) > most:
        lines.append(f"…and {len(faults) - most:,} more.")
    return list(dict.fromkeys(lines))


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


def line_of(path: Path, document: Document) -> int:
    nearest = (document.line_numbers.get(path[:length]) for length in range(len(path), -1, -1))
    return next(filter(None, nearest), 1)
