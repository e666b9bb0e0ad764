"""Improvements: a playbook's lists, and the further picks that some lines lead to."""

from collections import Counter
from dataclasses import dataclass
from typing import NotRequired

from rules.engine.belongings import kit_effects, kits, suits
from rules.engine.characters import characters, move_picks, prerequisites
from rules.engine.core import questions
from rules.engine.core.effects import Situation, apply
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Allowance, Waiting
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.spells import learning
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Game, Holder, Item
from rules.engine.state.table import Table
from rules.engine.state.values import RuleKeys
from rules.schema import effects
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
            on_offer = move_picks.open_moves(profile, own=effect.pick == "own-move")
            return all(each.refusal for each in on_offer)
        case "table-move":
            return all(each.refusal for each in move_picks.table_moves(profile.table))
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
    if isinstance(subject, Game) and effect.pick == move_picks.PickingForTheTable.key:
        move_picks.PickingForTheTable.leave(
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
        limited = move_picks.Borrowed(count=count, max=None, of=effect.of, lower=effect.lower)
        move_picks.BorrowingMoves.leave(table, subject, limited)
        return
    allowed = Raise(count=count, max=effect.max)
    if effect.among and kind is RaisingStat:
        allowed["among"] = effect.among
    # These two take one pick at a time.
    for _ in range(count if kind in (Improving, RaisingStat) else 1):
        kind.leave(table, subject, allowed.copy())
    if kind is Improving:
        table.say(Event.ASKED, f"{subject.name} has an improvement to choose.", subject)
