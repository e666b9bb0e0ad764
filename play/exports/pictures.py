"""Pictures on their way into a file, and out of one.

Each is a record in the file's text, so it survives whatever unzips or wraps that. Its sizes arrive
as they left, once they have been checked: encoding them again would be slow, and cost quality.
"""

import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter

from campaign.models import Campaign, Picture
from campaign.pictures import decoding, keys, storing
from campaign.pictures.decoding import Decoded
from campaign.pictures.keys import SIZES
from play.exports import files
from play.exports.reading import Record
from play.exports.shapes import record
from rules.engine.state.values import PictureKey, Serial

# Checked by one process, well within its time.
_AT_ONCE = 10
_PIXELS = Annotated[str, AfterValidator(partial(b64decode, validate=True))]
_FIELDS = {"key": Annotated[PictureKey, Field(min_length=1)], "since": Serial}
_RECORD: TypeAdapter[dict[str, Any]] = TypeAdapter(
    record("Picture", _FIELDS | dict.fromkeys(map(str, SIZES), _PIXELS))
)


def listed(campaign_id: int, wanted: Iterable[str]) -> dict[str, Iterator[dict[str, Any]]]:
    """As one of a file's lists, which is left out if it would be empty."""
    rows = Picture.objects.filter(campaign=campaign_id, key__in=list(wanted)).order_by("key")
    found = list(rows.values_list("pk", flat=True))
    return {"pictures": _records(found)} if found else {}


def _records(ids: list[int]) -> Iterator[dict[str, Any]]:
    for pk in ids:
        for row in Picture.objects.filter(pk=pk).values(*_FIELDS, *SIZES):
            yield row | {str(size): b64encode(row[size]).decode() for size in SIZES}


@contextmanager
def taken_from(
    records: Iterable[Record], campaign: Campaign, **about: Any
) -> Iterator[Iterator[Record]]:
    """Gives the other records. `about` is stored with each picture."""

    def rest() -> Iterator[Record]:
        for each in records:
            if each.kind == "picture":
                arriving.add(each.value)
            else:
                yield each
        arriving.flush()

    with tempfile.TemporaryDirectory(prefix="sitch-", ignore_cleanup_errors=True) as folder:
        arriving = _Arriving(campaign, Path(folder), about)
        yield rest()


class _Arriving:
    def __init__(self, campaign: Campaign, folder: Path, about: dict[str, Any]) -> None:
        self.campaign, self.folder, self.about = campaign, folder, about
        self._seen: set[str] = set()
        # Those that wait in the folder, each with its `since`.
        self._waiting: dict[str, int] = {}

    def add(self, raw: Any) -> None:
        where = f"picture {len(self._seen) + 1}"
        given = files.checked(_RECORD, raw, where)
        key = given["key"]
        if key in self._seen:
            raise files.damaged(f"{where} is in it twice")
        if not (given["face"] and given["large"]):
            raise files.damaged(f"{where} has no pixels")
        self._seen.add(key)
        self._waiting[key] = given["since"]
        for size in SIZES:
            if given[size]:
                (self.folder / f"{key}.{size}").write_bytes(given[size])
        if len(self._waiting) == _AT_ONCE:
            self.flush()

    def flush(self) -> None:
        paths = {
            key: {size: path for size in SIZES if (path := self.folder / f"{key}.{size}").exists()}
            for key in self._waiting
        }
        longest = {path.name: SIZES[size] for each in paths.values() for size, path in each.items()}
        if longest and (name := decoding.first_unsound(self.folder, longest)):
            raise files.damaged(f"the picture {name} is not one that Sitch wrote")
        for key, since in self._waiting.items():
            sizes = {size: path.read_bytes() for size, path in paths[key].items()}
            decoded = Decoded(*keys.shape(key), sizes)
            storing.keep(self.campaign, key, decoded, **{"since": since} | self.about)
            for path in paths[key].values():
                path.unlink()
        self._waiting.clear()
