"""Improvements: a playbook's lists, and the further picks that some lines lead to."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import NotRequired

from rules.engine.belongings import kit_effects, kits, suits
from rules.engine.characters import characters, move_groups, multiclass, prerequisites
from rules.engine.core import prompts, questions
from rules.engine.core.effects import Situation, apply
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Allowance, Payload, Waiting
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import rolls
from rules.engine.spells import learning
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Game, Holder, Item
from rules.engine.state.table import Table
from rules.engine.state.values import Count, RuleKeys
from rules.schema import effects
from rules.schema.moves import Move
from rules.schema.playbooks import Improvement
from rules.typed import listed, plural

OTHER = "other"


@dataclass
class Slot:
    """One line of a list. The second list is shared, so its lines stay taken in a new playbook."""

    key: str
    improvement: Improvement
    taken: bool
    later: bool
    refusal: str


def slots(profile: Profile) -> list[Slot]:
    sheet, playbook = profile.sheet, profile.playbook
    assert sheet
    found = []
    for later, keys in ((False, playbook.improvements), (True, playbook.later_improvements)):
        seen: Counter[str] = Counter()
        for key in keys:
            seen[key] += 1
            slot = f"{'' if later else sheet.playbook}/{key}/{seen[key]}"
            improvement = profile.rules.improvements[key]
            refusal = _refusal(profile, sheet, improvement, later)
            found.append(Slot(slot, improvement, slot in sheet.improvements, later, refusal))
    return found


def _refusal(profile: Profile, sheet: Character, improvement: Improvement, later: bool) -> str:
    gate = profile.rules.later_improvements
    taken = len(sheet.improvements) + sum(item.done for item in profile.acting_as("improvement"))
    if later and gate and taken < gate.after:
        return f"This list opens after {gate.after} {plural('improvement', gate.after)}."
    if improvement.after and not any(f"/{improvement.after}/" in key for key in sheet.improvements):
        return f"First take “{profile.rules.improvements[improvement.after].name}”."
    if need := profile.unmet(improvement.needs):
        return Situation(profile.table, sheet).worded(need.refusal)
    reasons = [_futile(profile, sheet, effect) for effect in improvement.effects]
    # A kit that cannot take the change stops the whole line. Otherwise any one gain is worth it.
    for effect, reason in zip(improvement.effects, reasons, strict=True):
        if reason and isinstance(effect, effects.Improve | effects.Extend):
            return reason
    return reasons[0] if reasons and all(reasons) else ""


def _futile(profile: Profile, sheet: Character, effect: effects.Effect) -> str:
    """Why an effect would give the character nothing, if it would."""
    table, rules = profile.table, profile.rules
    match effect:
        case effects.Improve():
            return characters.at_cap(profile, effect.improve, effect.max)
        case effects.Extend():
            return kits.cannot_extend(table, sheet, effect)
        case effects.Equip(equip=kit) if not rules.kits[kit].several:
            has_it = kits.owned(table, sheet, kit) is not None
        case effects.Grant(grant=move):
            keeper = table.game if move in rules.table_moves else sheet
            if move in keeper.moves:
                return f"{table.name(keeper)} has that already."
            return prerequisites.refusal(rules, prerequisites.held(profile), move)
        case effects.Gain():
            has_it = profile.meets([effect.gain])
        case effects.Pick() if _nothing_to_pick(profile, sheet, effect):
            return "There is nothing left to pick for that."
        case _:
            has_it = False
    return f"{sheet.name} has that already." if has_it else ""


def _nothing_to_pick(profile: Profile, sheet: Character, effect: effects.Pick) -> bool:
    rules = profile.rules
    match effect.pick:
        case "own-move" | "other-move":
            return all(each.refusal for each in open_moves(profile, own=effect.pick == "own-move"))
        case "table-move":
            return all(each.refusal for each in table_moves(profile.table))
        case "stat":
            stats = effect.among or rules.stats
            return all(characters.at_cap(profile, stat, effect.max) for stat in stats)
        case "advance":
            return all(key in sheet.advanced for key, move in rules.moves.items() if move.advanced)
    return False


class Improving(Waiting[Allowance]):
    key = "improvement"
    lasting = True
    stands_alone = True

    def question(self) -> Question:
        profile = self.profile
        open_slots: dict[str, Option] = {}
        for slot in slots(profile):
            if not slot.taken:
                name = slot.improvement.name
                open_slots.setdefault(name, Option(slot.key, name, refusal=slot.refusal))
        own = [
            Option(item.id, item.name) for item in profile.acting_as("improvement") if not item.done
        ]
        options = [*own, *open_slots.values()]
        if any(spec.acts_as == "improvement" for spec in profile.lists.values()) or not options:
            options.append(Option(OTHER, "Something else", "Change your sheet by hand."))
        return Question("Choose an improvement", [questions.pick("line", "", options)])

    def answer(self, answers: Answers) -> None:
        table, sheet, line = self.table, self.sheet, answers.text("line")
        if slot := next((slot for slot in slots(self.profile) if slot.key == line), None):
            table.headline(Event.IMPROVED, f"{sheet.name} improves: {slot.improvement.name}", sheet)
            sheet.improvements[line] = True
            Situation(table, sheet).run(slot.improvement.effects)
        elif item := table.find(Item, line):
            table.headline(Event.IMPROVED, f"{sheet.name} improves: {item.name}", sheet)
            item.done = True
        else:
            table.headline(Event.IMPROVED, f"{sheet.name} improves", sheet)
            sheet.improvements[f"{OTHER}/{self.prompt.id}"] = True


def offered_as(profile: Profile, slot: Slot) -> str:
    """Of several untaken lines that read the same, a choice offers only the first."""
    name = slot.improvement.name
    return next(s.key for s in slots(profile) if s.improvement.name == name and not s.taken)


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


class Raise(Allowance):
    among: NotRequired[RuleKeys]


class RaisingStat(Waiting[Raise]):
    key = "stat"
    lasting = True

    def question(self) -> Question:
        profile = self.profile
        options = [
            Option(
                key,
                f"{stat.name} {stat.figure(profile.number(key))}",
                refusal=characters.at_cap(profile, key, self.data["max"]),
            )
            for key, stat in self.rules.stats.items()
            if key in self.data.get("among", self.rules.stats)
        ]
        return Question("Which stat rises by 1?", [questions.pick("stat", "", options)])

    def answer(self, answers: Answers) -> None:
        stat = answers.text("stat")
        self.table.headline(
            Event.CHOSE, f"{self.sheet.name} raises {self.rules.name_of(stat).lower()}", self.sheet
        )
        characters.raise_stat(self.table, self.sheet, stat)


class AdvancingMoves(Waiting[Allowance]):
    key = "advance"
    lasting = True

    def question(self) -> Question:
        options = [
            Option(key, move.name, f"{move.advanced_from}+: {move.advanced.text}")
            for key, move in self.rules.moves.items()
            if move.advanced and key not in self.sheet.advanced
        ]
        count = self.data["count"]
        every = [option.key for option in options] if len(options) <= count else []
        field = questions.pick("moves", "", options, every, least=count, most=count)
        return Question("Choose the moves to advance", [field])

    def answer(self, answers: Answers) -> None:
        self.sheet.advanced += answers.picks("moves")
        names = listed([self.rules.moves[key].name for key in answers.picks("moves")])
        self.table.headline(
            Event.CHOSE, f"{self.sheet.name} advances {names or 'nothing more'}", self.sheet
        )


def playbook_option(table: Table, chooser: Character, key: str) -> Option:
    """It says who else has chosen it, even if they are still being created."""
    playbook = table.rules.playbooks[key]
    others = table.where(Character, lambda s: s.playbook == key and s.id != chooser.id)
    names = [sheet.name or "someone else" for sheet in others if not table.is_out(sheet)]
    # One that leaves everything to be typed is a different character each time.
    if names and (playbook.stat_lines or playbook.stat_array):
        taken = f"taken by {listed(list(dict.fromkeys(names)))}"
        return Option(key, f"{playbook.name} ({taken})", playbook.text)
    return Option(key, playbook.name, playbook.text)


class ChangingPlaybook(Waiting[Allowance]):
    key = "playbook"
    lasting = True

    def question(self) -> Question:
        others = [key for key in self.rules.playbooks if key != self.sheet.playbook]
        options = [playbook_option(self.table, self.sheet, key) for key in others]
        text = (
            "You keep your stats, moves, gear and history. "
            "Remove by hand whatever you leave behind."
        )
        field = questions.pick("playbook", "", options)
        return Question(f"Choose a new {self.rules.words.playbook}", [field], text)

    def answer(self, answers: Answers) -> None:
        if answers.text("playbook"):
            characters.change_playbook(self.table, self.sheet, answers.text("playbook"))


@apply.register
def _pick(effect: effects.Pick, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if isinstance(subject, Game) and effect.pick == PickingForTheTable.key:
        PickingForTheTable.leave(
            table, subject, {"count": situation.count(effect.count), "max": effect.max}
        )
    if not isinstance(subject, Character):
        return
    if effect.pick in ("second-character", "retirement"):
        characters.set_retired(table, subject, effect.pick == "retirement" or subject.retired)
        characters.begin(table, subject.seat)
        table.say(Event.ASKED, f"{subject.name}'s player has a new character to create.", subject)
        return
    if effect.pick == learning.ChoosingSpells.key:
        learning.remind(table, subject)
        return
    elsewhere = {"system": suits.SwappingSystem, "vehicle": kit_effects.PickingVehicle}
    kind = elsewhere.get(effect.pick) or Waiting.kinds[effect.pick]
    if kind is kit_effects.PickingVehicle:
        kit_effects.check_a_vehicle_works(table, subject)
        if kind.open_for(table, subject.id):
            return
    count = situation.count(effect.count)
    if effect.of or effect.lower:
        limited = Borrowed(count=count, max=None, of=effect.of, lower=effect.lower)
        BorrowingMoves.leave(table, subject, limited)
        return
    allowed = Raise(count=count, max=effect.max)
    if effect.among and kind is RaisingStat:
        allowed["among"] = effect.among
    # These two take one pick at a time.
    for _ in range(count if kind in (Improving, RaisingStat) else 1):
        kind.leave(table, subject, allowed.copy())
    if kind is Improving:
        table.say(Event.ASKED, f"{subject.name} has an improvement to choose.", subject)
