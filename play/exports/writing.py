"""Writing a file a record at a time, in either format.

An entry's `changes` are a list, or an iterator if they are too bulky to hold at once.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from time import gmtime
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from play.exports.files import VERSION, Format
from rules.engine.state.upgrades import Upgrade

Fields = dict[str, Any]


class Contents(NamedTuple):
    format: Format
    header: Fields
    # By the names in `format.lists`.
    lists: Mapping[str, Iterable[Fields]]


Writer = Callable[[Contents, IO[bytes]], None]


def _plain(value: object) -> object:
    # A view's table hands out marks as a mapping of its own.
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, datetime):
        return value.isoformat()
    raise TypeError(f"{type(value)} does not belong in an export")


compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=_plain).encode
# Format 1 is all in ASCII, so that no editor's choice of encoding can spoil it.
_ascii = json.JSONEncoder(separators=(",", ":"), default=_plain).encode
_indented = json.JSONEncoder(indent=2, default=_plain).iterencode


def as_zip(contents: Contents, file: IO[bytes]) -> None:
    """Format 2. All of it is in one member, so that it imports by itself once unzipped."""
    member = ZipInfo(f"{contents.format.holds}.jsonl", gmtime()[:6])
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
    with ZipFile(file, "w") as archive, archive.open(member, "w") as packed:
        _write(lines(contents), contents.format, packed)


def lines(contents: Contents) -> Iterator[str]:
    for record in _records(contents):
        yield compact(record) + "\n"


def _records(contents: Contents) -> Iterator[Fields]:
    yield contents.format.header(VERSION) | contents.header
    for name, kind in contents.format.lists.items():
        for record in contents.lists.get(name, ()):
            if _is_bulky(record):
                yield {kind: record | {"changes": []}}
                yield from ({"change": change} for change in record["changes"])
            else:
                yield {kind: record}
    yield {"end": True}


def as_json(contents: Contents, file: IO[bytes]) -> None:
    """Format 1, for the scripts that fetch it."""
    lists = {name: map(_as_released, records) for name, records in contents.lists.items()}
    _write(_one_object(contents._replace(lists=lists)), contents.format, file)


def _as_released(record: Fields) -> Fields:
    back = Upgrade.to_format_1()
    if _is_bulky(record):
        return record | {"changes": (back.changes([change])[0] for change in record["changes"])}
    found: Fields = back.entry(record) if "changes" in record else back.piece(record)
    return found


def as_indented_json(contents: Contents, file: IO[bytes]) -> None:
    """Format 1, for contents that are in memory already."""
    lists = {name: list(records) for name, records in contents.lists.items()}
    _write(_indented(contents.format.header(1) | contents.header | lists), contents.format, file)
    file.write(b"\n")


def _one_object(contents: Contents) -> Iterator[str]:
    yield _left_open(contents.format.header(1) | contents.header)
    for name, records in contents.lists.items():
        yield from _list(name, records)
    yield "}\n"


def _list(name: str, records: Iterable[Fields]) -> Iterator[str]:
    yield f',"{name}":['
    for number, record in enumerate(records):
        if number:
            yield ","
        if _is_bulky(record):
            yield _left_open({key: record[key] for key in record if key != "changes"})
            yield from _list("changes", record["changes"])
            yield "}"
        else:
            yield _ascii(record)
    yield "]"


def _left_open(fields: Fields) -> str:
    return _ascii(fields).removesuffix("}")


def _is_bulky(record: Fields) -> bool:
    return isinstance(record.get("changes"), Iterator)


def _write(texts: Iterable[str], written: Format, file: IO[bytes]) -> None:
    size = 0
    for text in texts:
        size += file.write(text.encode())
        written.check_size(size)
