"""Walking JSON of any size in bounded memory.

This only finds where values begin and end, so that each can be measured before a real parser gets
it. Parsers that stream still build whatever they meet, and `{}` takes 25 times its size.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import IO, Any

from pydantic_core import from_json

from play.exports.files import MAX_RECORD, cut_short, damaged
from rules.engine.state.refusal import Refusal

_WINDOW = 64 * 1024
_MAX_DEPTH = 100
# A large record is large by its texts. Values take more memory once parsed, and a wrong key takes
# more still, as the check of a record words every fault that it finds.
_SMALL = 20_000
_MAX_TOKENS = 100_000
_MAX_KEYS = 2500
_MAX_KEY_BYTES = 200_000

_IN_STRING = rb'(?>[^"\\\n]*(?:\\.[^"\\\n]*)*)'
_STRING = rb'"' + _IN_STRING + rb'"'


def _balanced(depth: int) -> bytes:
    """A pattern for a run of JSON in which every bracket that opens is closed."""
    nested = rb"|[\[{]" + _balanced(depth - 1) + rb"[\]}]" if depth else b""
    return rb'(?>(?:(?>[^"\[\]{}]+)|' + _STRING + nested + rb")*)"


_BALANCED = re.compile(_balanced(8))
_STRING_TEXT = re.compile(_IN_STRING)
_TOKENS = re.compile(rb"(" + _STRING + rb")(\s*:)?|[\[{,]")
_WORD = re.compile(rb"[\w.+-]*")
_SPACE = re.compile(rb"[ \t\r\n]*")
# JSON can spell a NUL, which Postgres cannot store.
_NUL = re.compile(rb"\\(?:(u0000)|.)")


class Document:
    """Text that arrives in chunks, as it is needed, and is kept in `store` to be read again."""

    def __init__(self, chunks: Iterator[bytes], store: IO[bytes]) -> None:
        self._chunks, self._store, self._stored = chunks, store, 0
        self._window, self._base = b"", 0

    def values(self) -> Iterator["Value"]:
        """One after another, as in JSON Lines."""
        at = self.past_space(0)
        while self.byte(at):
            yield (value := Value(self, at))
            at = self.past_space(value.end)

    def read(self, start: int, end: int) -> bytes:
        if self._base <= start and end <= self._base + len(self._window):
            return self._window[start - self._base : end - self._base]
        self._store.seek(self._stored)
        while self._stored < end and (chunk := next(self._chunks, None)) is not None:
            self._stored += self._store.write(chunk)
        self._store.seek(start)
        return self._store.read(end - start)

    def byte(self, at: int) -> bytes:
        """Empty at the end. It moves the window, which then holds a few bytes more."""
        if not 0 <= at - self._base < len(self._window) - 8:
            self._window, self._base = self.read(at, at + _WINDOW), at
        return self._window[at - self._base : at - self._base + 1]

    def past(self, pattern: re.Pattern[bytes], at: int) -> int:
        """As far as the pattern matches within the window."""
        self.byte(at)
        found = pattern.match(self._window, at - self._base)
        return self._base + found.end() if found else at

    def past_all(self, pattern: re.Pattern[bytes], start: int) -> int:
        at = start
        while (further := self.past(pattern, at)) > at:
            at = further
            if at - start > MAX_RECORD:
                raise self.too_large(start)
        return at

    def past_space(self, at: int) -> int:
        return self.past_all(_SPACE, at)

    def expect(self, byte: bytes, at: int) -> int:
        if self.byte(at) != byte:
            raise self.invalid(at)
        return at + 1

    def invalid(self, at: int, lines_on: int = 0) -> Refusal:
        if not self.read(at + 1, at + 2) and self.byte(at) in (b"", b"\\"):
            return cut_short()
        return damaged(f"it is not valid JSON, at line {self._line(at) + lines_on:,}")

    def too_large(self, at: int) -> Refusal:
        return damaged(f"line {self._line(at):,} holds something larger than Sitch ever writes")

    def _line(self, at: int) -> int:
        before = (self.read(n, min(n + _WINDOW, at)) for n in range(0, at, _WINDOW))
        return 1 + sum(text.count(b"\n") for text in before)


class Value:
    """A place in a document. Its end is found when asked for, or by walking through it."""

    def __init__(self, document: Document, start: int) -> None:
        self.document, self.start = document, start
        self.opener = document.byte(start)

    @cached_property
    def end(self) -> int:
        return self._find_end(most=None)

    def is_within(self, size: int) -> bool:
        """Looks no further than it must."""
        end = vars(self).get("end") or self._find_end(most=size)
        if end - self.start <= size:
            self.end = end
        return end - self.start <= size

    def members(self) -> Iterator[tuple[str, "Value"]]:
        at, more = self._enter(b"{", b"}")
        while more:
            self.document.expect(b'"', at)
            key = Value(self.document, at)
            name = key.load(most=_SMALL)
            at = self.document.expect(b":", self.document.past_space(key.end))
            yield name, (value := Value(self.document, self.document.past_space(at)))
            at, more = self._go_on(value.end, b"}")

    def elements(self) -> Iterator["Value"]:
        at, more = self._enter(b"[", b"]")
        while more:
            yield (value := Value(self.document, at))
            at, more = self._go_on(value.end, b"]")

    def load(self, *, most: int = MAX_RECORD, emptied: "Value | None" = None) -> Any:
        """Parse it, with the list `emptied` inside it left empty."""
        read = self.document.read
        if not self.is_within(most + (emptied.end - emptied.start if emptied else 0)):
            raise self.document.too_large(self.start)
        if emptied:
            text = read(self.start, emptied.start) + b"[]" + read(emptied.end, self.end)
        else:
            text = read(self.start, self.end)
        if len(text) > _SMALL and _is_crowded(text):
            raise self.document.too_large(self.start)
        if b"\\u0000" in text and any(escape[1] for escape in _NUL.finditer(text)):
            raise damaged("it holds a NUL character")
        try:
            return from_json(_in_utf8(text), allow_inf_nan=False, cache_strings="keys")
        except ValueError as error:
            if not self.document.byte(self.end) and self.opener not in b'{["':
                raise cut_short() from None
            line = re.search(r"at line (\d+)", str(error))
            raise self.document.invalid(self.start, int(line[1]) - 1 if line else 0) from None

    def _enter(self, opener: bytes, closer: bytes) -> tuple[int, bool]:
        at = self.document.past_space(self.document.expect(opener, self.start))
        return at, not self._closes(at, closer)

    def _go_on(self, at: int, closer: bytes) -> tuple[int, bool]:
        at = self.document.past_space(at)
        if self._closes(at, closer):
            return at, False
        return self.document.past_space(self.document.expect(b",", at)), True

    def _closes(self, at: int, closer: bytes) -> bool:
        if closes := self.document.byte(at) == closer:
            self.end = at + 1
        return closes

    def _find_end(self, most: int | None) -> int:
        """Gives up, and returns how far it got, once that is more than `most`."""
        document, at, depth = self.document, self.start, 0
        if self.opener not in (b"{", b"[", b'"'):
            if (at := document.past_all(_WORD, at)) == self.start:
                raise document.invalid(at)
            return at
        while most is None or at - self.start <= most:
            byte = document.byte(at)
            if byte == b'"':
                at = document.expect(b'"', document.past_all(_STRING_TEXT, at + 1))
            elif byte in (b"{", b"["):
                at, depth = at + 1, depth + 1
            elif byte in (b"}", b"]"):
                at, depth = at + 1, depth - 1
            if not byte or depth > _MAX_DEPTH:
                raise document.invalid(at)
            if not depth:
                break
            at = document.past(_BALANCED, at)
        return at


def _is_crowded(text: bytes) -> bool:
    keys = set()
    for count, token in enumerate(_TOKENS.finditer(text)):
        if token[2]:
            keys.add(token[1])
        if count > _MAX_TOKENS or len(keys) > _MAX_KEYS:
            return True
    return sum(map(len, keys)) > _MAX_KEY_BYTES


def _in_utf8(text: bytes) -> bytes:
    if not text.isascii():
        try:
            text.decode()
        except UnicodeDecodeError:
            return text.decode("cp1252").encode()
    return text
