"""The moments of a story that one journal entry holds.

Some are read from its events, and some from its changes: a death is one however it was marked,
and the first release kept no events for many things.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import partial

from campaign.drawing.viewing import View
from campaign.models import Entry
from campaign.recaps import knowing
from rules.engine.characters.improvements import Improving
from rules.engine.combat import casualties
from rules.engine.core import derived, tracks
from rules.engine.figures import forms
from rules.engine.relations import counts, debts, ties
from rules.engine.running import people
from rules.engine.state.changes import real
from rules.engine.state.events import Event, Weight
from rules.engine.state.pieces import (
    Change,
    Character,
    Figure,
    Holder,
    HxLink,
    Kit,
    Line,
    Prompt,
    Relation,
    Threat,
    Tie,
    Walkingsuit,
    kind_of,
)
from rules.engine.state.table import Table
from rules.schema import effects

# A name is kept as its holder, so that it can be a link.
Words = list[str | Holder]

MEETING = "Met "


class Kind(StrEnum):
    SCENE = auto()
    WITH = auto()
    # Its one word is Markdown.
    NARRATION = auto()
    MET = auto()
    HURT = auto()
    DAMAGED = auto()
    DIED = auto()
    EARNED = auto()
    IMPROVED = auto()
    OTHER = auto()


@dataclass
class Moment:
    kind: Kind
    words: Words
    who: list[Holder] = field(default_factory=list)
    # The table screen would not be told of it.
    secret: bool = False

    @property
    def figure(self) -> Figure | None:
        return next((each for each in self.who if isinstance(each, Figure)), None)

    @property
    def text(self) -> str:
        return "".join(word if isinstance(word, str) else word.name for word in self.words)


# The recap's heading tells of the first two. The rest are told from the changes.
_UNTOLD = {Event.SESSION_BEGAN, Event.SESSION_ENDED, Event.MET, Event.REVEALED, Event.FELL}
_UNTOLD |= {Event.RESET}
_KINDS = {Event.SCENE: Kind.SCENE, Event.NARRATED: Kind.NARRATION, Event.IMPROVED: Kind.IMPROVED}

Found = Iterator[tuple[Moment, Callable[[View], bool]]]


@dataclass
class Teller:
    view: View
    gone_ties: dict[str, Tie] = field(default_factory=dict)
    # Those who came into the story in an earlier game session.
    met_before: set[str] = field(default_factory=set)

    @property
    def table(self) -> Table:
        return self.view.table

    def moments(self, entry: Entry) -> Iterator[Moment]:
        found = [*self._of_lines(entry), *self._of_changes(entry)]
        for moment, may_know in found:
            if may_know(self.view):
                moment.secret = not may_know(self.view.for_the_group)
                yield moment

    def _of_lines(self, entry: Entry) -> Found:
        for line in entry.told:
            event = Event(line["event"])
            if event == Event.POSITION and entry.event == Event.SCENE:
                yield from self._company(line)
            elif event.weight == Weight.STORY and event not in _UNTOLD and line["text"]:
                who = self._holders(line["about"])[:1]
                words = self._worded(entry, line, who)
                moment = Moment(_KINDS.get(event, Kind.OTHER), words, who)
                yield moment, partial(_knows_line, entry, line)

    def _worded(self, entry: Entry, line: Line, who: list[Holder]) -> Words:
        """Some lines lean on those around them in the log, and stand alone here."""
        if line["event"] == Event.SEGMENT and who:
            return [who[0], f": {line['text']}"]
        if line["event"] == Event.DEBILITY and who:
            flags = self.table.rules.flags
            taken = [c["key"].removeprefix("flags.") for c in entry.changes if c["after"] is True]
            return [": ".join([line["text"], *(flags[k].name for k in taken if k in flags)])]
        return [line["text"]]

    def _holders(self, ids: list[str]) -> list[Holder]:
        return [found for key in ids if (found := self.table.find(Holder, key))]

    def _company(self, line: Line) -> Found:
        for holder in self._holders(line["about"]):
            alone: Line = {**line, "about": [holder.id]}
            yield Moment(Kind.WITH, [holder], [holder]), partial(knowing.line, told=alone)

    def _of_changes(self, entry: Entry) -> Found:
        for change in real(entry.changes):
            kind = kind_of(change["subject"])
            if kind in (Tie.kind, HxLink.kind):
                yield from self._of_a_relation(entry, change)
            elif owner := self.table.find(Character, earns_improvement(change)):
                yield Moment(Kind.EARNED, [owner, " earns an improvement"], [owner]), _anyone
            elif holder := self.table.find(Holder, change["subject"]):
                yield from self._meeting(change, holder)
                if moment := self._harm(change, holder):
                    yield moment, partial(knowing.change, made=change)

    def _meeting(self, change: Change, threat: Holder) -> Found:
        if not (isinstance(threat, Threat) and threat.id not in self.met_before):
            return
        if not (introduces(change) or _is_first_seen(change, threat)):
            return
        listing = forms.listed_as(self.table.rules, threat)
        lead = {"place": "New place: ", None: "Revealed: "}.get(listing, MEETING)
        # What everyone knows of it is not known of one who is only a name.
        about = [f" · {threat.about}"] if threat.about and threat.visibility == "shown" else []
        moment = Moment(Kind.MET, [lead, threat, *about], [threat])
        yield moment, lambda view: view.table.find(Threat, threat.id) is not None

    def _harm(self, change: Change, holder: Holder) -> Moment | None:
        table, key = self.table, change["key"]
        dead = table.rules.dead
        if isinstance(holder, Character) and dead and key == f"flags.{dead}":
            if change["after"]:
                return Moment(Kind.DIED, [holder, " is dead"], [holder])
            return Moment(Kind.OTHER, [holder, " is alive after all"], [holder])
        if isinstance(holder, Threat) and key == "dead" and change["after"]:
            fate = people.fate(table, replace(holder, dead=True)).lower()
            return Moment(Kind.DIED, [holder, f" is {fate}"], [holder])
        name, _, track = key.partition(".")
        damage = table.rules.damage
        if damage and isinstance(holder, Character) and key == f"tracks.{damage.track}":
            has_fallen = (change["after"] or 0) < (change["before"] or 0)
            return Moment(Kind.HURT, [holder], [holder]) if has_fallen else None
        is_a_wound = track.partition(":")[0] in table.rules.ladders
        if name != "tracks" or not (is_a_wound or track == casualties.track_of(table, holder)):
            return None
        before, after = change["before"] or 0, change["after"] or 0
        if after <= before:
            return None
        if isinstance(holder, Character) or is_a_wound:
            return Moment(Kind.HURT, [holder], [holder])
        return self._damage(holder, before, after)

    def _damage(self, holder: Holder, before: int, after: int) -> Moment | None:
        """To something that has a harm table."""
        rules, body = self.table.rules, tracks.body_of(self.table, holder)
        levels = derived.harm_table(rules, body)
        level = levels and levels.level(after)
        owner = self.table.find(Holder, holder.owner)
        name: Words = [holder]
        if owner and isinstance(holder, Walkingsuit | Kit):
            name = [owner, f"'s {holder.name or holder.kind}"]
        lesser = Moment(Kind.HURT if body in ("npc", "gang") else Kind.DAMAGED, name, [holder])
        if not (levels and level):
            return lesser
        is_finished = before < levels.worst <= after
        if isinstance(holder, Threat) and is_finished:
            is_person = forms.listed_as(rules, holder) == "person"
            fate = " is dead" if is_person else f": {level.name.lower()}"
            return Moment(Kind.DIED, [holder, fate], [holder])
        was_out, is_out = (derived.is_disabled(rules, body, harm) for harm in (before, after))
        if is_finished or (is_out and not was_out):
            return Moment(Kind.OTHER, [*name, f" is out of action: {level.name.lower()}"], [holder])
        return lesser

    def _of_a_relation(self, entry: Entry, change: Change) -> Found:
        table, subject = self.table, change["subject"]
        relation = table.find(Relation, subject) or self.gone_ties.get(subject)
        ends = self._holders([relation.owner, relation.other]) if relation else []
        if relation is None or len(ends) < 2:
            return
        may_know: Callable[[View], bool] = _anyone
        if isinstance(relation, Tie):
            may_know = partial(self._knows_tie, change)
        if change["key"] == "value" and is_reset(table, entry, change, relation):
            rules = counts.rules_of(table, relation)
            way = "low" if (change["after"] or change["before"]) < 0 else "high"
            words: Words = [ends[0], f"'s {rules.name} {rules.toward} ", ends[1]]
            words.append(f" runs as {way} as it goes, and resets")
            yield Moment(Kind.OTHER, words, ends), may_know
        elif isinstance(relation, Tie) and (news := self._news_of(entry, change, relation)):
            lead, said = news
            yield Moment(Kind.OTHER, [lead, ends[0], " → ", ends[1], f": {said}"], ends), may_know

    def _knows_tie(self, change: Change, view: View) -> bool:
        last = view.table.find(Tie, change["subject"]) or self.gone_ties.get(change["subject"])
        return bool(last and knowing.tie(view, change, last))

    def _news_of(self, entry: Entry, change: Change, tie: Tie) -> tuple[str, str] | None:
        """What to say before its ends, and after them."""
        table, key, before, after = self.table, change["key"], change["before"], change["after"]
        if not key and after:
            return "", ties.words(table, Tie(**after))
        if not key:
            was = Tie(**before)
            # One that stood at nothing has been told of as settled.
            is_spent = ties.is_counted(table, was) and not was.value
            return None if is_spent else _ended(table, was)
        with_it = {c["key"]: c["after"] for c in entry.changes if c["subject"] == tie.id}
        if key == "text" and "value" not in with_it:
            return "", ties.words(table, replace(tie, text=after))
        if key != "value":
            return None
        if not after and before > 0:
            return _ended(table, replace(tie, value=before))
        now = replace(tie, value=after, text=with_it.get("text", tie.text))
        return "", f"{ties.words(table, now)} (was {counts.figure(table, tie, before)})"


def _ended(table: Table, tie: Tie) -> tuple[str, str]:
    return "Settled: " if debts.debtor(table, tie) else "No longer: ", ties.words(table, tie)


def _anyone(view: View) -> bool:
    return True


def _knows_line(entry: Entry, line: Line, view: View) -> bool:
    return view.seat.sees(entry.audience) and knowing.line(view, line)


def introduces(change: Change) -> bool:
    """Does it give the players a threat's name?"""
    if change["key"] == "visibility":
        return bool(change["before"] == "hidden")
    return bool(not change["key"] and change["after"] and change["after"]["visibility"] != "hidden")


def _is_first_seen(change: Change, threat: Threat) -> bool:
    """Someone who was prepared in the open is met when they first appear."""
    first = min(threat.sessions, key=int, default=None)
    return change["key"] == f"sessions.{first}"


def earns_improvement(change: Change) -> str:
    """The id of whoever is offered one by this change, if anyone."""
    made = change["after"] if kind_of(change["subject"]) == Prompt.kind else None
    is_offer = not change["key"] and made and made["asks"] == Improving.key
    return str(made["owner"]) if made and is_offer else ""


def is_reset(table: Table, entry: Entry, change: Change, relation: Relation) -> bool:
    if any(line["event"] == Event.RESET and relation.id in line["about"] for line in entry.told):
        return True
    # The first release had no such event. There, it fell back as its owner got a reset's marks.
    rules = counts.rules_of(table, relation)
    marks = {f"tracks.{each.mark}" for each in rules.on_reset if isinstance(each, effects.Mark)}
    has_events = any(relation.id in line["about"] for line in entry.told)
    fell_back = abs(change["after"]) == rules.resets_to < abs(change["before"])
    rewarded = any(c["subject"] == relation.owner and c["key"] in marks for c in entry.changes)
    return fell_back and rewarded and not has_events
