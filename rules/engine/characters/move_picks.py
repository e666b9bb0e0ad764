"""Picking new moves: of one's own playbook, of another, or for the table."""

from itertools import product
from typing import NotRequired

from rules.engine.characters import characters, move_groups, multiclass, prerequisites
from rules.engine.core import prompts, questions
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Allowance, Payload, Waiting
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import rolls
from rules.engine.spells import learning
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Game
from rules.engine.state.table import Table
from rules.engine.state.values import Count, RuleKeys
from rules.schema import effects
from rules.schema.moves import Move


def playbook_moves(profile: Profile, *, own: bool, count: int = 1) -> list[Option]:
    """The moves of the character's own playbook, or of every other, that they do not have."""
    sheet, rules = profile.sheet, profile.rules
    assert sheet
    options = {
        move: Option(move, rules.moves[move].name, rules.moves[move].text, group=playbook.name)
        for key, playbook in rules.playbooks.items()
        for move in (*playbook.starting_moves, *playbook.optional_moves)
        if (key == sheet.playbook) == own and move not in sheet.moves
    }
    return prerequisites.offered(rules, prerequisites.held(profile), options.values(), count)


def table_moves(table: Table, count: int = 1) -> list[Option]:
    """The moves that the table could still take."""
    had, moves = prerequisites.held(Profile(table, table.game)), table.rules.moves
    lacking = [key for key in table.rules.table_moves if key not in had]
    options = [Option(key, moves[key].name, moves[key].text) for key in lacking]
    return prerequisites.offered(table.rules, had, options, count)


def may_take(profile: Profile, key: str, lower: int = 0) -> bool:
    """Does a move's `when` hold? A move for battles, or for a target, can be taken at any time."""
    when, level = profile.rules.moves[key].when, multiclass.as_if_lower(profile, lower)
    moments = ({"battle": battle, "target": target} for battle, target in product((0, 1), (0, 1)))
    return any(profile.meets(when, moment | level) for moment in moments)


def open_moves(profile: Profile, *, own: bool, count: int = 1) -> list[Option]:
    options = playbook_moves(profile, own=own, count=count)
    return [option for option in options if may_take(profile, option.key)]


def take_moves(table: Table, sheet: Character | Game, keys: list[str], *, ask: bool = True) -> None:
    """One at a time, since each may rule out the next, or be what it requires."""
    for key in prerequisites.in_order(table.rules, keys):
        profile = Profile(table, sheet)
        if key in table.rules.with_replaced(sheet.moves):
            continue
        if reason := prerequisites.refusal(table.rules, prerequisites.held(profile), key):
            table.forbid("option-refused", reason)
        if not may_take(profile, key):
            name = table.rules.moves[key].name
            table.forbid("option-refused", f"“{name}” cannot go with your other picks.")
        characters.grant_move(table, sheet, key, ask=ask)


class PickingMoves(Waiting[Allowance]):
    key = "own-move"
    lasting = True

    def question(self) -> Question:
        count = self.data["count"]
        options = open_moves(self.profile, own=True, count=count)
        return _moves_question(f"your {self.rules.words.playbook}", options, count)

    def answer(self, answers: Answers) -> None:
        self.table.headline(Event.CHOSE, f"{self.sheet.name} chooses new moves", self.sheet)
        take_moves(self.table, self.sheet, answers.picks("moves"))


class PickingFromGroups(Waiting[Payload]):
    """What they have already from the new playbook's groups counts among the picks."""

    key = "move-groups"
    lasting = True

    def question(self) -> Question:
        profile, playbook = self.profile, self.profile.playbook
        had = prerequisites.held(profile)
        offered = [key for key in playbook.grouped_moves if key in had or may_take(profile, key)]
        fields = move_groups.fields(self.rules, playbook, offered, had, had)
        return Question(f"{playbook.name}: choose its moves", fields)

    def answer(self, answers: Answers) -> None:
        table, sheet, playbook = self.table, self.sheet, self.profile.playbook
        table.headline(Event.CHOSE, f"{sheet.name} chooses new moves", sheet)
        picks = move_groups.picks(playbook, answers)
        passed_over = set(playbook.grouped_moves) - set(picks)
        characters.edit_moves(table, sheet, [k for k in sheet.moves if k not in passed_over], "")
        take_moves(table, sheet, picks)


@characters.after_a_change.register
def _offer_its_groups(table: Table, sheet: Character) -> None:
    for prompt in PickingFromGroups.open_for(table, sheet.id):
        table.remove(prompt)
    if table.rules.playbooks[sheet.playbook].move_groups:
        PickingFromGroups.leave(table, sheet, {})


class Borrowed(Allowance):
    of: NotRequired[RuleKeys]
    lower: NotRequired[Count]


class BorrowingMoves(Waiting[Borrowed]):
    key = "other-move"
    lasting = True

    def question(self) -> Question:
        profile, count, lower = self.profile, self.data["count"], self.data.get("lower", 0)
        options = playbook_moves(profile, own=False, count=count)
        options = [option for option in options if may_take(profile, option.key, lower)]
        options = multiclass.offered(profile, options, self.data.get("of", []))
        return _moves_question(f"another {self.rules.words.playbook}", options, count)

    def answer(self, answers: Answers) -> None:
        self.table.headline(Event.CHOSE, f"{self.sheet.name} chooses new moves", self.sheet)
        had = prerequisites.held(self.profile)
        picks = answers.picks("moves")
        more = [key for key in multiclass.with_their_sets(self.rules, picks) if key not in had]
        take_moves(self.table, self.sheet, list(dict.fromkeys([*picks, *more])))


@rolls.before_asking.register
def _one_level_at_a_time(situation: Situation, move: Move) -> None:
    """A pick that waited would be offered what only the next level allows."""
    table, levels = situation.table, situation.table.rules.multiclass
    marked = [each.mark for each in move.effects if isinstance(each, effects.Mark)]
    if levels and levels.level in marked:
        for kind in (PickingMoves, BorrowingMoves, learning.ChoosingSpells):
            for prompt in kind.open_for(table, situation.actor.id):
                if not prompts.is_dormant(table, prompt):
                    title = prompts.opened(table, prompt)[1].title
                    table.forbid("picks-waiting", f"Answer “{title}” first. It waits on the sheet.")


def _moves_question(whose: str, options: list[Option], count: int) -> Question:
    field = questions.pick("moves", "", options, least=count, most=count)
    text = "" if options else "There are none left to take."
    return Question(f"Choose from {whose}'s moves", [field], text)


class PickingForTheTable(Waiting[Allowance]):
    key = "table-move"
    lasting = True

    def question(self) -> Question:
        table, count = self.table, self.data["count"]
        profile = Profile(table, table.game)
        options = [each for each in table_moves(table, count) if may_take(profile, each.key)]
        field = questions.pick("moves", "", options, least=count, most=count)
        title = f"{table.name(table.game)}: choose from its moves"
        return Question(title, [field], "" if options else "There are none left to take.")

    def answer(self, answers: Answers) -> None:
        table, game = self.table, self.table.game
        table.headline(Event.CHOSE, f"{table.name(game)} chooses new moves", game)
        take_moves(table, game, answers.picks("moves"))
