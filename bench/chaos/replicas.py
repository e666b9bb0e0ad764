"""A shared text as `static/js/texts/editor.js` keeps it."""

from base64 import b64decode, b64encode
from itertools import count

from pycrdt import Doc, Text

_clients = count(2**40)


def encoded(data: bytes) -> str:
    return b64encode(data).decode()


class Replica:
    """The editor's side of the exchange, whatever carries it."""

    def __init__(self) -> None:
        self.doc: Doc[Text] = Doc(client_id=next(_clients))
        self.shared = self.doc.get("text", type=Text)
        self.lineage, self.known = "", b"\0"

    @property
    def text(self) -> str:
        return str(self.shared)

    def append(self, words: str) -> None:
        self.shared += words

    def replace(self, old: str, new: str) -> None:
        start = len(self.text[: self.text.index(old)].encode())
        self.shared[start : start + len(old.encode())] = new

    def outgoing(self) -> dict[str, str]:
        have, update = self.doc.get_state(), self.doc.get_update(self.known)
        sent = {"lineage": self.lineage, "have": encoded(have), "update": encoded(update)}
        return sent | {"own": str(self.doc.client_id)}

    def receive(self, answer: dict[str, str]) -> None:
        assert self.lineage in ("", answer["lineage"])
        self.lineage, self.known = answer["lineage"], b64decode(answer["vector"])
        self.doc.apply_update(b64decode(answer["update"]))
