"""Running effects. Each mechanism registers what its own effects do with `apply`."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import singledispatch

from rules.engine.core.amounts import phrases, throws
from rules.engine.core.amounts.scopes import SheetScope
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Circumstances, Game, Holder, Roll, Threat
from rules.engine.state.refusal import Refusal, Remedy
from rules.engine.state.table import Die, Subject, Table
from rules.engine.state.values import MC
from rules.expressions.tree import worked_out
from rules.expressions.written import BLANK, Expression, expression
from rules.schema import effects
from rules.schema.base import ALL, ALL_OF_IT, expressions_in
from rules.schema.references import BUILT_IN_COUNTS, TOTAL
from rules.typed import clamp, plain_figure

# Enough for any real rules, and little enough that a pack whose triggers loop is refused at once.
MAX_DEPTH = 12
MAX_EFFECTS = 2000
# A text may quote a long answer many times over.
MAX_WORDED = 5000
# Among a situation's values: who was away, once the game session has ended and nobody is.
AWAY = ":away"
UNFILLED = "___"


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

    def other_than(self, who: str) -> Holder | None:
        """Of the actor and the target, the one that an effect's `who` does not name."""
        return self.actor if who == "target" else self.target

    def kept(self) -> Circumstances:
        values = {**self.values, throws.SEED: seed} if (seed := self.seed) else {**self.values}
        return Circumstances(
            actor=self.actor.id,
            target=self.target_id,
            move=self.move,
            values=values,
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
        return all(self._worked_out(each, is_condition=True) for each in conditions)

    def amount(self, amount: int | str) -> int:
        """What an amount comes to. Its dice fall the same way however often this is asked."""
        if isinstance(amount, int) or amount == ALL:
            return amount if isinstance(amount, int) else ALL_OF_IT
        return self._worked_out(amount)

    def count(self, amount: int | str) -> int:
        """The same, where it cannot be negative."""
        return clamp(self.amount(amount), 0, 99)

    def throw(self, amount: int | str, die: Die | None = None) -> throws.Throw:
        """An amount with its working, thrown with this die or else from the seed."""
        if isinstance(amount, int):
            return throws.Throw(amount, plain_figure(amount))
        written = expression(amount)
        return throws.throw(written.node, self._scope(written, die=die))

    def _worked_out(self, text: str, *, is_condition: bool = False) -> int:
        written = expression(text)
        return worked_out(written.node, self._scope(written, is_condition=is_condition))

    def _scope(
        self, written: Expression, *, is_condition: bool = False, die: Die | None = None
    ) -> SheetScope:
        if written.throws and die is None:
            place = self.table.rules.dice_places.get(id(written), written)
            die = throws.seeded_die(self.seed, place)
        profile, given = self.profile, self.numbers
        if TOTAL in written.names and not self.table.rules.has_its_own(TOTAL):
            roll = self.table.find(Roll, self.roll)
            given = {TOTAL: roll.total if roll else 0} | given
        if is_condition:
            given = given | {"target": int(bool(self.versus))}
            return SheetScope(profile, profile.value, given, die)
        return SheetScope(profile, profile.quantity, given, die)

    @property
    def seed(self) -> str:
        """What its effects' dice fall from. A game with none of those keeps no seed."""
        if throws.SEED not in self.values and self.table.rules.dice_places:
            self.values[throws.SEED] = throws.new_seed(self.table, self.actor.id)
        return self.values.get(throws.SEED, "")

    def branch(self, step: str) -> None:
        """Go on with other dice, which follow from those so far and this step."""
        if self.seed:
            self.values[throws.SEED] = throws.seed_from(self.seed, step)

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
        return quoted_numbers(self.profile, text, self.numbers) if "{" in text else {}

    def foreseeing(self, to_run: Iterable[effects.Effect]) -> "Situation":
        """A copy that knows the amounts that these effects will name, for a text above them."""
        ahead = replace(self, numbers={**self.numbers}, words={**self.words})
        for effect in to_run:
            if isinstance(effect, effects.Let) and ahead.meets(effect.when):
                apply(effect, ahead, self.actor)
        return ahead

    def run(self, to_run: Iterable[effects.Effect]) -> None:
        table = self.table
        table.depth += 1
        outer, table.seed = table.seed, self.seed or table.seed
        for written in to_run:
            for situation, effect in self.shared_out(written):
                _count_step(table)
                subject = situation.subject_of(effect)
                if subject and situation._is_due(effect):
                    apply(effect, situation, subject)
        table.seed = outer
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

    def _is_due(self, effect: effects.Effect) -> bool:
        """Whether an effect happens. The log is told of the dice that decide that, and how much."""
        if not self.table.rules.dice_places:
            return self.meets(effect.when)
        for condition in map(expression, effect.when):
            holds = self.meets([condition])
            if condition.throws:
                self._tell_of(condition, "yes" if holds else "no")
            if not holds:
                return False
        for name, written in expressions_in(effect):
            if written.throws and name != "when" and not effect.tells_its_own_dice:
                self._tell_of(written)
        return True

    def _tell_of(self, written: Expression, verdict: str = "") -> None:
        rules, (total, working) = self.table.rules, self.throw(written)
        if verdict:
            text = f"rolls for {phrases.condition(rules, written)}: {working}, so {verdict}"
        else:
            came_to = dict.fromkeys([working, plain_figure(total)])
            text = f"rolls {phrases.amount(rules, written)}: {' = '.join(came_to)}"
        name, audience = self.table.name(self.actor), _audience(self.table, self.actor)
        self.table.say(Event.TOLD, f"{name} {text}", self.actor, self.move, to=audience)

    def require(self, needs: list[str]) -> None:
        if need := self.profile.unmet(needs):
            remedy = self.table.rules.moves.get(need.remedy or "")
            args = {"character": self.actor.id, "move": need.remedy or ""}
            offered = Remedy(remedy.name, args) if remedy and self.profile.sheet else None
            self.table.forbid("needs-unmet", self.worded(need.refusal), offered)
        for key in needs:
            for condition in self.table.rules.requirements[key].when:
                self.rely_on(expression(condition).names)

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
    audience = _audience(situation.table, subject)
    situation.table.say(
        Event.TOLD, situation.worded(effect.say), subject, situation.move, to=audience
    )


def _audience(table: Table, holder: Holder) -> str:
    """An NPC's rules come from its gear, which is secret."""
    return table.audience(holder) if isinstance(holder, Character | Game) else MC


@apply.register
def _let(effect: effects.Let, situation: Situation, subject: Holder) -> None:
    number = situation.amount(effect.be)
    situation.numbers[effect.let], situation.words[effect.let] = number, plain_figure(number)


def announce(table: Table, holder: Holder, event: str, **numbers: int) -> None:
    """Set off the triggers that a character, or the table, has for an event."""
    if event not in table.rules.events_heard:
        return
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


def quoted_numbers(
    profile: Profile, text: str, answers: Mapping[str, int] | None = None
) -> dict[str, str]:
    """The figure for each `{level}` and `{level + 7}` in a text, and the words in each blank."""
    rules, answers, figures = profile.rules, answers or {}, {}
    for key in {key for blank in BLANK.findall(text) for key in blank.split("|")}:
        if key in rules.every_number:
            # Where a question shares a number's key, the text means the answer.
            if key not in answers or key in BUILT_IN_COUNTS:
                figures[key] = plain_figure(answers.get(key, profile.value(key)))
        elif key in rules.blanks:
            figures[key] = (profile.sheet and profile.sheet.blanks.get(key)) or UNFILLED
        elif formula := rules.formula_in(key):
            figures[key] = plain_figure(profile.amount(formula, answers))
    return figures


def with_figures(profile: Profile, question: Question) -> Question:
    """Put a sheet's numbers into the texts that a question quotes from the rules."""
    question.text = with_numbers(profile, question.text)
    question.given = [with_numbers(profile, fact) for fact in question.given]
    for asked in question.fields:
        asked.hint = with_numbers(profile, asked.hint)
        for option in asked.options:
            option.text = with_numbers(profile, option.text)
    return question


def with_numbers(profile: Profile, text: str) -> str:
    """A text as a sheet shows it, before anyone has answered anything."""
    return filled(text, quoted_numbers(profile, text)) if "{" in text else text


def filled(text: str, words: Mapping[str, str], unanswered: Container[str] = ()) -> str:
    """Put an answer in place of `{key}`, or the first given of `{one|other}`.

    Unlike `str.format`, this can reach nothing but the answers. Other braces stay as typed.
    """

    def answer(found: re.Match[str]) -> str:
        keys = found[1].split("|")
        otherwise = "someone" if any(key in unanswered for key in keys) else found[0]
        return next((words[key] for key in keys if key in words), otherwise)

    return BLANK.sub(answer, text)[:MAX_WORDED]
