"""An attack's harm on its way through every layer: a building, a vehicle, a suit, a person.

A dialog's preview and its questions about who is inside come from landing the very same volley
on a trial table, so they cannot differ from what then happens.
"""

from dataclasses import dataclass, field, replace

from rules.engine.combat import casualties, harm, line_up, weapons
from rules.engine.combat.harm import Blow, Hit
from rules.engine.combat.weapons import Source
from rules.engine.core import derived, questions, tracks
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Field, Option, Posted
from rules.engine.figures import forms
from rules.engine.state.pieces import Fighter, Holder, Kit, Threat, Walkingsuit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.typed import clamp, whole_number

MOST_HARM = 99


@dataclass
class Shot:
    source: Source
    # Ids, since the shot may be tried on another table.
    targets: list[str]
    # A player's attack marked its cost when it was made.
    paid: bool = False


@dataclass
class Volley:
    table: Table
    shots: list[Shot]
    posted: Posted
    harm_move: bool = True
    # What landing it did, and what the MC could say about that.
    blows: list[Blow] = field(default_factory=list, init=False)
    fields: list[Field] = field(default_factory=list, init=False)
    _coming: dict[str, list[Hit]] = field(default_factory=dict, init=False)
    # A path for each target, by which those inside something sort straight after it.
    _places: dict[str, tuple[int, ...]] = field(default_factory=dict, init=False)
    _obstacle: str = field(default="", init=False)

    @property
    def preview(self) -> list[str]:
        blows = sorted(self.blows, key=lambda blow: self._places[blow.target.id])
        return [*filter(None, [self._obstacle]), *map(self._line, blows)]

    def rehearsed(self, *, overruled: bool = False) -> "Volley":
        """This volley, landed on a trial table. A page, whose table has no dice, needs none."""
        if not (self.table.die and any(shot.targets for shot in self.shots)):
            return self
        tried = replace(self, table=self.table.trial())
        tried.table.overruled = overruled
        try:
            tried.land()
        except Refusal as refusal:
            if refusal.by_rule and not overruled:
                tried = self.rehearsed(overruled=True)
            tried._obstacle = refusal.message
        return tried

    def land(self) -> None:
        """Outer layers go first, so that all that reaches someone lands as one blow."""
        table = self.table
        sources = [self._fire(shot) for shot in self.shots]
        while self._coming:
            target = min((table.get(Holder, key) for key in self._coming), key=self._depth)
            blow = harm.weigh(table, target, self._coming.pop(target.id))
            self._pass_inward(blow)
            harm.land(table, blow, harm_move=self.harm_move)
            self.blows.append(blow)
        for source in sources:
            harm.spend_extra(table, source)

    def _fire(self, shot: Shot) -> Source:
        table, dealer = self.table, shot.source.dealer
        source = replace(shot.source, dealer=dealer and table.get(Holder, dealer.id))
        if not shot.paid:
            weapons.pay(table, source)
        for key in shot.targets:
            self._coming.setdefault(key, []).append(Hit(source))
            self._places.setdefault(key, (len(self._places),))
        return source

    def _depth(self, target: Holder) -> int:
        layers = ("building", "vehicle", "suit")
        body = "suit" if isinstance(target, Walkingsuit) else tracks.body_of(self.table, target)
        return layers.index(body) if body in layers else len(layers)

    def _line(self, blow: Blow) -> str:
        inside = "Inside, " if all(hit.blown_through for hit in blow.hits) else ""
        through = "" if blow.through is None else f"; up to {blow.through} may blow through"
        return f"{inside}{harm.worded(self.table, blow)}{through}"

    def _pass_inward(self, blow: Blow) -> None:
        table, shelter = self.table, blow.target
        if blow.through is None or not (blow.through or blow.taken):
            return
        if isinstance(shelter, Walkingsuit):
            pilot = tracks.pilot_of(table, shelter)
            if not Profile(table, pilot).aboard:
                return
            amount, inside = self._ask_how_much(blow), [pilot]
        else:
            amount = self._ask_how_much(blow)
            inside = [harm.aimed_at(table, each) for each in self._ask_who_is_inside(blow)]
        for n, target in enumerate(inside if amount else []):
            hit = Hit(replace(blow.source, harm=amount), blown_through=True)
            self._coming.setdefault(target.id, []).append(hit)
            self._places[target.id] = (*self._places[shelter.id], n)

    def _ask_how_much(self, blow: Blow) -> int:
        name = f"through:{blow.target.id}"
        label = f"Harm through {harm.described(self.table, blow.target)}"
        hint = f"Leave it empty for {blow.through}, the most that the rules suggest."
        self.fields.append(questions.number(name, label, None, 0, MOST_HARM, hint=hint))
        typed = whole_number(questions.first(self.posted, name))
        return clamp((blow.through or 0) if typed is None else typed, 0, MOST_HARM)

    def _ask_who_is_inside(self, blow: Blow) -> list[Holder]:
        table, shelter = self.table, blow.target
        name = f"inside:{shelter.id}"
        answered = {name, f"through:{shelter.id}"} & self.posted.keys()
        ticked = questions.picks(self.posted, name) if answered else self._usually_inside(shelter)
        candidates = _could_be_inside(table, blow.body)
        inside = [each for each in candidates if each.id in ticked]
        if options := [Option(each.id, harm.described(table, each)) for each in candidates]:
            label = f"Who is inside {harm.described(table, shelter)}?"
            near, further = line_up.split(table, options, self.posted.get(name, []))
            shown = [option.key for option in near if option.key in ticked]
            self.fields.append(questions.any_of(name, label, near, shown, further=further))
        return inside

    def _usually_inside(self, shelter: Holder) -> list[str]:
        """The vehicle that someone drives holds them, unless the attack reaches them already."""
        if not isinstance(shelter, Kit):
            return []
        table = self.table
        owner = table.get(Holder, shelter.owner)
        driven = derived.driven(table.rules, table.of(Kit, owner.id))
        reached = {owner.id, harm.aimed_at(table, owner).id} & self._coming.keys()
        return [owner.id] if driven and driven.id == shelter.id and not reached else []


def _could_be_inside(table: Table, shelter: str) -> list[Holder]:
    """People and gangs. A building may hold vehicles too."""
    bodies = ["character", "npc", "gang", *(["vehicle"] if shelter == "building" else [])]
    cast = [threat for threat in table.all(Threat) if _has_a_body(table, threat)]
    cast.sort(key=lambda threat: threat.order)
    return [
        each
        for each in (*table.living(), *cast, *table.all(Kit))
        if tracks.body_of(table, each) in bodies and casualties.can_be_harmed(table, each)
    ]


def _has_a_body(table: Table, threat: Threat) -> bool:
    """A threat may be a plague or a maze. One that is armed, or in the battle, is not."""
    if not forms.of(table.rules, threat).may_fight:
        return True
    if threat.harm or threat.armor or threat.size:
        return True
    return bool(table.of(Fighter, threat.id)) or bool(table.of(Walkingsuit, threat.id))
