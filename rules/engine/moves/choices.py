"""The choices that rules leave to a player or to the MC."""

from dataclasses import replace
from typing import NotRequired

from rules.engine.core import questions, trades
from rules.engine.core.custom_moves import find_choice
from rules.engine.core.effects import Situation, apply, foretell, known
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import inputs
from rules.engine.state.events import Event
from rules.engine.state.pieces import Holder, Letter, Line, Piece, Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import Count, Key, Texts
from rules.schema import effects, moves
from rules.schema.effects import Effects, Relate
from rules.schema.moves import Choice
from rules.searching import fold
from rules.typed import capital, listed

PICKS = "picks"


def question(situation: Situation, choice: Choice, least: int = 1, most: int = 1) -> Question:
    fields = inputs.fields(situation, choice.asks)
    options = [
        Option(
            key,
            situation.worded(option.name),
            _text(situation, option),
            _refusal(situation, option),
        )
        for key, option in choice.options.items()
        if situation.meets(option.when)
    ]
    picks = questions.pick(PICKS, "", options, least=least, most=most)
    if options:
        fields.append(picks)
    # Words that only some options need come after the options, and say which.
    for field in [each for each in fields if each.kind == "text"]:
        needing = [o for o in options if field.name in choice.options[o.key].needs_answer]
        if len(needing) == 1:
            picks.implied[field.name] = needing[0].key
        if needing:
            names = listed([f"“{option.name}”" for option in needing], "or")
            field.hint = field.hint or f"Only if you pick {names}."
            fields.remove(field)
            fields.append(field)
    return Question(situation.worded(choice.name), fields, _text(situation, choice))


def _text(situation: Situation, option: moves.ChoiceOption | Choice) -> str:
    foretold = (foretell(effect, situation) for effect in option.effects)
    return situation.worded(option.text) or next(filter(None, foretold), "")


def _refusal(situation: Situation, option: moves.ChoiceOption) -> str:
    refused = option.refused_when and situation.meets(option.refused_when)
    return situation.worded(option.refusal) if refused else ""


def _check_answered(situation: Situation, choice: Choice, answers: Answers) -> None:
    for option in (choice.options[pick] for pick in answers.picks(PICKS)):
        for key in option.needs_answer:
            if not answers.text(key):
                picked = situation.worded(option.name)
                raise Refusal(
                    "needs-answer",
                    f"“{choice.asks[key].name}” needs an answer if you pick “{picked}”.",
                )


def make(situation: Situation, choice: Choice, answers: Answers, chooser: str) -> None:
    table = situation.table
    _check_answered(situation, choice, answers)
    aimed_at = situation.target_id
    inputs.take(situation, choice.asks, answers)
    picks = answers.picks(PICKS)
    # An option may hang on a target who was picked beside it.
    for key in picks if situation.target_id != aimed_at else ():
        if reason := _refusal(situation, choice.options[key]):
            table.forbid("option-refused", reason)
    said = [situation.worded(choice.options[key].name) for key in picks]
    situation.words["picked"] = "; ".join(said)
    said += [
        f"{asked.name}: {situation.words[key]}"
        if asked.kind == "number"
        else capital(situation.words[key])
        for key, asked in choice.asks.items()
        if answers.text(key) and key in situation.words
    ]
    audience = table.audience(situation.actor)
    table.headline(
        Event.CHOSE,
        f"{chooser} · {situation.worded(choice.name)}",
        *situation.subjects,
        to=audience,
    )
    if situation.target_id != aimed_at:
        inputs.note_target(situation)
    echoes = [table.say(Event.CHOSE, line, *situation.subjects, to=audience) for line in said]
    if record := table.find(Roll, situation.roll) or table.find(Letter, situation.move):
        record.chosen += said
    # A choice may lead back to itself, and then throws anew.
    situation.branch("chosen")
    situation.run(choice.effects)
    to_come = [option for key, option in choice.options.items() if key in picks]
    for key, option in choice.options.items():
        if key in picks:
            _take(situation, to_come.pop(0), to_come)
        else:
            situation.run(option.otherwise)
    _leave_it_to_the_tie(table, choice, picks, echoes)


def _leave_it_to_the_tie(
    table: Table, choice: Choice, picks: list[str], echoes: list[Line]
) -> None:
    """The line of a tie in words says what was picked, with whom, and what was typed."""
    picked = [choice.options[key].effects for key in picks]
    if not any(map(_words_a_tie, [choice.effects, *picked])):
        return
    told = [line for line in table.lines if line["event"] == Event.RELATION]
    for at, echo in enumerate(echoes):
        is_its_wording = at < len(picked) and _words_a_tie(picked[at])
        heard = [fold(line["text"]) for line in told if line["audience"] == echo["audience"]]
        if any(is_its_wording or fold(echo["text"]) in text for text in heard):
            table.lines[:] = [line for line in table.lines if line is not echo]


def _words_a_tie(effects: Effects) -> bool:
    return any(isinstance(each, Relate) and each.text for each in effects)


def _take(
    situation: Situation, option: moves.ChoiceOption, to_come: list[moves.ChoiceOption]
) -> None:
    """One pick may use up what a later one needs."""
    if reason := trades.waste(situation, option.effects):
        situation.table.forbid("option-refused", reason)
    were_open = [later for later in to_come if not _ruled_out(situation, later)]
    situation.run(option.effects)
    for later in were_open:
        if reason := _ruled_out(situation, later):
            situation.table.forbid("option-refused", reason)


def _ruled_out(situation: Situation, option: moves.ChoiceOption) -> str:
    if situation.meets(option.when):
        return _refusal(situation, option)
    return f"“{situation.worded(option.name)}” cannot go with your other picks. Choose fewer."


class Asked(Payload):
    choice: Key
    least: Count
    most: Count
    # Where it is asked again for more picks or fewer: those made before.
    picked: NotRequired[Texts]


class Choosing(Waiting[Asked]):
    key = "choice"

    @property
    def choice(self) -> Choice:
        if choice := find_choice(self.table, self.data["choice"]):
            return choice
        raise Refusal("dropped-from-rules", "The rules no longer have this choice.")

    @property
    def topic(self) -> str:
        return self.data["choice"]

    @property
    def chooser(self) -> str:
        return self.rules.words.mc if self.prompt.for_mc else self.table.name(self.sheet)

    def question(self) -> Question:
        asked = question(self.situation(), self.choice, self.data["least"], self.data["most"])
        if any(
            field.kind == "pick" and field.least and not field.options for field in asked.fields
        ):
            raise Refusal("nobody-to-pick", "There is nobody and nothing left to pick.")
        self._check_the_price()
        return asked

    def _check_the_price(self) -> None:
        """One item may have been offered in two deals."""
        situation = self.situation()
        for effect in self.choice.effects:
            key = effect.spend if isinstance(effect, effects.Spend) else ""
            if key in situation.values and not self.table.find(Piece, situation.values[key]):
                raise Refusal(
                    "spent", f"{situation.words.get(key, 'That')} is no longer there to spend."
                )

    def answer(self, answers: Answers) -> None:
        make(self.situation(), self.choice, answers, self.chooser)

    def dismissed(self) -> None:
        """Picking nothing is no way around what each option would have spared you."""
        situation = self.situation()
        for option in self.choice.options.values():
            situation.run(option.otherwise)


def asked_for(situation: Situation, ask: effects.Ask) -> Asked:
    return Asked(choice=ask.ask, least=situation.count(ask.least), most=situation.count(ask.count))


def as_chosen(situation: Situation, ask: effects.Ask, chooser: Holder) -> Situation:
    if not ask.as_theirs:
        return situation
    return replace(situation, actor=chooser, target=known(situation.table, situation.actor.id))


@apply.register
def _ask(effect: effects.Ask, situation: Situation, subject: Holder) -> None:
    comes_to_none = isinstance(effect.count, str) and not situation.count(effect.count)
    if situation.table.is_out(subject) or comes_to_none:
        return
    prompt = Choosing.leave(
        situation.table,
        subject,
        asked_for(situation, effect),
        for_mc=effect.who == "mc",
        situation=as_chosen(situation, effect, subject),
    )
    choice = find_choice(situation.table, effect.ask)
    prompt.lasting = bool(choice and choice.lasting)
