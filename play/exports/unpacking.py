"""The JSON in an upload, as chunks of UTF-8, however it was packed and saved since its export."""

import codecs
import gzip
import struct
import tempfile
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from json import detect_encoding
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from play.exports.files import Format, cut_short, damaged
from rules.engine.state.refusal import Refusal

CHUNK = 256 * 1024
# A download that was zipped again for sending has two.
_MOST_WRAPPINGS = 2
# Of a zip's list of contents, which is read into memory: room for some 20,000 files.
_MAX_LISTING = 2_000_000
_CONTROL_CODES = bytes(set(range(32)) - set(b"\t\n\r")) + b"\x7f"


def text_in(upload: IO[bytes], wanted: Format) -> Generator[bytes]:
    with ExitStack() as stack, _unreadable_refused():
        file = upload
        for _ in range(_MOST_WRAPPINGS + 1):
            chunks = _chunks(_opened(file, wanted, stack), wanted)
            first = next(chunks, b"")
            if not first.startswith((b"PK\3\4", b"\x1f\x8b")):
                yield from _as_utf8(chain([first], chunks), detect_encoding(first))
                return
            file = stack.enter_context(tempfile.TemporaryFile())
            file.writelines(chain([first], chunks))
    raise wanted.foreign()


@contextmanager
def _unreadable_refused() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise cut_short() from None
    except UnicodeError:
        raise damaged("it is not text that Sitch can read") from None
    except (BadZipFile, gzip.BadGzipFile, zlib.error, struct.error, NotImplementedError):
        raise damaged("it does not unpack to what was packed") from None


def _opened(file: IO[bytes], wanted: Format, stack: ExitStack) -> IO[bytes] | gzip.GzipFile:
    """Goes by the first bytes, since a name can say anything."""
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    if start == b"\x1f\x8b":
        return stack.enter_context(gzip.GzipFile(fileobj=file, mode="rb"))
    if start != b"PK":
        return file
    try:
        archive = stack.enter_context(ZipFile(_Guarded(file)))
    except BadZipFile:
        # A zip's list of contents comes last.
        raise cut_short() from None
    member = _member(archive, wanted)
    is_encrypted = member.flag_bits & 1
    # zipfile would unpack the other methods without a bound on memory.
    if is_encrypted or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal(
            "damaged-file",
            "This zip has a password, or is packed in a way that Sitch does not read. "
            "Unzip it, and choose the file inside.",
        )
    wanted.check_size(member.file_size)
    return stack.enter_context(archive.open(member))


def _member(archive: ZipFile, wanted: Format) -> ZipInfo:
    """The export, in whatever folder, among what a computer adds when it zips one."""
    paths = {info: PurePosixPath(info.filename.replace("\\", "/")) for info in archive.infolist()}
    visible = [
        info
        for info, path in paths.items()
        if info.file_size and not path.name.startswith(".") and "__MACOSX" not in path.parts
    ]
    likely = [info for info in visible if paths[info].suffix.lower() in (".jsonl", ".json", ".zip")]
    named = [info for info in likely if wanted.holds in paths[info].name.lower()]
    found = named or likely or visible
    if len(found) == 1:
        return found[0]
    if named or (likely and all("sitch" in paths[info].name.lower() for info in likely)):
        raise Refusal(
            "wrong-file", "This zip holds several exports. Unzip it, and choose one of them."
        )
    raise wanted.foreign()


class _Guarded:
    """A file for ZipFile, which reads and seeks as far as the zip tells it to."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence == 0 and not 0 <= offset < 2**40:
            raise BadZipFile
        return self.file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        if size > _MAX_LISTING:
            raise Refusal(
                "too-large",
                "This zip holds too many files. Unzip it, and choose the export inside.",
            )
        return self.file.read(size)


def _chunks(file: IO[bytes] | gzip.GzipFile, wanted: Format) -> Iterator[bytes]:
    size = 0
    while chunk := file.read(CHUNK):
        size += len(chunk)
        wanted.check_size(size)
        yield chunk


def _as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    if encoding.startswith("utf-8"):
        # Not decoded here: a record that turns out not to be UTF-8 is read as Windows text.
        chunks = iter(chunks)
        chunks = chain([next(chunks).removeprefix(codecs.BOM_UTF8)], chunks)
    else:
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding))
    for chunk in chunks:
        # A whole chunk of nothing but control codes is no text at all.
        if not (text := chunk.translate(None, _CONTROL_CODES)) and len(chunk) == CHUNK:
            raise UnicodeError
        yield text
