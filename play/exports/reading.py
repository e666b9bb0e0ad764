"""A file in any format, as a header and a stream of records that are not yet checked."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from play.exports import files, unpacking
from play.exports.files import Format, damaged
from play.exports.scanning import Document, Value
from rules import library
from rules.engine.state import upgrades
from rules.engine.state.refusal import Refusal
from rules.typed import whole_number

# Of a header or an entry. Each has fewer than twenty.
_MAX_FIELDS = 40
_MAX_HEADER_VALUE = 64_000
_IN_MEMORY = 1_000_000

Members = Iterator[tuple[str, Value]]


class Record(NamedTuple):
    """Of a kind in its format's `lists`, or a further `change` of the entry before it."""

    kind: str
    value: Any


@contextmanager
def opened(
    upload: IO[bytes], wanted: Format, fields: Collection[str]
) -> Iterator[tuple[dict[str, Any], Iterator[Record]]]:
    """`fields` are those of the header. The file is known to be whole once the records end."""
    with (
        tempfile.SpooledTemporaryFile(_IN_MEMORY) as store,
        closing(unpacking.text_in(upload, wanted)) as chunks,
    ):
        values = Document(chunks, store).values()
        members = _first(values, wanted).members()
        found = _up_to_the_lists(members, wanted, {"format", "version", *fields})
        version = _version(found, wanted)
        state = _state_format(found)
        upgrade = (upgrades.Upgrade.from_format_1 if version == 1 else upgrades.Upgrade)(state)
        lists = {name: found.pop(name) for name in wanted.lists if name in found and version == 1}
        if extra := found.keys() - set(fields):
            raise files.unknown(min(extra))
        header = {name: value.load(most=_MAX_HEADER_VALUE) for name, value in found.items()}
        if wanted is files.CAMPAIGN and isinstance(header.get("game"), str):
            header["game"] = library.name_today(header["game"], state)
        if version == 1:
            records = _format_1(chain(lists.items(), members), wanted)
        else:
            records = _format_2(values, wanted)
        yield header, chain(_upgraded(records, upgrade), _nothing_more(values))


def _first(values: Iterator[Value], wanted: Format) -> Value:
    first = next(values, None)
    if first is None:
        raise Refusal("damaged-file", "This file is empty. Export it again.")
    if first.opener == b"{":
        return first
    # Such as the export, in a word processor's wrapping or after a line from a chat.
    if wanted.name.encode() in first.document.read(0, 2000):
        raise first.document.invalid(first.start)
    raise wanted.foreign()


def _up_to_the_lists(members: Members, wanted: Format, needed: set[str]) -> dict[str, Value]:
    """Sitch writes the header first. If a tool has sorted the keys, the lists are skipped here."""
    found = {}
    for name, value in islice(members, _MAX_FIELDS):
        found[name] = value
        if name in wanted.lists and needed <= found.keys():
            break
    return found


def _version(found: dict[str, Value], wanted: Format) -> int:
    name, stated = (_short(found.pop(key, None)) for key in ("format", "version"))
    if name != wanted.name:
        for other in (files.CAMPAIGN, files.CHARACTER):
            if name == other.name:
                raise Refusal(
                    "wrong-file",
                    f"This file holds a {other.holds}, not a {wanted.holds}. "
                    f"Import it from {other.imported_at}.",
                )
        raise wanted.foreign()
    version = _number(stated)
    if version > files.VERSION:
        raise Refusal(
            "newer-file",
            f"This file is in format {version}, from a newer Sitch. This one reads "
            f"formats 1 to {files.VERSION}: upgrade it, and try again.",
        )
    if version < 1:
        raise damaged("it does not say which version of the format it is in")
    return version


def _state_format(found: dict[str, Value]) -> int:
    """The first files did not say."""
    state = _number(_short(found.pop("state"))) if "state" in found else 1
    if state < 1:
        raise damaged("state: expected the number of a format")
    if state > upgrades.current():
        raise Refusal(
            "newer-file", "This file is from a newer Sitch. Upgrade this one, and try again."
        )
    return state


def _upgraded(records: Iterator[Record], upgrade: upgrades.Upgrade) -> Iterator[Record]:
    for kind, value in records:
        if kind == "piece":
            yield Record(kind, upgrade.piece(value))
        elif kind == "change":
            yield from (Record(kind, change) for change in upgrade.changes([value]))
        elif kind == "entry":
            yield Record(kind, upgrade.entry(value))
        else:
            yield Record(kind, value)


def _number(stated: str) -> int:
    """Some tools write every number with a point."""
    return whole_number(stated.removesuffix(".0")) or 0


def _short(value: Value | None) -> str:
    return str(value.load()) if value and value.is_within(200) else ""


def _format_1(members: Members, wanted: Format) -> Iterator[Record]:
    """One object, with a list of each kind of record."""
    to_come = dict(wanted.lists)
    for name, value in members:
        if name not in to_come:
            raise files.unknown(name)
        if value.opener not in (b"[", b""):
            raise damaged(f"{name}: expected a list")
        kind = to_come.pop(name)
        for element in value.elements():
            if kind == "entry" and element.opener == b"{" and not element.is_within(files.BULKY):
                yield from _bulky_entry(element)
            else:
                yield Record(kind, element.load())
    if missing := to_come.keys() - files.OPTIONAL:
        raise files.missing(min(missing))


def _bulky_entry(entry: Value) -> Iterator[Record]:
    members = islice(entry.members(), _MAX_FIELDS)
    lists = (value for name, value in members if name == "changes" and value.opener == b"[")
    changes = next(lists, None)
    yield Record("entry", entry.load(emptied=changes))
    for change in changes.elements() if changes else ():
        yield Record("change", change.load())


def _format_2(values: Iterator[Value], wanted: Format) -> Iterator[Record]:
    """A record to a line, under the name of its kind, and a line that marks the end."""
    kinds = set(wanted.lists.values())
    if "entry" in kinds:
        kinds.add("change")
    for value in values:
        line = value.load()
        if not isinstance(line, dict) or len(line) != 1:
            raise damaged("it has a line that is not one record")
        [(kind, record)] = line.items()
        if kind == "end":
            return
        if kind not in kinds:
            raise files.unknown(kind)
        yield Record(kind, record)
    raise files.cut_short()


def _nothing_more(values: Iterator[Value]) -> Iterator[Record]:
    """Reading to the very end is also what makes a zip check its sum."""
    if next(values, None):
        raise damaged("something follows its end")
    yield from ()
