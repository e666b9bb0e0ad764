"""A text as a CRDT. This is the only module that knows pycrdt, the Python side of Yjs."""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from pycrdt import Doc, Text

from campaign.texts import splices, updates
from campaign.texts.splices import Splice
from campaign.texts.updates import MOST_RUNS, ROOT, Vector

NOTHING_KNOWN = b"\0"
_ANY_NUMBER = 2**29


class Document:
    def __init__(self, state: bytes = b"", client: int = 0) -> None:
        self._doc: Doc[Text] = Doc(client_id=client)
        self._text = self._doc.get(ROOT, type=Text)
        if state:
            self._doc.apply_update(state)

    @classmethod
    def seeded(cls, text: str) -> "Document":
        """One text always gives one seed, so a seed lost in a restore can be made again."""
        seed = cls(client=int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]))
        seed.splice([Splice(0, "", text)])
        return seed

    @property
    def text(self) -> str:
        return str(self._text)

    @property
    def state(self) -> bytes:
        return self._doc.get_update()

    @property
    def encoded_vector(self) -> bytes:
        return self._doc.get_state()

    @property
    def vector(self) -> Vector:
        return updates.vector(self.encoded_vector)

    @property
    def worn_out(self) -> bool:
        """Has it gathered so much history that it should start again from its text?"""
        whole = self._outline
        too_much = whole.runs > MOST_RUNS // 2 or max(whole.ends, default=0) > 2**52
        return too_much or not self._reads_back

    @property
    def _outline(self) -> updates.Outline:
        return updates.outline(self.state, _ANY_NUMBER)

    @property
    def _reads_back(self) -> bool:
        return Document(self.state).text == self.text

    def since(self, encoded_vector: bytes) -> bytes:
        """The update for someone who knows this much."""
        updates.vector(encoded_vector)
        with _distrusting():
            return self._doc.get_update(encoded_vector)

    def written_since(self, encoded_vector: bytes) -> int:
        """How many of its characters are new to someone who knows this much."""
        return updates.outline(self.since(encoded_vector), _ANY_NUMBER).characters.total()

    def cut_since(self, earlier: "Document") -> set[int]:
        """The clients that have fewer characters here than they had there."""
        return set(earlier._outline.characters - self._outline.characters)

    def with_update(self, update: bytes) -> "Document | None":
        """None if the update builds on something that this document lacks."""
        brought, known = updates.outline(update), self.vector
        if not brought.follows_from(known):
            return None
        if not (brought.middles | self._outline.middles).isdisjoint(
            {*brought.cuts, *known.items()}
        ):
            raise updates.unreadable()
        trial = Document(self.state)
        with _distrusting():
            trial._doc.apply_update(update)
            # Runs that wait on each other show in the count, and impossible ones in the order.
            counts_agree = trial._outline.ends == trial.vector == brought.added_to(known)
            if not (counts_agree and trial._reads_back):
                raise updates.unreadable()
        return trial

    def reading(self, text: str) -> "Document":
        """This document, with the fewest changes that make it read as `text`."""
        if text == self.text:
            return self
        # The newest writer takes the highest number, as in static/js/texts/document.js.
        client = max(self.vector, default=0) + 1 + secrets.randbits(32)
        edited = Document(self.state, client % 2**53)
        edited.splice(splices.between(self.text, text))
        return edited

    def take_in(self, other: "Document") -> None:
        self._doc.apply_update(other.state)

    def splice(self, changes: list[Splice]) -> None:
        # pycrdt counts in bytes of UTF-8.
        text, done, offset = self.text, 0, 0
        with self._doc.transaction():
            for at, removed, inserted in changes:
                offset += len(text[done:at].encode())
                if inserted:
                    self._text.insert(offset, inserted)
                offset += len(inserted.encode())
                del self._text[offset : offset + len(removed.encode())]
                done = at + len(removed)


@contextmanager
def _distrusting() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in Rust is no `Exception`, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise updates.unreadable() from None
        raise
