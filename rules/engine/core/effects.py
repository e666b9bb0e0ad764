"""Running effects. Each mechanism registers what its own effects do with `apply`."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import singledispatch

from rules.engine.core.profile import Profile
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Circumstances, Game, Holder, Threat
from rules.engine.state.refusal import Refusal, Remedy
from rules.engine.state.table import Subject, Table
from rules.engine.state.values import MC
from rules.schema import effects
from rules.schema.references import BUILT_IN_COUNTS

# Enough for any real rules, and little enough that a pack whose triggers loop is refused at once.
MAX_DEPTH = 12
MAX_EFFECTS = 2000
# A text may quote a long answer many times over.
MAX_WORDED = 5000
# Among a situation's values: who was away, once the game session has ended and nobody is.
AWAY = ":away"
_BLANK = re.compile(r"\{([\w|-]+)\}")


@dataclass
class Situation:
    """Who acts, on whom, and with what answers."""

    table: Table
    actor: Holder
    target: Holder | None = None
    move: str = ""
    roll: str = ""
    values: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)
    # Someone else's roll, that this move is made on.
    on_roll: str = ""
    # The level of a ladder that was named, and the one that a wound then landed at.
    severity: str = ""
    landed: str = ""
    # The id of a target who has been hidden or deleted since. Only hold still goes by it.
    lost_target: str = ""
    # The key of the hold that is being spent.
    spending: str = ""
    # The MC may aim at someone hidden, who is then `unseen`, and no target as far as rules go.
    by_mc: bool = False
    unseen: Holder | None = None

    @classmethod
    def restored(cls, table: Table, kept: Circumstances, roll: str = "") -> "Situation":
        actor, target = table.get(Holder, kept["actor"]), known(table, kept["target"])
        return cls(
            table,
            actor,
            target,
            kept["move"],
            roll,
            values=dict(kept["values"]),
            numbers=dict(kept["numbers"]),
            words=dict(kept["words"]),
            on_roll=kept["on_roll"],
            severity=kept["severity"],
            landed=kept["landed"],
            lost_target="" if target else kept["target"],
        )

    def kept(self) -> Circumstances:
        return Circumstances(
            actor=self.actor.id,
            target=self.target_id,
            move=self.move,
            values=dict(self.values),
            numbers=dict(self.numbers),
            words=dict(self.words),
            on_roll=self.on_roll,
            severity=self.severity,
            landed=self.landed,
        )

    @property
    def profile(self) -> Profile:
        return Profile(self.table, self.actor, self.target)

    @property
    def target_id(self) -> str:
        return self.target.id if self.target else self.lost_target

    @property
    def versus(self) -> Character | None:
        """The target, if it is a player's character."""
        return self.target if isinstance(self.target, Character) else None

    def subject_of(self, effect: effects.Effect) -> Holder | None:
        """Whom an effect lands on, if anyone."""
        if effect.who != "target":
            return self.actor
        return self.versus if effect.needs_a_sheet else self.target

    @property
    def subjects(self) -> tuple[Subject, ...]:
        """What a line about it concerns. A threat's move is no secret once it is made."""
        return self.actor, self.target and self.target.id, self.move

    def meets(self, conditions: list[str]) -> bool:
        return self.profile.meets(conditions, self.numbers | {"target": int(bool(self.versus))})

    def amount(self, amount: int | str) -> int:
        if isinstance(amount, int):
            return amount
        if amount == "all":
            return 99
        return self.numbers[amount] if amount in self.numbers else self.profile.number(amount)

    def worded(self, text: str) -> str:
        target = {"target": self.target.name} if self.target else {}
        words = {
            **self._quoted_numbers(text),
            **self.words,
            **target,
            "name": self.table.name(self.actor),
        }
        return filled(text, words, unanswered={"target", *self.numbers})

    def _quoted_numbers(self, text: str) -> dict[str, str]:
        blanks = {key for blank in _BLANK.findall(text) for key in blank.split("|")}
        # Where a question shares a number's key, the text means the answer.
        keys = (blanks & self.table.rules.numbers) - (self.numbers.keys() - BUILT_IN_COUNTS)
        profile = self.profile
        return {
            key: str(self.numbers.get(key, profile.value(key))).replace("-", "−") for key in keys
        }

    def run(self, to_run: Iterable[effects.Effect]) -> None:
        table = self.table
        table.depth += 1
        for written in to_run:
            for situation, effect in self.shared_out(written):
                _count_step(table)
                subject = situation.subject_of(effect)
                if subject and situation.meets(effect.when):
                    apply(effect, situation, subject)
        table.depth -= 1

    def shared_out(self, effect: effects.Effect) -> list[tuple["Situation", effects.Effect]]:
        """An effect for several is one for each of them, as if they had acted."""
        if not effect.is_for_several:
            return [(self, effect)]
        away = self.values[AWAY].split() if AWAY in self.values else self.table.game.absent
        passed_over = [*away, self.actor.id] if effect.who == "others" else away
        own = effect.model_copy(update={"who": "self"})
        # Hold that everyone gains is held on nobody.
        is_aimed = not (isinstance(self.actor, Game) or isinstance(effect, effects.Hold))
        target = known(self.table, self.actor.id) if is_aimed else None
        here = [sheet for sheet in self.table.living() if sheet.id not in passed_over]
        return [(self._as_if_by(sheet, target), own) for sheet in here]

    def _as_if_by(self, sheet: Character, target: Holder | None) -> "Situation":
        theirs = replace(self, actor=sheet, target=target, lost_target="", spending="")
        theirs.values, theirs.numbers, theirs.words = (
            {**self.values},
            {**self.numbers},
            {**self.words},
        )
        return theirs

    def require(self, needs: list[str]) -> None:
        if need := self.profile.unmet(needs):
            remedy = self.table.rules.moves.get(need.remedy or "")
            args = {"character": self.actor.id, "move": need.remedy or ""}
            offered = Remedy(remedy.name, args) if remedy and self.profile.sheet else None
            self.table.forbid("needs-unmet", self.worded(need.refusal), offered)
        for key in needs:
            self.rely_on(self.table.rules.requirements[key].when)

    def rely_on(self, flags: Iterable[str]) -> None:
        """What is done because a flag is on must be undone before what switched it on."""
        for flag in flags:
            holder = self.profile.holder_of(flag) if flag in self.table.rules.flags else None
            if holder and flag in holder.flags:
                self.table.relied_on.add(f"{holder.id}/flags.{flag}")


def known(table: Table, holder_id: str) -> Holder | None:
    """Rules are played in the open, so they neither name nor reach anyone hidden."""
    holder = table.find(Holder, holder_id)
    return None if isinstance(holder, Threat) and not holder.is_known else holder


def _count_step(table: Table) -> None:
    table.effects_run += 1
    if table.depth > MAX_DEPTH or table.effects_run > MAX_EFFECTS:
        raise Refusal(
            "endless-rules", "These rules set each other off without end. Check the rule pack."
        )


@singledispatch
def apply(effect: effects.Effect, situation: Situation, subject: Holder) -> None:
    raise NotImplementedError(type(effect).__name__)


@singledispatch
def foretell(effect: effects.Effect, situation: Situation) -> str:
    """What an effect would come to, where the option that has it cannot say so itself."""
    return ""


@apply.register
def _say(effect: effects.Say, situation: Situation, subject: Holder) -> None:
    # An NPC's rules come from its gear, which is secret.
    audience = situation.table.audience(subject) if isinstance(subject, Character | Game) else MC
    situation.table.say(
        Event.TOLD, situation.worded(effect.say), subject, situation.move, to=audience
    )


def announce(table: Table, holder: Holder, event: str, **numbers: int) -> None:
    """Set off the triggers that a character, or the table, has for an event."""
    situation = Situation(table, holder, numbers=numbers)
    if event == "session ends" and (table.game.absent or isinstance(holder, Game)):
        situation.values[AWAY] = " ".join(table.game.absent)
    _count_step(table)
    for feature in situation.profile.features:
        if feature.is_the_tables != isinstance(holder, Game):
            continue
        for trigger in feature.triggers:
            if trigger.event == event:
                _count_step(table)
                if situation.meets(trigger.when):
                    situation.run(trigger.effects)


def filled(text: str, words: Mapping[str, str], unanswered: Container[str] = ()) -> str:
    """Put an answer in place of `{key}`, or the first given of `{one|other}`.

    Unlike `str.format`, this can reach nothing but the answers. Other braces stay as typed.
    """

    def answer(found: re.Match[str]) -> str:
        keys = found[1].split("|")
        otherwise = "someone" if any(key in unanswered for key in keys) else found[0]
        return next((words[key] for key in keys if key in words), otherwise)

    return _BLANK.sub(answer, text)[:MAX_WORDED]
