"""An editor with no browser: it speaks to the server as static/js/texts/editor.js does."""

from urllib.parse import urlencode

from bench.chaos.replicas import Replica
from campaign.pages import notes
from tests.visitors import SCRIPT, Visitor


def stored(person, book="shared"):
    return notes.find(person.game.table, person.seat, book).text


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
