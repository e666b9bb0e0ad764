"""A table to play at in tests. Everything goes through the product's real actions."""

from campaign.drawing.viewing import Reading, View
from campaign.models import Entry, Seat
from campaign.seats import joining
from campaign.storage import snapshots
from campaign.writes import writing
from play.demo.sitter import Sitter
from rules.engine.core import derived, prompts, tracks
from rules.engine.core.profile import Profile
from rules.engine.relations import hx
from rules.engine.state.pieces import Character, Holder, Item, Kit, Roll, Threat

AW, EPU = "apocalypse-world", "eclipse-phase-uncharted"
INCURSION = ["jumpjets", "adaptive-camo", "magnefusion", "surveillance"]


class Person(Sitter):
    """Someone in a seat. `do("mark", holder=..., track="harm")` taps; `answers={...}` fills in."""

    def __init__(self, game, seat, character=""):
        super().__init__(seat, character)
        self.game = game

    def at(self, game):
        """The same person, at a copy of their table."""
        return Person(game, self.seat, self.character)

    @property
    def snapshot(self):
        return self.game.snapshot

    def do(self, action, answers=None, /, **args):
        seat, posted = self.seat, self.as_posted(answers or {})
        tap = writing.Tap(seat.slug, seat.generation, action, self.as_posted(args), posted)
        return self.game.perform(tap)

    @property
    def id(self):
        return self.character

    @property
    def sheet(self):
        return self.table.get(Character, self.character)

    @property
    def profile(self):
        return Profile(self.table, self.sheet)

    @property
    def suit(self):
        return self.profile.suit

    @property
    def suit_numbers(self):
        return derived.suit_numbers(self.table.rules, self.suit)

    def __getitem__(self, name):
        """A track, a flag or a derived number: `gabi["charge"]`, `gabi["cool"]`."""
        profile = self.profile
        if name in self.table.rules.flags:
            return profile.meets([name])
        return profile.number(name)

    def set(self, **values):
        """Set tracks and flags by hand. Write `_` for `-`."""
        for name, value in values.items():
            key = name.replace("_", "-")
            holder = self.profile.holder_of(key).id
            if key in self.table.rules.flags:
                self.do("switch", holder=holder, flag=key, on=value)
            else:
                self.do("mark", holder=holder, track=key, to=value)

    def roll(self, move, dice="", on="", **answers):
        """Make a move, with the dice given as "4 3" or as their total. Returns the newest roll."""
        presets = {
            f.name: f.value
            for f in self.question("roll", character=self.id, move=move, on=on).fields
        }
        filled = {"toggles": presets.get("toggles", []), "dice": dice, **answers}
        self.do("roll", filled, character=self.id, move=move, on=on)
        return self.last_roll

    @property
    def last_roll(self):
        return next(reversed(self.table.of(Roll, self.id)), None)

    def hx(self, other):
        return hx.link(self.table, self.id, other.id).value

    def set_hx(self, other, value):
        link = hx.link(self.table, self.id, other.id)
        self.do("hx", link=link.id, step=value - link.value)

    def items(self, group):
        return [item for item in self.table.of(Item, self.id) if item.group == group]

    def kit(self, key):
        return next(gear for gear in self.table.of(Kit, self.id) if gear.kit == key)

    def question(self, action, answers=None, **args):
        """The dialog that an action opens."""
        view = View(Reading(self.snapshot), self.seat)
        act = view.rehearsal(self.as_posted(args), self.as_posted(answers or {}))
        return writing.known_action(action).question(act)

    @property
    def waiting(self):
        """The titles of what waits on this person."""
        return [prompts.opened(self.table, prompt)[1].title for prompt in self.prompts()]

    def undo(self, entry=None):
        self.do("undo", entry=(entry or self.game.last_live_entry).number)


class Game:
    def __init__(self, key=AW, name="Test campaign"):
        self.mc = Person(self, joining.found(name, key))
        self.campaign_id = self.mc.seat.campaign_id

    @property
    def snapshot(self):
        return snapshots.current(pk=self.campaign_id)

    @property
    def table(self):
        return self.snapshot.table()

    def perform(self, tap):
        return writing.perform(tap)

    @property
    def entries(self):
        return Entry.objects.filter(campaign=self.campaign_id).order_by("number")

    @property
    def last_live_entry(self):
        return self.entries.filter(undone=False, undoes=None).last()

    @property
    def said(self):
        """The newest entry's title and lines, as one text."""
        entry = self.entries.last()
        return "\n".join([entry.title, *(line["text"] for line in entry.lines)])

    def join(self, name):
        """A new player, at the first step of creation."""
        seat = joining.join(self.snapshot.campaign, name)
        return Person(self, seat, self.table.where(Character, lambda s: s.seat == seat.key)[0].id)

    def player(self, name, playbook, **answers):
        """A player with a finished character. Steps take the first options unless answered here."""
        person = self.join(name)
        person.create(name=name, playbook=playbook, **answers)
        return person

    def dolphin(self, name="Gabi", configuration="incursion", systems=INCURSION, **answers):
        """Cool +2, hard +1, hot −2, sharp +2, weird −2, with sharp and weird highlighted."""
        slots = {f"slot{n}": system for n, system in enumerate(systems)}
        answers = {
            "line": 1,
            "highlight": "weird",
            "configuration": configuration,
            **slots,
            **answers,
        }
        return self.player(name, "space-marine-mammal", **answers)

    def blank(self, name, **stats):
        """A character with no playbook moves, and 0 in every stat not given."""
        return self.player(name, "blank", **stats)

    def threat(self, name, form="npc", **answers):
        self.mc.do("add-threat", {"name": name, **answers}, form=form)
        return self.table.all(Threat)[-1]

    def track(self, holder, key=tracks.DAMAGE):
        return self.table.get(Holder, holder.id).tracks.get(key, 0)

    def start_session(self, absent=(), **answers):
        present = [
            s.id for s in self.table.living() if s.id not in [person.id for person in absent]
        ]
        self.mc.do("start-session", {"present": present, **answers}, seen=self.table.game.session)

    def end_session(self, clear=()):
        self.mc.do("end-session", {"clear": clear}, seen=self.table.game.session)

    def screen(self):
        self.mc.do("add-screen")
        return Person(self, Seat.objects.get(campaign=self.campaign_id, role="screen"))
