"""Seats as the server meets them: through HTTP, with Django's test client."""

from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client

from campaign.drawing import panels, topics
from campaign.drawing.viewing import Reading, View
from campaign.models import Seat
from campaign.storage import snapshots
from campaign.web import throttle
from rules.engine.state.pieces import Character, Map, Note, Threat
from tests.table import Game, Person

SCRIPT = {"HX-Request": "true"}


def forget_rates():
    for limit in vars(throttle).values():
        if isinstance(limit, throttle.Limit):
            limit.ends = 0


class Visitor(Client):
    """A browser. Given a seat, it has opened that seat's link."""

    def __init__(self, seat=None, **options):
        super().__init__(**options)
        self.seat = seat
        if seat:
            assert self.post(f"/seat/{seat.token}/").status_code == 302

    def get(self, *args, **options):
        """A download is read to its end, so that it has `content` and `text` like any answer."""
        response = super().get(*args, **options)
        if response.streaming and getattr(response, "as_attachment", False):
            charset = "latin-1" if response["Content-Type"] == "application/zip" else None
            return HttpResponse(response.getvalue(), headers=response.headers, charset=charset)
        return response

    def address(self, path="", /, **args):
        return f"/at/{self.seat.slug}/{path}" + (f"?{urlencode(args, True)}" if args else "")

    def open(self, path="", /, **args):
        return self.get(self.address(path, **args))

    def tap(self, action, answers=None, /, tap_key="", verb="do", **args):
        return self.post(
            self.address(f"{verb}/{action}/", **args),
            urlencode(answers or {}, True),
            content_type="application/x-www-form-urlencoded",
            headers={**SCRIPT, "Idempotency-Key": tap_key},
        )

    def ask(self, action, answers=None, /, **args):
        return self.tap(action, answers, verb="ask", **args)

    def upload(self, address, content, **form):
        raw = content.encode() if isinstance(content, str) else content
        return self.post(address, {"file": SimpleUploadedFile("saved.json", raw), **form})


def game_of(mc_seat):
    """The harness, around a campaign that exists already. `people` has its seats by name."""
    game = Game.__new__(Game)
    game.mc, game.campaign_id = Person(game, mc_seat), mc_seat.campaign_id
    played = {sheet.seat: sheet.id for sheet in reversed(game.table.all(Character))}
    seats = Seat.objects.filter(campaign=game.campaign_id)
    game.people = {seat.name: Person(game, seat, played.get(seat.key, "")) for seat in seats}
    return game


def view_for(seat):
    snapshot = snapshots.current(pk=seat.campaign_id)
    return View(Reading(snapshot, frozenset()), snapshot.seats[seat.key], "http://testserver")


def roots_for(seat):
    """Every live page that a seat may open."""
    sheets = [f"character:{sheet.id}" for sheet in view_for(seat).table.all(Character)]
    return [root for root in (*panels.registry, *sheets) if panels.is_page(root, seat.role)]


def later_for(seat):
    """Every panel that a seat may open later, also about those that it must not know of."""
    table = snapshots.current(pk=seat.campaign_id).table()
    pieces = (*table.all(Character), *table.all(Threat), *table.all(Note), *table.all(Map))
    abouts = ["", ":mc", ":private", *(f":{piece.id}" for piece in pieces)]
    asked = [name + about for name in panels.registry for about in abouts]
    return [key for key in asked if panels.later_ids(key, seat.role)]


class OpenPages:
    """A seat with all of its pages open, and the frames that their sockets would get."""

    def __init__(self, seat):
        self.seat, view = seat, view_for(seat)
        self.snapshot = snapshots.current(pk=seat.campaign_id)
        self.pages = [panels.Page(root) for root in (*roots_for(seat), *later_for(seat))]
        self.html = "".join(page.whole(view) for page in self.pages)

    def frames(self):
        view = view_for(self.seat)
        was, self.snapshot = self.snapshot, snapshots.current(pk=self.seat.campaign_id)
        touched = topics.between(was, self.snapshot)
        return [html for page in self.pages for html in page.updates(view, touched)]
