"""Blows about to land, with the MC's say over what reaches those inside each target."""

from dataclasses import dataclass, replace

from rules.engine import harm, questions, tracks
from rules.engine.pieces import Gear, Holder, Suit, Threat
from rules.engine.profile import Profile
from rules.engine.questions import Field, Posted
from rules.engine.table import Table
from rules.typed import clamp, whole_number


@dataclass
class Volley:
    table: Table
    blows: list[harm.Blow]
    posted: Posted

    def fields(self) -> list[Field]:
        fields = []
        for blow in self.blows:
            if blow.through is None or not (blow.through or blow.taken):
                continue
            key, name = blow.target.id, harm.described(self.table, blow.target)
            hint = f"Leave it empty for {blow.through}, the most that the rules suggest."
            fields.append(
                questions.number(f"through:{key}", f"Harm through {name}", None, 0, 99, hint=hint)
            )
            if not isinstance(blow.target, Suit):
                people = questions.named(self._people())
                label, inside = f"Who is inside {name}?", self._ticked_inside(blow)
                fields.append(questions.any_of(f"inside:{key}", label, people, inside))
        return fields

    def _people(self) -> list[Holder]:
        npcs = self.table.where(Threat, lambda threat: threat.form == "npc" and not threat.archived)
        return [*self.table.party(), *npcs]

    def _ticked_inside(self, blow: harm.Blow) -> list[str]:
        """Until the MC says, a vehicle in use holds its owner, if not a target themselves."""
        target = blow.target
        if {f"inside:{target.id}", f"through:{target.id}"} & self.posted.keys():
            return self.posted.get(f"inside:{target.id}", [])
        aimed_at = {tracks.pilot_of(self.table, other.target).id for other in self.blows}
        driven = isinstance(target, Gear) and not target.stowed and target.owner not in aimed_at
        return [target.owner] if driven else []

    def _inside(self, blow: harm.Blow) -> list[harm.Blow]:
        table, target = self.table, blow.target
        suggested = blow.through or 0
        typed = whole_number(questions.first(self.posted, f"through:{target.id}"))
        amount = clamp(suggested if typed is None else typed, 0, 99)
        if isinstance(target, Suit):
            pilot = tracks.pilot_of(table, target)
            people = [pilot] if Profile(table, pilot).aboard else []
        else:
            chosen = self._ticked_inside(blow)
            people = [
                harm.aimed_at(table, person) for person in self._people() if person.id in chosen
            ]
        source = replace(blow.source, harm=amount)
        return [harm.weigh(table, source, person, inside=True) for person in people if amount]

    def preview(self) -> list[str]:
        lines = []
        for blow in self.blows:
            through = "" if blow.through is None else f"; up to {blow.through} may blow through"
            lines.append(harm.worded(self.table, blow) + through)
            lines += [f"Inside, {harm.worded(self.table, inner)}" for inner in self._inside(blow)]
        return lines

    def reached(self) -> list[Holder]:
        """The targets, and then those inside them."""
        inside = [inner for blow in self.blows for inner in self._inside(blow)]
        return [blow.target for blow in self.blows + inside]

    def land(self, *, harm_move: bool = True) -> None:
        for blow in self.blows:
            harm.land(self.table, blow, harm_move=harm_move)
            for inner in self._inside(blow):
                harm.land(self.table, inner, harm_move=harm_move)
