"""What moves and improvements do with kits: give one, change its picks, read its tags, drive it."""

from typing import NotRequired

from rules.engine.belongings import kits, named_tags
from rules.engine.core import derived, questions, tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.core.prompts import Allowance, Payload, Waiting
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import inputs
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Kit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import Text, Texts
from rules.schema import effects
from rules.typed import capital, listed


class OneOfTheirKits(inputs.Kind):
    name = "kit"

    def options(self) -> list[Option]:
        held = [gear for gear in self.situation.profile.kits if gear.kit == self.asked.kit]
        if wanted := set(self.asked.having):
            held = [gear for gear in held if wanted & derived.kit_marks(self.table.rules, gear)]
        return [Option(gear.id, capital(gear.name)) for gear in held]

    def take(self, picks: list[str]) -> None:
        self.keep(1, self.table.get(Kit, picks[0]).name)


@apply.register
def _equip(effect: effects.Equip, situation: Situation, subject: Holder) -> None:
    if isinstance(subject, Character):
        kits.give(situation.table, subject, effect.equip)


@apply.register
def _extend(effect: effects.Extend, situation: Situation, subject: Holder) -> None:
    table = situation.table
    gear = kits.owned(table, subject, effect.extend)
    if gear is None:
        raise Refusal("no-such-kit", kits.lacking(table, subject, effect.extend))
    tracks.put(gear.extra_picks, effect.group, gear.extra_picks.get(effect.group, 0) + effect.by)
    kits.ask_for_options(table, gear)


def _meant(situation: Situation, subject: Holder, kit: str, question: str | None) -> Kit | None:
    """The one that was picked, or else the newest. If there is none, the log says so."""
    table, picked = situation.table, situation.values.get(question or "")
    held = [gear for gear in table.of(Kit, subject.id) if gear.kit == kit]
    gear = next((each for each in reversed(held) if not question or each.id == picked), None)
    if gear is None:
        table.say(Event.TOLD, kits.lacking(table, subject, kit), subject)
    return gear


@apply.register
def _refit(effect: effects.Refit, situation: Situation, subject: Holder) -> None:
    if gear := _meant(situation, subject, effect.refit, effect.of):
        kits.replace_picks(situation.table, gear, effect.group, effect.to)


@apply.register
def _retag(effect: effects.Retag, situation: Situation, subject: Holder) -> None:
    table, rules = situation.table, situation.table.rules
    gear = _meant(situation, subject, effect.retag, effect.of)
    if gear is None:
        return
    had, before = derived.kit_marks(rules, gear), derived.kit_tags(rules, gear)
    own = [tag for tag in effect.drops if tag in rules.kits[gear.kit].every_tag]
    added = [tag for tag in gear.added_tags if tag not in effect.drops]
    dropped = [tag for tag in gear.dropped_tags if tag not in effect.adds]
    gear.added_tags = list(dict.fromkeys([*added, *effect.adds]))
    gear.dropped_tags = list(dict.fromkeys([*dropped, *own]))
    gained = [tag for tag in effect.adds if tag not in before]
    lost = [tag for tag in effect.drops if tag in before]
    for event, verb, tags in ((Event.GAINED, "gains", gained), (Event.LOST, "loses", lost)):
        if tags:
            words = listed(derived.tag_names(rules, tags))
            line = f"{subject.name} · {capital(gear.name)} {verb}: {words}"
            table.say(event, line, subject, gear)
    kits.drop_fallen(table, gear, had)


@apply.register
def _read_tags(effect: effects.ReadTags, situation: Situation, subject: Holder) -> None:
    table, what = situation.table, effect.starting
    gear = kits.owned(table, subject, effect.read_tags)
    if gear is None:
        return
    tags = [] if effect.none else list(named_tags.starting_with(table, gear, what))
    undecided = effect.just_one and len(tags) > 1
    named_tags.name_only(table, gear, what, [] if undecided else tags)
    if undecided:
        PickingTag.leave(
            table, subject, {"about": gear.name, "what": what, "tags": tags}, situation=situation
        )
    elif tags:
        table.say(Event.TOLD, f"{gear.name} · {capital(what)}: {listed(tags)}", subject, gear)


class Tags(Payload):
    about: Text
    what: NotRequired[Text]
    tags: Texts


class PickingTag(Waiting[Tags]):
    key = "tag"

    def question(self) -> Question:
        options = [Option(tag, capital(tag)) for tag in self.data["tags"]]
        title = f"{self.data['about']}: choose one {self.data.get('what', '')}".strip()
        return Question(title, [questions.pick("tag", "", options)])

    def answer(self, answers: Answers) -> None:
        about = " · ".join(filter(None, [self.data["about"], capital(self.data.get("what", ""))]))
        self.table.headline(
            Event.CHOSE, f"{self.sheet.name} · {about}: {answers.text('tag')}", self.sheet
        )
        word, picked = self.data.get("what", ""), answers.picks("tag")
        for gear in self.profile.kits:
            its_tags = list(named_tags.starting_with(self.table, gear, word))
            if gear.name == self.data["about"] or its_tags == self.data["tags"]:
                named_tags.name_only(self.table, gear, word, picked)


def check_a_vehicle_works(table: Table, sheet: Character) -> None:
    owned = [g for g in table.of(Kit, sheet.id) if derived.role_of(table.rules, g) == "vehicle"]
    if all(derived.is_wreck(table.rules, gear) for gear in owned):
        table.forbid("no-vehicle", f"{sheet.name} has no vehicle that runs.")


class PickingVehicle(Waiting[Allowance]):
    key = "vehicle"

    @property
    def vehicles(self) -> list[Kit]:
        return [g for g in self.profile.kits if derived.role_of(self.rules, g) == "vehicle"]

    def question(self) -> Question:
        working = [gear for gear in self.vehicles if not derived.is_wreck(self.rules, gear)]
        options = [Option(gear.id, gear.name) for gear in working]
        field = questions.pick("vehicle", "", options)
        return Question("Which vehicle do you take?", [field], "Only its numbers count on rolls.")

    def answer(self, answers: Answers) -> None:
        for gear in self.vehicles:
            gear.stowed = gear.id != answers.text("vehicle")
            if not gear.stowed:
                self.table.headline(
                    Event.CHOSE, f"{self.sheet.name} takes the wheel: {gear.name}", self.sheet, gear
                )
