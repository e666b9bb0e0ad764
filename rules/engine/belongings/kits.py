"""Kits on a sheet: giving one, choosing its options, and changing its numbers by hand."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace

from rules.engine.belongings import kit_form, kit_needs
from rules.engine.core import derived, questions, tracks
from rules.engine.core.effects import Situation
from rules.engine.core.hooks import Hook
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Option, Posted, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Kit, KitId
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import NAME_LIMIT
from rules.schema import effects
from rules.schema.parts import COPY, KitOption, KitRules
from rules.typed import capital, listed

once_chosen: Hook[Callable[[Table, Kit], None]] = Hook()


def owned(table: Table, holder: Holder, key: str) -> Kit | None:
    """The newest kit of one kind on a sheet."""
    return next((gear for gear in reversed(table.of(Kit, holder.id)) if gear.kit == key), None)


def lacking(table: Table, holder: Holder, key: str) -> str:
    return f"{holder.name} has no {table.rules.kits[key].name.lower()} to change."


def cannot_extend(table: Table, holder: Holder, effect: effects.Extend) -> str:
    """Why a kit cannot hold one option more, or one fewer, if it cannot."""
    gear = owned(table, holder, effect.extend)
    if gear is None:
        return lacking(table, holder, effect.extend)
    group = table.rules.kits[effect.extend].groups[effect.group]
    held = kit_needs.allowed(table, gear, effect.group, group)[1]
    if effect.by < 0 and not held:
        return f"“{group.name}” has none left to remove."
    if effect.by > 0 and held >= sum(option.counts_as for option in group.copies.values()):
        return f"“{group.name}” has none left to add."
    return ""


def give(table: Table, sheet: Character, key: str, *, ask: bool = True) -> None:
    """Put a kit on a sheet, with what it starts with."""
    kit = table.rules.kits[key]
    if not kit.several and owned(table, sheet, key):
        return
    gear = table.add(Kit(owner=sheet.id, kit=key, name=kit.name))
    table.say(Event.GAINED, f"{table.name(sheet)} gains: {kit.name}.", sheet)
    for track, value in kit.starts_with.items():
        _raise_track(table, sheet, track, value)
    if ask and kit.groups:
        ask_for_options(table, gear)
    for hears in once_chosen if not kit.groups else ():
        hears(table, gear)


def separate_things(table: Table, gear: Kit) -> list[tuple[str, str, str]]:
    """The group, key and name of each option that is a weapon or armor by itself."""
    if derived.role_of(table.rules, gear):
        return []
    return [
        (group_key, key, option.name)
        for group_key, group in derived.kit_rules(table.rules, gear).groups.items()
        for key, option in group.options.items()
        if key in gear.picks.get(group_key, ()) and (option.weapons or "armor" in option.sets)
    ]


def take_away(table: Table, gear: Kit) -> None:
    """Remove a kit, with its open question and whatever it set that still stands."""
    _unset(table, gear, derived.kit_rules(table.rules, gear).starts_with)
    for option in derived.picked_options(table.rules, gear):
        _unset(table, gear, option.sets)
    _stop_asking(table, gear)
    table.remove(gear)


def take_option_away(table: Table, gear: Kit, group: str, key: str) -> None:
    """What is lost or traded in play leaves a kit with fewer options than it was built with."""
    spec = derived.kit_rules(table.rules, gear).groups.get(group)
    if spec is None or key not in spec.options or key not in gear.picks.get(group, ()):
        raise Refusal("gone", f"That is no longer part of {gear.name}.")
    table.headline(
        Event.LOST,
        f"{table.get(Character, gear.owner).name} loses {spec.options[key].name}",
        table.get(Character, gear.owner),
        gear,
    )
    had = derived.kit_marks(table.rules, gear)
    _unpick(table, gear, group, key)
    drop_fallen(table, gear, had)


def replace_picks(table: Table, gear: Kit, key: str, new: str) -> None:
    if gear.picks.get(key) == [new]:
        return
    group, sheet = table.rules.kits[gear.kit].groups[key], table.get(Character, gear.owner)
    had, option = derived.kit_marks(table.rules, gear), group.options[new]
    kit = table.rules.kits[gear.kit]
    unnamed = _is_unnamed(kit, gear, gear.name)
    for copy in [each for each in reversed(gear.picks.get(key, [])) if each in group.copies]:
        _unpick(table, gear, key, copy)
    gear.picks[key] = [new]
    line = f"{sheet.name} · {capital(gear.name)} · {group.name}: {option.name}"
    table.say(Event.EDITED, line, sheet, gear)
    if unnamed and group.names_it:
        gear.name = _numbered(table, gear, _usual_name(kit, gear))
    for track, value in option.sets.items():
        _raise_track(table, sheet, track, value)
    drop_fallen(table, gear, had)
    taken(table, sheet, [option])
    for hears in once_chosen:
        hears(table, gear)


def _unpick(table: Table, gear: Kit, key: str, copy: str) -> None:
    """One copy of an option goes, and with the last of them what it set."""
    group = derived.kit_rules(table.rules, gear).groups[key]
    left = _renumbered([other for other in gear.picks[key] if other != copy])
    tracks.put(gear.picks, key, left)
    if copy.partition(COPY)[0] not in left:
        _unset(table, gear, group.copies[copy].sets)


def _renumbered(copies: list[str]) -> list[str]:
    """Whichever copies of an option were ticked, a kit keeps the first ones."""
    keys = [copy.partition(COPY)[0] for copy in copies]
    numbers = [keys[: place + 1].count(key) for place, key in enumerate(keys)]
    return [f"{key}{COPY}{n}" if n > 1 else key for key, n in zip(keys, numbers, strict=True)]


def drop_fallen(table: Table, gear: Kit, had: set[str]) -> None:
    """In play, picks go with what they rested on, and a group that opens is asked."""
    rules, groups = table.rules, derived.kit_rules(table.rules, gear).groups
    while fallen := kit_needs.fallen(rules, gear, had):
        key, copy = fallen[-1]
        name, sheet = groups[key].copies[copy].name, table.get(Character, gear.owner)
        table.say(Event.LOST, f"{sheet.name} · {capital(gear.name)} loses: {name}", sheet, gear)
        _unpick(table, gear, key, copy)
    opened = (key for key, group in groups.items() if not had.issuperset(group.only_with))
    if any(kit_needs.wanted(table, gear, key, groups[key])[1] for key in opened):
        ask_for_options(table, gear)


def _set_track(table: Table, sheet: Character, track: str, value: int) -> None:
    if holder := Profile(table, sheet).holder_of(track):
        tracks.set_track(table, holder, track, value)


def _raise_track(table: Table, sheet: Character, track: str, value: int) -> None:
    """What a kit sets never lowers what the character has: of two armors, the better counts."""
    held = sheet.tracks.get(track, 0)
    _set_track(table, sheet, track, max(value, held) if held else value)


def _unset(table: Table, gear: Kit, values: dict[str, int]) -> None:
    """A value that still stands falls back to the best that the other kits give."""
    sheet = table.get(Character, gear.owner)
    others = [_sets(table, other) for other in table.of(Kit, sheet.id) if other.id != gear.id]
    for track, value in values.items():
        if sheet.tracks.get(track) == value:
            best = max((given[track] for given in others if track in given), default=0)
            _set_track(table, sheet, track, min(best, value) if value > 0 else best)


def _sets(table: Table, gear: Kit) -> dict[str, int]:
    given = dict(derived.kit_rules(table.rules, gear).starts_with)
    for option in derived.picked_options(table.rules, gear):
        given |= option.sets
    return given


def ask_for_options(table: Table, gear: Kit) -> None:
    """A character still being created is asked in a step of creation instead."""
    sheet = table.get(Character, gear.owner)
    if not sheet.step:
        _stop_asking(table, gear)
        ChoosingOptions.leave(table, sheet, {"gear": gear.id})


def _stop_asking(table: Table, gear: Kit) -> None:
    for prompt in ChoosingOptions.open_for(table, gear.owner):
        if prompt.data["gear"] == gear.id:
            table.remove(prompt)


def choose(table: Table, gear: Kit, posted: Posted, *, by_hand: bool = False) -> None:
    kit, sheet = derived.kit_rules(table.rules, gear), table.get(Character, gear.owner)
    answers = kit_form.question(table, gear, by_hand=by_hand).read(table, posted)
    tags_were = kit_form.tag_changes(gear)
    if kit_form.RETAGGED in answers.given:
        kept = answers.picks(kit_form.RETAGGED)
        gear.added_tags = [tag for tag in gear.added_tags if tag in kept]
        gear.dropped_tags = [tag for tag in gear.dropped_tags if tag in kept]
    picks = {key: _renumbered(answers.picks(key)) for key in kit.groups if answers.picks(key)}
    picks = kit_needs.without_closed_groups(table.rules, replace(gear, picks=picks))
    if not by_hand or picks != gear.picks or kit_form.tag_changes(gear) != tags_were:
        _check(table, replace(gear, picks=picks, tweaks={}), kit)
    typed = answers.text(":name") if ":name" in answers.given else gear.name
    unnamed = _is_unnamed(kit, gear, typed)
    before = derived.picked_options(table.rules, gear)
    gear.picks = picks if kit.groups else gear.picks
    gear.name = _numbered(table, gear, _usual_name(kit, gear)) if unnamed else typed
    if by_hand:
        gear.text, gear.stowed = answers.text(":text"), answers.ticked(":stowed")
        for key in derived.kit_numbers(table.rules, gear):
            tracks.put(gear.tweaks, key, answers.number(f":{key}:"))
    after = derived.picked_options(table.rules, gear)
    table.headline(Event.EDITED, f"{table.name(sheet)} · {capital(gear.name)}", sheet, gear)
    if after:
        names = derived.picked_names(table.rules, gear, after)
        table.say(Event.EDITED, "; ".join(names), sheet, gear)
    for option in before:
        if option not in after:
            _unset(table, gear, option.sets)
    for option in after:
        if option not in before:
            for track, value in option.sets.items():
                _raise_track(table, sheet, track, value)
    _stop_asking(table, gear)
    if not sheet.step:
        taken(table, sheet, [option for option in after if option not in before])
    for hears in once_chosen:
        hears(table, gear)


def taken(table: Table, sheet: Character, options: list[KitOption]) -> None:
    Situation(table, sheet).run([effect for option in options for effect in option.on_taking])


def _is_unnamed(kit: KitRules, gear: Kit, name: str) -> bool:
    return re.sub(r" \(\d+\)$", "", name) in ("", kit.name, _usual_name(kit, gear))


def _usual_name(kit: KitRules, gear: Kit) -> str:
    names = (
        option.name
        for key, group in kit.groups.items()
        for name, option in group.options.items()
        if group.names_it and name in gear.picks.get(key, ())
    )
    return next(names, kit.name)[:NAME_LIMIT]


def _numbered(table: Table, gear: Kit, name: str) -> str:
    """Tells two of a kind apart: "Custom handgun" and "Custom handgun (2)"."""
    taken = {
        other.name for other in table.of(Kit, gear.owner) if other.id != gear.id and other.picks
    }
    numbered = (f"{name[: NAME_LIMIT - 6]} ({n})" for n in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def _check(table: Table, gear: Kit, kit: KitRules) -> None:
    picked: dict[str, KitOption] = {}
    met = derived.kit_marks(table.rules, gear)
    for key, group in kit.groups.items():
        least, most = kit_needs.wanted(table, gear, key, group)
        options = {pick: group.copies[pick] for pick in gear.picks.get(key, ())}
        used = sum(option.counts_as for option in options.values())
        on_offer = sum(met.issuperset(option.only_with) for option in group.copies.values())
        if not min(least, on_offer) <= used <= most:
            wanted = least if least == most else f"{least} to {most}"
            table.forbid(
                "wrong-count", f"“{group.name}”: choose {wanted}. Your picks count as {used}."
            )
        picked |= options
    names = {key: o.name for group in kit.groups.values() for key, o in group.options.items()}
    for option in picked.values():
        if option.not_with in picked:
            table.forbid(
                "bad-combination",
                f"“{option.name}” cannot go with “{picked[option.not_with].name}”.",
            )
        lacking = [name for name in option.only_with if name not in met]
        if others := [f"“{names[n]}”" for n in lacking if n in names and n not in kit.every_tag]:
            table.forbid("bad-combination", f"“{option.name}” goes only with {listed(others)}.")
        elif missing := [f"“{tag}”" for tag in lacking]:
            table.forbid(
                "bad-combination", f"“{option.name}” only fits something tagged {listed(missing)}."
            )


def _is_short(table: Table, gear: Kit) -> bool:
    return any(
        len(gear.picks.get(key, ())) < kit_needs.wanted(table, gear, key, group)[0]
        for key, group in derived.kit_rules(table.rules, gear).groups.items()
    )


def _copy_number(copy: str) -> int:
    return int(copy.partition(COPY)[2] or 1)


class KitToFill(Payload):
    gear: KitId


class ChoosingOptions(Waiting[KitToFill]):
    key = "kit"
    lasting = True

    @property
    def gear(self) -> Kit:
        return self.table.get(Kit, self.data["gear"])

    def surplus(self) -> dict[str, int]:
        """The groups that hold more picks than they now may, and by how many."""
        gear, over = self.gear, {}
        for key, group in derived.kit_rules(self.table.rules, gear).groups.items():
            extra = len(gear.picks.get(key, ())) - kit_needs.wanted(self.table, gear, key, group)[1]
            if extra > 0 and not group.as_many_as:
                over[key] = extra
        return over

    def question(self) -> Question:
        gear, kit = self.gear, derived.kit_rules(self.table.rules, self.gear)
        fields = []
        for key, extra in self.surplus().items():
            options = [
                Option(name, option.name, kit_form.described(self.table, option))
                for name, option in kit.groups[key].copies.items()
                if name in gear.picks[key]
            ]
            label = kit.groups[key].name
            fields.append(questions.pick(f"drop:{key}", label, options, least=extra, most=extra))
        if fields:
            return Question(f"{kit.name}: choose what to remove", fields, button="Remove")
        asked = kit_form.question(self.table, gear)
        asked.title = f"{asked.title}: choose its options"
        return asked

    def answer(self, answers: Answers) -> None:
        table, gear = self.table, self.gear
        groups, surplus = derived.kit_rules(table.rules, gear).groups, self.surplus()
        if not surplus:
            choose(table, gear, self.posted)
            return
        had = derived.kit_marks(self.rules, gear)
        for key in surplus:
            # The later copies go first, so that the others keep their keys.
            for name in sorted(answers.picks(f"drop:{key}"), key=_copy_number, reverse=True):
                option = groups[key].copies[name]
                table.headline(
                    Event.LOST,
                    f"{self.sheet.name} · {capital(gear.name)} loses: {option.name}",
                    self.sheet,
                    gear,
                )
                _unpick(table, gear, key, name)
        drop_fallen(table, gear, had)
        if _is_short(table, gear):
            ask_for_options(table, gear)
