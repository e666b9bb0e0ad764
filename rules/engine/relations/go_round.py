"""The Hx go-round. Each player says what they tell the others, and how they take what they hear.

A link is settled once both of its halves are in, so players can answer in any order.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rules.engine.core import questions, tracks
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.relations import counts, highlights, hx
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, HxLink, Tie
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.playbooks import HxQuestion, HxTurn
from rules.typed import clamp, listed, signed

TELL, HEAR = "tell", "hear"
# For a playbook with no questions of its own.
_PLAIN_LABELS = {
    TELL: "The {hx} that you tell {name}",
    HEAR: "What you add to what {name} tells you",
}
_PLAIN_TEXT = (
    "{hx} runs from −3 to +3: each player gets the number that you tell them, and you get the "
    "number that they tell you, plus what you add."
)


def begin(table: Table) -> None:
    """Ask everyone about each character that they have not yet been round with."""
    table.game.go_round_begun = True
    for sheet in table.living():
        if _unanswered(table, sheet) and not GoRound.open_for(table, sheet.id):
            GoRound.leave(table, sheet, {})
            table.say(
                Event.ASKED, f"{sheet.name} has {table.rules.hx_name} questions to answer.", sheet
            )
        _highlight_if_ready(table, sheet)


def go_on_without(table: Table, gone: Character) -> None:
    """Nobody is left waiting on a character who has died or retired."""
    highlights.pass_on(table, gone)
    for sheet in table.living():
        link = hx.link(table, sheet.id, gone.id)
        if table.game.go_round_begun and link and not link.settled:
            _highlight_if_ready(table, sheet)


@tracks.watchers.register
def _on_death(table: Table, sheet: Character, key: str) -> None:
    if not (table.rules.harm and key == table.rules.harm.dead):
        return
    if table.is_out(sheet):
        go_on_without(table, sheet)
    elif table.game.go_round_begun and table.rules.hx:
        begin(table)


def _unanswered(table: Table, sheet: Character) -> list[Character]:
    """Either direction may have been set by hand, and the other still needs its answer."""
    unsettled = table.where(HxLink, lambda link: not link.settled)
    waiting = {link.other for link in unsettled if link.owner == sheet.id and link.heard is None}
    waiting |= {link.owner for link in unsettled if link.other == sheet.id and link.told is None}
    return [other for other in table.living() if other.id in waiting]


def _highlight_if_ready(table: Table, sheet: Character) -> None:
    party = {other.id for other in table.living()}
    settled = all(link.settled for link in table.of(HxLink, sheet.id) if link.other in party)
    asked = any(p.data["sheet"] == sheet.id for p in highlights.Highlighting.open_for(table))
    if settled and not sheet.highlights and not asked:
        highlights.call_for(table, sheet)


@dataclass
class Side:
    """One half of a player's turn."""

    name: str
    turn: HxTurn | None
    others: list[Character]
    # They have been round before, and need not name a newcomer.
    again: bool
    hx_name: str

    def wanted(self, turn: HxTurn) -> tuple[int, int]:
        """How few and how many of the questions may be answered."""
        least, most = (min(count, len(turn.questions)) for count in turn.answer)
        return 0 if self.again else min(least, len(self.others)), most

    def fields(self) -> list[Field]:
        if self.turn is None:
            label = partial(_PLAIN_LABELS[self.name].format, hx=self.hx_name)
            return [
                questions.number(f"{self.name}:{other.id}", label(name=other.name), 0, -3, 3)
                for other in self.others
            ]
        people = questions.named(self.others)
        all_needed = self.wanted(self.turn)[0] == len(self.turn.questions)
        fields = [
            questions.pick(
                f"{self.name}:{key}",
                asked.name,
                people,
                least=int(all_needed),
                most=99 if asked.several else 1,
                hint=self.meaning(asked),
            )
            for key, asked in self.turn.questions.items()
        ]
        if self.turn.rest_choices:
            choices = [
                Option(key, c.name, self.meaning(c)) for key, c in self.turn.rest_choices.items()
            ]
            fields.append(questions.pick(f"{self.name}:", "Toward everyone", choices))
        return fields

    def meaning(self, asked: HxQuestion) -> str:
        if self.name == TELL:
            return (
                f"They get {self.hx_name} {signed(asked.hx)} with you, before their own adjustment."
            )
        if asked.exactly:
            return f"Your {self.hx_name} with them is {signed(asked.hx)}, whatever they tell you."
        return f"You add {signed(asked.hx)} to what they tell you."

    def instruction(self, which: str) -> str:
        """How many to answer. `which` tells this side's questions from the other's."""
        if self.turn is None or not self.turn.questions:
            return ""
        (least, most), count = self.wanted(self.turn), len(self.turn.questions)
        these = f"the {which}question" if count == 1 else f"the {which}{count} questions"
        if least == count:
            return f"Answer {these}."
        if count == 1:
            return f"You may skip {these}."
        if most == count:
            return f"Answer {f'at least {least}' if least else 'any or none'} of {these}."
        return f"Answer {least if least == most else f'{least} to {most}'} of {these}."

    def summary(self) -> str:
        if self.turn is None or self.turn.rest_choices:
            return ""
        who = "everyone else" if self.turn.questions else "everyone"
        if self.name == TELL:
            return f"You tell {who} {self.hx_name} {signed(self.turn.rest)}."
        taken = f"add {signed(self.turn.rest)} to" if self.turn.rest else "write down"
        return f"You {taken} what {who} tells you."

    def read(self, table: Table, answers: Answers) -> dict[str, tuple[int, bool]]:
        """Each other character's number, and whether it is exact."""
        if self.turn is None:
            return {o.id: (answers.number(f"{self.name}:{o.id}"), False) for o in self.others}
        chosen = self.turn.rest_choices.get(answers.text(f"{self.name}:"))
        rest = chosen.hx if chosen else self.turn.rest
        found = {other.id: (rest, False) for other in self.others}
        named: list[str] = []
        answered = 0
        for key, asked in self.turn.questions.items():
            picks = answers.picks(f"{self.name}:{key}")
            if set(picks) & set(named):
                raise Refusal(
                    "same-person",
                    f"“{asked.name}”: name someone whom you have not named just above.",
                )
            named += picks
            answered += bool(picks)
            found |= dict.fromkeys(picks, (asked.hx, asked.exactly))
        least, most = self.wanted(self.turn)
        if not least <= answered <= most:
            asked_now = listed([f"“{q.name}”" for q in self.turn.questions.values()], "or")
            amount = f"at least {least}" if answered < least else f"at most {most}"
            table.forbid("wrong-count", f"Answer {amount} of these questions: {asked_now}")
        return found


class GoRound(Waiting[Payload]):
    key = "go-round"
    lasting = True
    stands_alone = True

    def dormant(self) -> bool:
        return super().dormant() or not _unanswered(self.table, self.sheet)

    def sides(self) -> list[Side]:
        setup, others = self.profile.playbook.hx, _unanswered(self.table, self.sheet)
        tell, hear = (setup.tell, setup.hear) if setup else (None, None)
        again = any(link.heard is not None for link in self.table.of(HxLink, self.sheet.id))
        name = self.rules.hx_name
        return [Side(TELL, tell, others, again, name), Side(HEAR, hear, others, again, name)]

    def question(self) -> Question:
        sides = self.sides()
        names = listed([other.name for other in sides[0].others]) or "the others"
        tell, hear = sides
        sentences = [
            _plain_text(self.table) if tell.turn is None else "",
            tell.instruction("first " if hear.fields() else ""),
            hear.instruction("last " if tell.fields() else ""),
            *(side.summary() for side in sides),
        ]
        text = " ".join(filter(None, sentences))
        fields = [field for side in sides for field in side.fields()]
        return Question(
            f"Your history with {names}", fields, f"{text} Sitch works out both directions."
        )

    def answer(self, answers: Answers) -> None:
        table, sheet = self.table, self.sheet
        tell, hear = sides = self.sides()
        told, heard = (side.read(table, answers) for side in sides)
        table.headline(
            Event.RELATION, f"{sheet.name} answers the {table.rules.hx_name} questions", sheet
        )
        for side in sides:
            if side.turn is None:
                continue
            for key, asked in side.turn.questions.items():
                if picks := answers.picks(f"{side.name}:{key}"):
                    table.say(
                        Event.RELATION,
                        f"{asked.name} {listed([table.get(Character, p).name for p in picks])}.",
                        sheet,
                    )
                for pick in picks:
                    _tie(table, sheet, pick, asked)
        for other in tell.others:
            mine, theirs = hx.link(table, sheet.id, other.id), hx.link(table, other.id, sheet.id)
            if not (mine and theirs):
                continue
            theirs.told = told[other.id][0]
            mine.heard, mine.heard_exactly = heard[other.id]
            _settle(table, mine)
            _settle(table, theirs)
        for each in (sheet, *hear.others):
            _highlight_if_ready(table, each)


def _plain_text(table: Table) -> str:
    hx_rules = table.rules.hx
    return f"{hx_rules.text} {_PLAIN_TEXT.format(hx=hx_rules.name)}".strip() if hx_rules else ""


def _tie(table: Table, sheet: Character, other: str, asked: HxQuestion) -> None:
    """With no words from the pack, "Who has fought at your side?" loses its first and last."""
    text = asked.tie or re.sub(r"^Who (.+)\?$", r"\1", asked.name)[: counts.WORDS_LIMIT]
    if not any((tie.other, tie.text) == (other, text) for tie in table.of(Tie, sheet.id)):
        # A campaign that is full of ties still has its go-round.
        with suppress(Refusal):
            table.add(Tie(owner=sheet.id, other=other, text=text))


def _settle(table: Table, link: HxLink) -> None:
    if link.settled or link.told is None or link.heard is None or not table.rules.hx:
        return
    limit = table.rules.hx.resets_at - 1
    value = link.heard if link.heard_exactly else link.told + link.heard
    earned = link.value
    link.value, link.settled = clamp(value, -limit, limit), True
    owner, other = table.get(Character, link.owner), table.get(Character, link.other)
    line = f"{owner.name}: {table.rules.hx_name} with {other.name} is {signed(link.value)}"
    if not link.heard_exactly:
        line += f" (told {signed(link.told)}, adjusted {signed(link.heard)})"
    if earned:
        line += f", and the {signed(earned)} from play so far is added"
    table.say(Event.RELATION, line, owner, other)
    hx.change(table, owner, other, earned)
