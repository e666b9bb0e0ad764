"""The form in which a kit's options are picked."""

from dataclasses import replace

from rules.engine.belongings import gigs, kit_needs
from rules.engine.core import derived, questions
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Field, Option, Question
from rules.engine.state.pieces import Holder, Kit
from rules.engine.state.table import Table
from rules.engine.state.values import NAME_LIMIT
from rules.schema.parts import COPY, KitGroup, KitOption, KitRules
from rules.typed import capital

BY_HAND = "Set its numbers by hand"
RETAGGED = ":tags"


def described(table: Table, option: KitOption) -> str:
    """An option shows what it pays. If it says nothing, it shows its weapons' harm and tags."""
    weapons = [table.rules.weapons[key] for key in option.weapons]
    summaries = [
        ", ".join([f"{weapon.harm} harm", *derived.tag_names(table.rules, weapon.tags)])
        for weapon in weapons
    ]
    text = option.text or "; ".join(summaries)
    return gigs.terms(option.pays, text)


def _group_field(table: Table, gear: Kit, key: str, group: KitGroup, by_hand: bool) -> Field:
    least, most = kit_needs.allowed(table, gear, key, group)
    offered = group.options if most == 1 and not group.as_many_as else group.copies
    if only := _at_the_start(table, gear).get(key):
        offered = {name: o for name, o in offered.items() if name.partition(COPY)[0] in only}
    options = [Option(name, o.name, described(table, o)) for name, o in offered.items()]
    picked = gear.picks.get(key, [])
    count = f"Choose {least}." if least == most else f"Choose {least} to {most}."
    if group.as_many_as:
        extra = gear.extra_picks.get(key, 0)
        more = f", {'plus' if extra > 0 else 'less'} {abs(extra)}" if extra else ""
        number = number_name(derived.kit_rules(table.rules, gear), group.as_many_as)
        count = f"Choose as many as its {number}{more}{', or fewer' if group.or_fewer else ''}."
    # Counts that the form cannot know are checked once the picks are in. So are those on a kit
    # edited by hand, which may stand outside the rules already.
    uneven = any(option.counts_as != 1 for option in group.options.values())
    if group.as_many_as or uneven or (by_hand and not least <= len(picked) <= most) or not most:
        wanted = kit_needs.allowed(table, _with_first_options(table, gear), key, group)[0]
        hint = f"{count} {group.text}"
        return questions.any_of(key, group.name, options, picked, hint=hint, wanted=wanted)
    hint = group.text if least == most == 1 else f"{count} {group.text}"
    always = [name for name, option in offered.items() if not option.only_with]
    if group.only_with or len(always) < min(least, len(offered)):
        hint = f"{count} {group.text}"
        return questions.pick(
            key, group.name, options, picked, least=0, most=most, hint=hint, wanted=least
        )
    return questions.pick(key, group.name, options, picked, least=least, most=most, hint=hint)


def _at_the_start(table: Table, gear: Kit) -> dict[str, list[str]]:
    """By group, the options to which a playbook limits its first such kit in creation."""
    profile = Profile(table, table.get(Holder, gear.owner))
    first = next(each for each in (*profile.kits, gear) if each.kit == gear.kit)
    is_limited = profile.sheet and profile.sheet.step and first.id == gear.id
    return profile.playbook.starting_options.get(gear.kit, {}) if is_limited else {}


def _with_steppers(asked: Field, group: KitGroup, most: int) -> Field:
    if len(asked.options) > len(group.options):
        asked.drawn_as = "steppers"
        for option in asked.options:
            option.repeats = option.key.partition(COPY)[0] if COPY in option.key else ""
            option.cost = group.copies[option.key].counts_as
        asked.budget, asked.unit = 0 if group.as_many_as else most, "chosen"
    return asked


def _with_first_options(table: Table, gear: Kit) -> Kit:
    groups = derived.kit_rules(table.rules, gear).groups
    firsts = {
        key: list(group.copies)[: max(0, group.pick[0] + gear.extra_picks.get(key, 0))]
        for key, group in groups.items()
    }
    return replace(gear, picks=firsts | gear.picks)


def question(table: Table, gear: Kit, *, by_hand: bool = False) -> Question:
    kit = derived.kit_rules(table.rules, gear)
    fields = [
        _with_steppers(_group_field(table, gear, key, group, by_hand), group, most)
        for key, group in kit.groups.items()
        if (most := kit_needs.allowed(table, gear, key, group)[1]) or by_hand or group.as_many_as
    ]
    if fields:
        kit_needs.mark(table.rules, gear, fields)
    if by_hand and (changes := tag_changes(gear)):
        kept = [option.key for option in changes]
        fields.append(questions.any_of(RETAGGED, "Changed in play", changes, kept))
    if kit.innate and not kit.named:
        return Question(kit.name, fields, kit.text)
    if by_hand or kit.acts_as or kit.named:
        limit = NAME_LIMIT
        fields.append(questions.text(":name", "What you call it", gear.name, most=limit))
    if by_hand and not kit.innate:
        fields += _hand_fields(table, gear)
    return Question(kit.name, fields, kit.text)


def tag_changes(gear: Kit) -> list[Option]:
    added = [Option(tag, capital(tag)) for tag in gear.added_tags]
    return added + [Option(tag, f"No longer {tag}") for tag in gear.dropped_tags]


def _hand_fields(table: Table, gear: Kit) -> list[Field]:
    fields = [
        questions.long_text(":text", "Notes", gear.text),
        questions.tick(":stowed", "Not in use now, so its bonuses do not count", gear.stowed),
    ]
    kit = derived.kit_rules(table.rules, gear)
    for key in derived.kit_numbers(table.rules, gear):
        label, tweak = f"Add to {number_name(kit, key)}", gear.tweaks.get(key, 0)
        fields.append(questions.number(f":{key}:", label, tweak, -20, 20, section=BY_HAND))
    return fields


def number_name(kit: KitRules, key: str) -> str:
    return kit.labels.get(key) or key.replace("-", " ")
