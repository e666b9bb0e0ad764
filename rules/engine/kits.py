"""Kits on a sheet: giving one, choosing its options, and changing its numbers by hand."""

from dataclasses import replace

from rules.engine import derived, questions, tracks
from rules.engine.pieces import Gear, Holder, Sheet
from rules.engine.prompts import Waiting
from rules.engine.questions import Answers, Option, Posted, Question
from rules.engine.refusal import Refusal
from rules.engine.scene import Scene, apply
from rules.engine.table import Table
from rules.schema import effects
from rules.schema.parts import Kit, KitGroup
from rules.typed import capital

BY_HAND = "Set its numbers by hand"


def spec_of(table: Table, gear: Gear) -> Kit:
    return table.rules.kits.get(gear.kit) or Kit(name=gear.name, text="No longer in the rules.")


def give(table: Table, sheet: Sheet, key: str, *, ask: bool = True) -> None:
    """Put a kit on a sheet, with its counters full."""
    kit = table.rules.kits[key]
    if not kit.several and any(gear.kit == key for gear in table.of(Gear, sheet.id)):
        return
    gear = table.add(Gear(owner=sheet.id, kit=key, name=kit.name))
    table.say(f"{sheet.name} gains {kit.name}.")
    for track in kit.tracks:
        if table.rules.tracks[track].limit:
            tracks.set_track(table, sheet, track, table.rules.tracks[track].max)
    if ask and kit.groups:
        ChoosingOptions.leave(table, sheet, gear=gear.id)


def _wanted(table: Table, gear: Gear, key: str, group: KitGroup) -> tuple[int, int]:
    least, most = group.pick
    if group.as_many_as:
        least = most = derived.kit_numbers(table.rules, gear).get(group.as_many_as, 0)
    extra = gear.extra_picks.get(key, 0)
    return max(0, least + extra), max(0, most + extra)


def question(table: Table, gear: Gear, *, by_hand: bool = False) -> Question:
    kit = spec_of(table, gear)
    fields = []
    for key, group in kit.groups.items():
        least, most = _wanted(table, gear, key, group)
        options = [Option(name, option.name, option.text) for name, option in group.options.items()]
        count = f"Choose {least}." if least == most else f"Choose {least} to {most}."
        if group.as_many_as:
            count = f"Choose as many as its {number_name(kit, group.as_many_as)}."
        field = questions.any_of(
            key, group.name, options, gear.picks.get(key, ()), hint=f"{count} {group.text}"
        )
        if (least, most) == (1, 1) and not group.as_many_as:
            field.least = field.most = 1
            field.hint = group.text
        fields.append(field)
    fields.append(questions.text(":name", "What you call it", gear.name, most=questions.NAME_LIMIT))
    if by_hand:
        fields.append(questions.long_text(":text", "Notes", gear.text))
        fields.append(
            questions.tick(":stowed", "Not in use now, so its bonuses do not count", gear.stowed)
        )
        fields += [
            questions.number(
                f":{key}:",
                f"Add to {number_name(kit, key)}",
                gear.tweaks.get(key, 0),
                -20,
                20,
                section=BY_HAND,
            )
            for key in derived.kit_numbers(table.rules, gear)
        ]
    return Question(kit.name, fields, kit.text)


def number_name(kit: Kit, key: str) -> str:
    return kit.labels.get(key) or key.replace("-", " ")


def choose(table: Table, gear: Gear, posted: Posted, *, by_hand: bool = False) -> None:
    kit = spec_of(table, gear)
    answers = question(table, gear, by_hand=by_hand).read(table, posted)
    picks = {key: answers.picks(key) for key in kit.groups if answers.picks(key)}
    if not by_hand or picks != gear.picks:
        _check_counts(table, replace(gear, picks=picks, tweaks={}), kit)
    gear.picks, gear.name = (picks if kit.groups else gear.picks), answers.text(":name") or kit.name
    if by_hand:
        gear.text, gear.stowed = answers.text(":text"), answers.ticked(":stowed")
        for key in derived.kit_numbers(table.rules, gear):
            tracks.put(gear.tweaks, key, answers.number(f":{key}:"))
    chosen = "; ".join(option.name for option in derived.picked_options(table.rules, gear))
    table.headline(f"{table.get(Sheet, gear.owner).name} · {capital(gear.name)}")
    if chosen:
        table.say(chosen)
    for prompt in ChoosingOptions.open_for(table, gear.owner):
        if prompt.data["gear"] == gear.id:
            table.remove(prompt)


def _check_counts(table: Table, gear: Gear, kit: Kit) -> None:
    for key, group in kit.groups.items():
        least, most = _wanted(table, gear, key, group)
        used = sum(group.options[pick].counts_as for pick in gear.picks.get(key, ()))
        if not min(least, len(group.options)) <= used <= most:
            wanted = least if least == most else f"{least} to {most}"
            table.forbid(f"“{group.name}”: choose {wanted}. Your picks count as {used}.")


class ChoosingOptions(Waiting):
    key = "kit"
    lasting = True

    def question(self) -> Question:
        asked = question(self.table, self.table.get(Gear, self.data["gear"]))
        asked.title = f"{asked.title}: choose its options"
        return asked

    def answer(self, answers: Answers) -> None:
        choose(self.table, self.table.get(Gear, self.data["gear"]), self.posted)


@apply.register
def _equip(effect: effects.Equip, scene: Scene, subject: Holder) -> None:
    if isinstance(subject, Sheet):
        give(scene.table, subject, effect.equip)


@apply.register
def _extend(effect: effects.Extend, scene: Scene, subject: Holder) -> None:
    table, kit = scene.table, scene.table.rules.kits[effect.extend]
    gear = next((g for g in table.of(Gear, subject.id) if g.kit == effect.extend), None)
    if gear is None:
        raise Refusal(f"{subject.name} has no {kit.name.lower()} to change.")
    tracks.put(gear.extra_picks, effect.group, gear.extra_picks.get(effect.group, 0) + effect.by)
    if all(p.data["gear"] != gear.id for p in ChoosingOptions.open_for(table, subject.id)):
        ChoosingOptions.leave(table, subject, gear=gear.id)
