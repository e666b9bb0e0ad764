"""The spells that a character picks for good: for a book, from another list, or to count lower."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.core import questions, tracks
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.spells import repertoire
from rules.engine.spells.repertoire import Repertoire
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character
from rules.engine.state.table import Table
from rules.schema.features import Learning
from rules.typed import listed


@dataclass
class Picks:
    """What one rule lets a character pick."""

    of: Repertoire
    key: str
    rule: Learning

    @property
    def count(self) -> int:
        return max(0, self.of.profile.amount(self.rule.pick))

    @property
    def chosen(self) -> list[str]:
        return self.of.chosen(self.key)

    def options(self) -> list[Option]:
        """With those that it has picked already."""
        own, rule = self.of, self.rule
        ways, spells = own.profile.rules.casting, own.spells
        keys = [key for way in rule.among or [own.key] for key in ways[way].spells]
        if rule.makes == "known":
            # Two lists may each have a spell of one name.
            had = {spells[key].name for key in own.known(but=self.key)}
            keys = [key for key in keys if spells[key].name not in had]
        else:
            had = {*own.made("free", but=self.key), *own.made("lower", but=self.key)}
            keys = [key for key in (*keys, *own.known()) if spells[key].level and key not in had]
        if rule.up_to is not None:
            highest = own.profile.amount(rule.up_to)
            keys = [key for key in keys if spells[key].level <= highest or key in self.chosen]
        # In creation, an earlier answer may have been changed and given a pick in another way.
        return own.options(dict.fromkeys(keys if own.sheet.step else [*keys, *self.chosen]))

    def field(self, options: list[Option], value: list[str], least: int, most: int) -> Field:
        pool = f"{self.of.key}-{self.rule.makes}"
        label = self.rule.name
        return questions.pick(self.key, label, options, value, least=least, most=most, pool=pool)

    def more(self) -> Field | None:
        """The picks that are still to make."""
        owed = self.count - len(self.chosen)
        options = [each for each in self.options() if each.key not in self.chosen and owed > 0]
        return self.field(options, [], owed, owed) if options else None

    def keep(self, table: Table, picks: list[str]) -> None:
        sheet, spells, before = self.of.sheet, self.of.spells, self.chosen
        if set(picks) == set(before):
            return
        tracks.put(sheet.spells_chosen, self.key, picks)
        changes = {
            "gains": [spells[key].name for key in picks if key not in before],
            "loses": [spells[key].name for key in before if key not in picks],
        }
        for verb, names in changes.items():
            if names:
                text = f"{sheet.name} {verb} {listed(names)} ({self.rule.name})"
                table.say(Event.EDITED, text, sheet)


def picks_of(profile: Profile) -> Iterator[Picks]:
    for own in repertoire.of(profile):
        rules = own.learnings.items()
        yield from (Picks(own, key, rule) for key, rule in rules if not rule.spell)


def _by_hand(own: Repertoire) -> Picks:
    every = list(own.profile.rules.casting)
    return Picks(
        own, own.by_hand, Learning(name="Other spells", casting=own.key, among=every, pick=99)
    )


def _keep(table: Table, answered: list[tuple[Picks, list[str]]]) -> None:
    seen: set[tuple[str, str, str]] = set()
    for picks, keys in answered:
        for key in keys:
            if (each := (picks.of.key, picks.rule.makes, key)) in seen:
                name = table.rules.spells[key].name
                table.forbid("option-refused", f"{name} is picked twice. Choose another spell.")
            seen.add(each)
        picks.keep(table, keys)


def first_question(profile: Profile) -> Question:
    """A step of creation, which may be come back to."""
    fields = [
        picks.field(picks.options(), picks.chosen, picks.count, picks.count)
        for picks in picks_of(profile)
        if picks.count
    ]
    return Question("Your spells", fields)


def choose_first(profile: Profile, answers: Answers) -> None:
    with profile.table.unsaid():
        _keep(profile.table, [(each, answers.picks(each.key)) for each in picks_of(profile)])


def owed(profile: Profile) -> list[Field]:
    return [field for picks in picks_of(profile) if (field := picks.more())]


def question(profile: Profile) -> Question:
    fields = owed(profile)
    title = "Choose a spell" if sum(each.most for each in fields) == 1 else "Choose your spells"
    return Question(title, fields, "" if fields else "There are none to choose now.")


def choose(profile: Profile, sheet: Character, answers: Answers) -> None:
    table = profile.table
    table.headline(Event.CHOSE, f"{sheet.name} chooses spells", sheet)
    _keep(table, [(each, each.chosen + answers.picks(each.key)) for each in picks_of(profile)])
    for prompt in ChoosingSpells.open_for(table, sheet.id):
        table.remove(prompt)


def _editable(own: Repertoire) -> list[Picks]:
    return [*(each for each in picks_of(own.profile) if each.of.key == own.key), _by_hand(own)]


def editing(own: Repertoire) -> Question:
    fields = []
    for picks in _editable(own):
        field = picks.field(picks.options(), picks.chosen, 0, max(picks.count, len(picks.chosen)))
        field.section, field.label = field.label, ""
        fields += [field] if field.options else []
    text = "For a spell that you find in play, or for setting things right by hand."
    return Question(f"Edit {own.sheet.name}'s spells", fields, text)


def edit(own: Repertoire, answers: Answers) -> None:
    table, sheet = own.profile.table, own.sheet
    _keep(table, [(each, answers.picks(each.key)) for each in _editable(own)])
    now = Repertoire(Profile(table, sheet), sheet, own.key)
    for spell in own.spells.keys() - now.levels.keys():
        sheet.spells_prepared.pop(own.slot(spell), None)


class ChoosingSpells(Waiting[Payload]):
    key = "spells"
    lasting = True

    def dormant(self) -> bool:
        return super().dormant() or not owed(self.profile)

    def question(self) -> Question:
        return question(self.profile)

    def answer(self, answers: Answers) -> None:
        choose(self.profile, self.sheet, answers)


def remind(table: Table, sheet: Character) -> None:
    """Ask for whatever is still to pick. Creation has a step of its own for that."""
    if not table.rules.casting or sheet.step or ChoosingSpells.open_for(table, sheet.id):
        return
    if owed(Profile(table, sheet)):
        ChoosingSpells.leave(table, sheet, {})
