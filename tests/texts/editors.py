"""An editor with no browser: it speaks to the server as static/js/texts/editor.js does."""

from base64 import b64decode, b64encode
from itertools import count
from urllib.parse import urlencode

from pycrdt import Doc, Text

from campaign.pages import notes
from tests.visitors import SCRIPT, Visitor

_clients = count(2**40)


def encoded(data):
    return b64encode(data).decode()


def stored(person, book="shared"):
    return notes.find(person.game.table, person.seat, book).text


class Replica:
    """The editor's side of the exchange, whatever carries it."""

    def __init__(self):
        self.doc = Doc(client_id=next(_clients))
        self.shared = self.doc.get("text", type=Text)
        self.lineage, self.known = "", b"\0"

    @property
    def text(self):
        return str(self.shared)

    def append(self, words):
        self.shared += words

    def replace(self, old, new):
        start = len(self.text[: self.text.index(old)].encode())
        self.shared[start : start + len(old.encode())] = new

    def outgoing(self):
        have, update = self.doc.get_state(), self.doc.get_update(self.known)
        sent = {"lineage": self.lineage, "have": encoded(have), "update": encoded(update)}
        return sent | {"own": str(self.doc.client_id)}

    def receive(self, answer):
        assert self.lineage in ("", answer["lineage"])
        self.lineage, self.known = answer["lineage"], b64decode(answer["vector"])
        self.doc.apply_update(b64decode(answer["update"]))


class Editor(Replica):
    def __init__(self, person, book="shared"):
        super().__init__()
        self.visitor, self.place = Visitor(person.seat), f"note:{book}"
        self.sync()

    def post(self, form):
        return self.visitor.post(
            self.visitor.address("sync/", place=self.place),
            urlencode(form),
            content_type="application/x-www-form-urlencoded",
            headers=SCRIPT,
        )

    def sync(self, **more):
        response = self.post(self.outgoing() | more)
        assert response.status_code == 200, response.text
        self.receive(response.json())

    def type(self, *pieces):
        """Each piece is one save."""
        for words in pieces:
            self.append(words)
            self.sync()
        return self

    def done(self):
        self.sync(done=1)
