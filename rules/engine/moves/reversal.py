"""Taking effects back by their opposites, once play has moved on and old values will not do."""

from collections.abc import Iterable

from rules.engine.core import relations, tracks
from rules.engine.core.custom_moves import find_choice
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.moves import holds
from rules.engine.state.changes import real
from rules.engine.state.pieces import Character, Holder, Prompt, Roll
from rules.expressions.tree import Count, Total
from rules.schema import effects
from rules.schema.base import expressions_in
from rules.schema.moves import Choice

_Marking = effects.Mark | effects.Erase


def picked(situation: Situation, roll: Roll, choice: Choice) -> list[str]:
    """The options of a choice that were picked on this roll."""
    options = choice.options.items()
    return [key for key, option in options if situation.worded(option.name) in roll.chosen]


class Reversal:
    """What would take some of a roll's effects back. Making one changes nothing."""

    def __init__(
        self,
        situation: Situation,
        roll: Roll,
        gone: Iterable[effects.Effect],
        *,
        share: bool = False,
    ) -> None:
        """A `share` is one character's part in an effect that was for several."""
        self.is_a_share = share
        self.shares: list[Reversal] = []
        self.situation = situation
        self.roll = roll
        self.opposites: list[effects.Effect] = []
        # Prompts that still wait, and picks that were made.
        self.withdrawn: list[Prompt] = []
        self.unchosen: list[str] = []
        # False if something is left for the MC to put right.
        self.complete = True
        self._followed: set[str] = set()
        self._changes = real(roll.effects)
        self._reverse(gone)

    def can_run(self, new: Iterable[effects.Effect]) -> bool:
        """Is all that would be taken back still there to take?"""
        netted = _netted(self.situation, [*self.opposites, *new])
        return not any(map(self._falls_short, netted)) and all(s.can_run(()) for s in self.shares)

    def _falls_short(self, effect: effects.Effect) -> bool:
        situation = self.situation
        subject = None if effect.is_for_several else situation.subject_of(effect)
        if isinstance(effect, effects.Hold) and isinstance(subject, Character):
            held = subject.holds.get(holds.key_of(situation, effect), 0)
            return held + situation.amount(effect.hold) < 0
        if isinstance(effect, effects.Mark) and subject:
            holder = Profile(situation.table, subject).holder_of(effect.mark)
            marked = tracks.standing(situation.table, holder, effect.mark) if holder else 0
            return (
                marked + _marked(situation, effect) < situation.table.rules.tracks[effect.mark].min
            )
        return False

    def run(self, new: Iterable[effects.Effect] = ()) -> None:
        """Take them back, and run new effects in their place."""
        for share in self.shares:
            share.run()
        for prompt in self.withdrawn:
            self.situation.table.remove(prompt)
        self.roll.chosen = [name for name in self.roll.chosen if name not in self.unchosen]
        self.situation.run(_netted(self.situation, [*self.opposites, *new]))

    def _reverse(self, gone: Iterable[effects.Effect]) -> None:
        for effect in gone:
            subject = self.situation.subject_of(effect)
            if _is_worked_out(self.situation, effect):
                self.complete = False
            elif effect.is_for_several:
                self._reverse_shares(effect)
            elif subject and self.situation.meets(effect.when):
                self._reverse_one(effect, subject)

    def _reverse_shares(self, effect: effects.Effect) -> None:
        for theirs, own in self.situation.shared_out(effect):
            self.shares.append(Reversal(theirs, self.roll, [own], share=True))
            self.complete &= self.shares[-1].complete

    def _reverse_one(self, effect: effects.Effect, subject: Holder) -> None:
        who = effect.who
        match effect:
            case effects.Mark(mark=track) | effects.Erase(erase=track):
                self._reverse_mark(effect, subject, track)
            case effects.Hold():
                less = {"hold": -self.situation.amount(effect.hold)}
                self.opposites.append(effect.model_copy(update=less))
            case effects.Gain(gain=flag) if self._switched(subject, flag):
                self.opposites.append(effects.Lose(lose=flag, who=who))
            case effects.Lose(lose=flag) if self._switched(subject, flag):
                self.opposites.append(effects.Gain(gain=flag, who=who))
            case effects.Assist():
                self.opposites.append(effects.Assist(assist=-self.situation.amount(effect.assist)))
            case effects.Shift():
                self.opposites.append(effects.Shift(shift=-effect.shift))
            case effects.Relate(toward="target"):
                self._reverse_relation(effect, subject)
            case effects.Ask():
                self._reverse_choice(effect.ask)
            case effects.CallRoll():
                self.complete &= self._withdraw("roll")
            case effects.Deal():
                self.complete &= self._withdraw("damage")
            case effects.Suffer(suffer="attack"):
                self.complete &= self._withdraw("hurt")
            case effects.Tell():
                self._withdraw("notice", text=self.situation.worded(effect.tell))
            case effects.ReadTags():
                self._withdraw("tag")
            case effects.Gain() | effects.Lose() | effects.Say():
                pass
            case _:
                self.complete = False

    def _reverse_choice(self, key: str) -> None:
        if self._withdraw("choice", choice=key) or key in self._followed:
            return
        self._followed.add(key)
        self._withdraw("repick", choice=key)
        choice = find_choice(self.situation.table, key)
        # The roll does not keep who picked what.
        if choice is None or choice.asks or choice.effects or self.is_a_share:
            self.complete = False
            return
        picks = picked(self.situation, self.roll, choice)
        for name, option in choice.options.items():
            self._reverse(option.effects if name in picks else option.otherwise)
        self.unchosen += [self.situation.worded(choice.options[name].name) for name in picks]

    def _withdraw(self, asks: str, **data: str) -> bool:
        def is_meant(prompt: Prompt) -> bool:
            same_data = all(prompt.data.get(name) == value for name, value in data.items())
            is_theirs = not self.is_a_share or prompt.owner == self.situation.actor.id
            return prompt.roll == self.roll.id and prompt.asks == asks and same_data and is_theirs

        waiting = self.situation.table.where(Prompt, is_meant)
        self.withdrawn += waiting
        return bool(waiting)

    def _switched(self, subject: Holder, flag: str) -> bool:
        holder = Profile(self.situation.table, subject).holder_of(flag)
        path = holder and holder.id, f"flags.{flag}"
        return any((change["subject"], change["key"]) == path for change in self._changes)

    def _reverse_relation(self, effect: effects.Relate, subject: Holder) -> None:
        """Only where each point can go back as it came: none lost at a bound, and no reset."""
        situation, key = self.situation, effect.relate
        table, by = situation.table, situation.amount(effect.by)
        other = situation.other_than(effect.who)
        if other is None or other.id == subject.id:
            return
        rules, ends = table.rules.every_relation[key], (key, subject.id, other.id)
        moved = sum(relations.moved_by(table, change, *ends) for change in self._changes)
        fits = rules.min <= relations.number(table, *ends) - by <= rules.max
        if effect.exactly:
            self.complete = False
        elif moved == by and fits and not (rules.resets_at or rules.counts == "ties"):
            self.opposites.append(effect.model_copy(update={"by": -by}))
        elif moved or rules.resets_at or rules.counts == "ties":
            self.complete = False

    def _reverse_mark(self, effect: _Marking, subject: Holder, track: str) -> None:
        table = self.situation.table
        holder = Profile(table, subject).holder_of(track)
        path = holder and holder.id, f"tracks.{track}"
        changes = [change for change in self._changes if (change["subject"], change["key"]) == path]
        reached = [change["after"] for change in changes]
        if not (holder and reached):
            return
        spec, by = tracks.spec_of(table, holder, track), _marked(self.situation, effect)
        bound = tracks.most(table, holder, spec) if by > 0 else None
        # Marks past a bound were lost, and boxes that filled have set something off.
        moved = sum((change["after"] or 0) - (change["before"] or 0) for change in changes)
        if (spec.shape == "boxes" and moved != by) or bound in reached:
            self.complete = False
        else:
            self.opposites.append(effects.Mark.model_construct(mark=track, by=-by, who=effect.who))


def _is_worked_out(situation: Situation, effect: effects.Effect) -> bool:
    """Could its amount come to something else now than it did? Then it has no known opposite."""
    rules = situation.table.rules
    restless = {"target", *rules.tracks, *rules.flags, *rules.numbers, *rules.every_relation}
    for name, written in expressions_in(effect):
        if written.throws:
            return True
        if name != "when" and not written.is_a_name and not isinstance(effect, effects.Ask):
            reads_a_list = any(isinstance(node, Count | Total) for node in written.node.all())
            if reads_a_list or written.names & restless:
                return True
    return False


def _marked(situation: Situation, effect: _Marking) -> int:
    return situation.amount(effect.by) * (1 if isinstance(effect, effects.Mark) else -1)


def _netted(situation: Situation, to_run: list[effects.Effect]) -> list[effects.Effect]:
    """Add up marks on one track and hold for one thing, so that no bound swallows half a sum."""
    netted: dict[object, effects.Effect] = {}
    for place, effect in enumerate(to_run):
        if effect.is_for_several or _is_worked_out(situation, effect):
            netted[place] = effect
        elif isinstance(effect, effects.Mark) and situation.meets(effect.when):
            earlier = netted.get(("mark", effect.mark, effect.who))
            by = _marked(situation, earlier) if isinstance(earlier, effects.Mark) else 0
            total = {"by": by + _marked(situation, effect)}
            netted["mark", effect.mark, effect.who] = effect.model_copy(update=total)
        elif isinstance(effect, effects.Hold) and situation.meets(effect.when):
            earlier = netted.get(("hold", effect.buys, effect.who))
            hold = situation.amount(earlier.hold) if isinstance(earlier, effects.Hold) else 0
            total = {"hold": hold + situation.amount(effect.hold)}
            netted["hold", effect.buys, effect.who] = effect.model_copy(update=total)
        else:
            netted[place] = effect
    return list(netted.values())
