"""A campaign's state and rules, with everything that one action does to them.

A table never alters the pieces that it is given. One with dice hands out copies to change, and
`changes()` says how they differ; one without is for reading.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from rules.engine.state import racks
from rules.engine.state.changes import clone, differences, path_of
from rules.engine.state.events import Event
from rules.engine.state.pieces import (
    KINDS,
    Battle,
    Change,
    Character,
    Game,
    Holder,
    HxLink,
    Item,
    Letter,
    Line,
    Piece,
    Pin,
    Prompt,
    Roll,
    Threat,
    Tie,
    Walkingsuit,
    kind_of,
)
from rules.engine.state.refusal import Refusal, Remedy
from rules.engine.state.values import EVERYONE, MC, narrowest
from rules.schema.ruleset import Ruleset

P = TypeVar("P", bound=Piece)
T = TypeVar("T")
Pieces = Mapping[str, Mapping[str, Piece]]
Subject = Piece | str | None
Die = Callable[[int], int]

GAME = "game-0"
# The most of each kind that a campaign may hold, far above what play needs.
LIMITS = {
    "character": 60,
    "kit": 300,
    "item": 2000,
    "prompt": 500,
    "threat": 500,
    "tie": 2000,
    "note": 1000,
    "alias": 2000,
    "move": 200,
    "letter": 300,
    "boundary": 200,
    "jotting": 300,
    "map": 50,
    "pin": 1000,
    "pack": 10,
}
# What each of those is called, and how to make room for another.
WHEN_FULL = {
    "character": ("characters", "The {mc} can remove one for good under Setup."),
    "kit": ("gangs, vehicles and kits", "Remove one from a sheet first."),
    "item": ("entries in lists", "Remove one from a sheet first."),
    "prompt": ("unanswered questions", "Answer or dismiss some first."),
    "threat": ("people, places and threats", "Archive one, then delete it under Threats."),
    "tie": ("ties", "Remove one first."),
    "note": ("pages and notes", "Delete a page first."),
    "alias": ("former names", "Undo a renaming first."),
    "move": ("custom moves", "The {mc} can remove one under Setup."),
    "letter": ("love letters", "The {mc} can remove one under Setup."),
    "boundary": ("lines and veils", "Ask the {mc} to make room."),
    "jotting": ("notes on the worksheet", "Remove one first."),
    "map": ("maps", "Delete one first."),
    "pin": ("pins", "Take one off a map first."),
    "pack": ("rule packs", "Remove one first."),
}


class Table:
    def __init__(
        self,
        rules: Ruleset,
        pieces: Pieces,
        *,
        die: Die | None = None,
        serial: int = 0,
        entry: int = 0,
    ) -> None:
        self.rules = rules
        self.die = die
        self.serial = serial
        self.entry = entry
        self._base = pieces
        # Copies, new pieces, and None for each that is removed. Then the same, by kind.
        self._work: dict[str, Piece | None] = {}
        self._work_of: dict[str, dict[str, Piece | None]] = {}
        self.overruled = False
        self._overrulings: set[str] = set()
        self.effects_run = self.depth = 0
        # What the dice in effects fall from. The write path makes it a secret.
        self.seed = str(entry)
        self.seeds_drawn: Counter[tuple[str, str]] = Counter()
        # Values that this action would have set had they not been so already: "id/tracks.harm".
        self.relied_on: set[str] = set()
        # What the journal entry will say, the roll it shows, and the entry that it follows from.
        self.title: Line | None = None
        self.lines: list[Line] = []
        # By holder and track: the last line that told of it, and the two values in that line.
        self.counted: dict[tuple[str, str], tuple[Line, int, int]] = {}
        self.rolled: Roll | None = None
        self.follows: int | None = None
        # Nobody else learns of the lines, rolls, prompts and hold that come of what is being done.
        self.within = EVERYONE

    # Reading

    @property
    def game(self) -> Game:
        return self.get(Game, GAME)

    @property
    def battle(self) -> Battle | None:
        return next(iter(self.all(Battle)), None)

    def party(self) -> list[Character]:
        """The characters in play."""
        return self.where(Character, lambda sheet: not sheet.step and not sheet.retired)

    def living(self) -> list[Character]:
        """The characters in play who can still act, be asked and be picked."""
        return self.where(Character, lambda sheet: not sheet.step and not self.is_out(sheet))

    def played_by(self, seat_key: str) -> list[Character]:
        """Those of the living who are that seat's."""
        return [sheet for sheet in self.living() if sheet.seat == seat_key]

    def is_dead(self, sheet: Character) -> bool:
        return self.is_out(sheet) and not sheet.retired

    def is_out(self, holder: Holder) -> bool:
        """Is this a character who has retired, or is dead for good?"""
        return isinstance(holder, Character) and (holder.retired or self.rules.dead in holder.flags)

    def ruling(self, key: str | None) -> bool:
        """Is this setting on? A rule that names none gets no."""
        return self.game.settings.get(key or "", False)

    def find(self, kind: type[P], piece_id: str) -> P | None:
        piece = self._current(piece_id)
        return self._handed_out(piece) if isinstance(piece, kind) else None

    def get(self, kind: type[P], piece_id: str) -> P:
        if (piece := self.find(kind, piece_id)) is None:
            raise Refusal(
                "gone", "That is no longer here: it was answered, removed or undone meanwhile."
            )
        return piece

    def all(self, kind: type[P]) -> list[P]:
        return self.where(kind, lambda piece: True)

    def of(self, kind: type[P], owner: str, test: Callable[[P], bool] = bool) -> list[P]:
        owned = racks.owned_by(self._base.get(kind.kind, {}), owner)
        if work := self._work_of.get(kind.kind):
            theirs = {
                key: each if each and each.owner == owner else None for key, each in work.items()
            }
            owned = list(racks.merged({each.id: each for each in owned}, theirs).values())
        return [
            self._handed_out(piece) for piece in owned if isinstance(piece, kind) and test(piece)
        ]

    def where(self, kind: type[P], test: Callable[[P], bool]) -> list[P]:
        found = self._of_kind(kind.kind).values()
        return [self._handed_out(p) for p in found if isinstance(p, kind) and test(p)]

    def worked_out(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` reads from this table. One that cannot change may keep it under `key`."""
        return work()

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """The same, kept until something that it read changes. So it must hold no piece."""
        return work()

    def audience(self, piece: Piece, key: str = "") -> str:
        """What belongs to something secret is secret too, as is the gear of even a shown NPC.

        `key` names one of its values, which can be more secret than the piece.
        """
        if piece.is_secret(key):
            return MC
        if readers := piece.audience_of(key):
            return readers
        if isinstance(piece, Walkingsuit | Item) and kind_of(piece.owner) == Threat.kind:
            return MC
        if isinstance(piece, Tie):
            return self._audience_of_tie(piece)
        if isinstance(piece, Pin) and not self._is_known(piece.figure):
            return MC
        owner = self._current(piece.owner)
        if isinstance(piece, Letter) and piece.has_arrived and not piece.revealed:
            return (isinstance(owner, Character) and owner.seat) or MC
        return piece.audience() or (owner.audience() if owner else EVERYONE)

    def _is_known(self, figure_id: str) -> bool:
        figure = self._current(figure_id)
        return figure.is_known if isinstance(figure, Threat) else figure is not None

    def _audience_of_tie(self, tie: Tie) -> str:
        """A player's secret goes with their character, to whoever plays it now."""
        ends = [self._current(tie.owner), self._current(tie.other)]
        if any(isinstance(end, Threat) and not end.is_known for end in ends):
            return MC
        if tie.readers in (EVERYONE, MC):
            return tie.readers
        return next((end.seat or MC for end in ends if isinstance(end, Character)), tie.readers)

    def name(self, holder: Holder) -> str:
        """A suit goes by its pilot's name."""
        if isinstance(holder, Walkingsuit):
            return self.name(self.get(Holder, holder.owner))
        if isinstance(holder, Game):
            return holder.name or (self.rules.table.name if self.rules.table else "The table")
        return holder.name or "A new character"

    def public_name(self, holder: Holder) -> str:
        named = self.get(Holder, holder.owner) if isinstance(holder, Walkingsuit) else holder
        hidden = isinstance(named, Threat) and named.visibility == "hidden"
        return "something unseen" if hidden else self.name(holder)

    # Writing

    def add(self, piece: P) -> P:
        limit = LIMITS.get(piece.kind)
        if limit and len(self._of_kind(piece.kind)) >= limit:
            things, advice = WHEN_FULL[piece.kind]
            advice = advice.format(mc=self.rules.words.mc)
            raise Refusal("at-limit", f"A campaign holds at most {limit:,} {things}. {advice}")
        self.serial += 1
        piece.id = f"{piece.kind}-{self.serial}"
        self.put(piece.id, piece)
        return piece

    def put(self, piece_id: str, piece: Piece | None) -> None:
        self._work[piece_id] = piece
        self._work_of.setdefault(kind_of(piece_id), {})[piece_id] = piece

    def bring_back(self, rolls: Mapping[str, Piece]) -> None:
        """Add rolls that were too old to be loaded with the rest."""
        self._base = {**self._base, Roll.kind: {**rolls, **self._base[Roll.kind]}}

    def remove(self, piece: Piece) -> None:
        """Remove a piece, all that it owns, and what others were to it."""
        self.put(piece.id, None)
        for kind in KINDS.values():
            for owned in self.of(kind, piece.id):
                self.remove(owned)
        if isinstance(piece, Holder):
            for link in self.where(HxLink, lambda link: link.other == piece.id):
                self.remove(link)
            for tie in self.where(Tie, lambda tie: tie.other == piece.id):
                self.remove(tie)
            for pin in self.where(Pin, lambda pin: pin.figure == piece.id):
                self.remove(pin)

    def line(self, event: Event, text: str, *about: Subject, to: str | None = None) -> Line:
        """Unless `to` says otherwise, it is as secret as any piece that it is about.

        A subject given by its id lends no secrecy, and a key that is no piece's id is left out.
        """
        pieces = [subject for subject in about if isinstance(subject, Piece)]
        audience = narrowest(map(self.audience, pieces)) if to is None else to
        audience = narrowest([audience, self.within])
        ids = [each.id if isinstance(each, Piece) else each for each in about if each]
        subjects = [key for key in dict.fromkeys(ids) if self._has_had(key)]
        return Line(event=event, about=subjects, text=text, audience=audience)

    def headline(self, event: Event, text: str, *about: Subject, to: str | None = None) -> None:
        """Title the journal entry. If it has a title already, this becomes one of its lines."""
        if self.title:
            self.say(event, text, *about, to=to)
        else:
            self.title = self.line(event, text, *about, to=to)

    def say(self, event: Event, text: str, *about: Subject, to: str | None = None) -> Line:
        line = self.line(event, text, *about, to=to)
        # Overrulings stay last: an entry's first line may become its title, and they are private.
        self.lines.insert(len(self.lines) - len(self._overrulings), line)
        return line

    def follow(self, earlier: Roll | Prompt) -> None:
        """The rest of this action follows from that: as private, and undone with it."""
        self.follows, self.within = earlier.entry, earlier.within

    @contextmanager
    def privately(self, audience: str) -> Iterator[None]:
        """What the block does happens within this audience, if it is not everyone."""
        before, self.within = self.within, audience or self.within
        try:
            yield
        finally:
            self.within = before

    @contextmanager
    def unsaid(self) -> Iterator[None]:
        """Nothing that the block says reaches the log."""
        lines, overrulings = list(self.lines), set(self._overrulings)
        yield
        self.lines, self._overrulings = lines, overrulings

    def forbid(self, code: str, reason: str, remedy: Remedy | None = None) -> None:
        """Refuse by a rule of the game, unless the MC has overruled it."""
        if not self.overruled:
            raise Refusal(code, reason, remedy=remedy, by_rule=True)
        if reason not in self._overrulings:
            self._overrulings.add(reason)
            self.lines.append(self.line(Event.OVERRULED, f"Overruled: {reason}", to=MC))

    def check_in_play(self, sheet: Character) -> None:
        """Before anything that a character does, as against what is set on their sheet."""
        if sheet.step or sheet.retired:
            raise Refusal("out-of-play", f"{self.name(sheet)} is not in play.")
        if self.is_out(sheet):
            self.forbid("dead", f"{sheet.name} is dead for good.")

    # What changed

    def changes(self, since: Mapping[str, Piece | None] | None = None) -> list[Change]:
        found = []
        for piece_id, after in self._work.items():
            before = since[piece_id] if since and piece_id in since else self._original(piece_id)
            for key, old, new in differences(before, after):
                audience = narrowest(self.audience(each, key) for each in (before, after) if each)
                found.append(
                    Change(subject=piece_id, key=key, before=old, after=new, audience=audience)
                )
        if since is None and (found or self.title or self.lines):
            found += self._unchanged(self.relied_on - {path_of(change) for change in found})
        return found

    def _unchanged(self, paths: set[str]) -> Iterator[Change]:
        """Journaled as changes from a value to itself, so that undo cannot pull it away."""
        for path in sorted(paths):
            piece_id, _, key = path.partition("/")
            if (piece := self._current(piece_id)) and self._original(piece_id):
                name, _, entry = key.partition(".")
                value = getattr(piece, name).get(entry) if entry else getattr(piece, name)
                audience = self.audience(piece, key)
                yield Change(
                    subject=piece_id, key=key, before=value, after=value, audience=audience
                )

    @contextmanager
    def recording(self) -> Iterator[list[Change]]:
        """Gives a list that, after the block, holds what the block changed and relied on."""
        start = {piece_id: piece and clone(piece) for piece_id, piece in self._work.items()}
        relied_on, self.relied_on = self.relied_on, set()
        recorded: list[Change] = []
        try:
            yield recorded
            recorded.extend(self.changes(start))
            recorded.extend(self._unchanged(self.relied_on - set(map(path_of, recorded))))
        finally:
            self.relied_on |= relied_on

    def pieces(self) -> Pieces:
        if not self._work:
            return self._base
        return {**self._base, **{kind: self._of_kind(kind) for kind in self._work_of}}

    def let_go(self, changes: list[Change]) -> None:
        """Of the copies that were only read, so that snapshots go on sharing their originals."""
        changed = {change["subject"] for change in changes}
        work, self._work, self._work_of = self._work, {}, {}
        for key, piece in work.items():
            if key in changed:
                self.put(key, piece)

    def reading(self) -> "Table":
        """The table as it is now, for looking through many pieces without copying each."""
        return Table(self.rules, self.pieces(), serial=self.serial) if self.die else self

    def trial(self) -> "Table":
        """A scratch copy, whose changes go nowhere."""
        trial = Table(self.rules, self.pieces(), die=lambda sides: 1, serial=self.serial)
        trial.within = self.within
        return trial

    def orphan(self, among: Iterable[str] | None = None) -> Piece | None:
        """A piece that refers to one that does not exist: any, or one with these ids."""
        every = (piece for kind in KINDS for piece in self._of_kind(kind).values())
        for piece in every if among is None else filter(None, map(self._current, among)):
            wanted = filter(None, (getattr(piece, name) for name in piece.references))
            if any(self._current(piece_id) is None for piece_id in wanted):
                return piece
        return None

    def _has_had(self, piece_id: str) -> bool:
        return piece_id in self._work or self._original(piece_id) is not None

    def _original(self, piece_id: str) -> Piece | None:
        return self._base.get(kind_of(piece_id), {}).get(piece_id)

    def _current(self, piece_id: str) -> Piece | None:
        return self._work[piece_id] if piece_id in self._work else self._original(piece_id)

    def _of_kind(self, kind: str) -> Mapping[str, Piece]:
        base, work = self._base.get(kind, {}), self._work_of.get(kind)
        return racks.merged(base, work) if work else base

    def _handed_out(self, piece: P) -> P:
        if self.die and piece.id not in self._work:
            piece = clone(piece)
            self.put(piece.id, piece)
        return piece
