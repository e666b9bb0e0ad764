"""What holds of every fight in Apocalypse World. The numbers come from its harm tables."""

import re
from collections import Counter

from rules.engine.combat import attacks, battles, harm, weapons
from rules.engine.core import prompts, tracks
from rules.engine.state.pieces import Character, Holder, Kit, Prompt, Threat, Walkingsuit

# The harm from which each stops acting.
OUT_FROM = {"npc": 4, "gang": 5, "vehicle": 4}
BUILDING_STATES = {
    0: "unharmed",
    1: "cosmetic",
    4: "severe cosmetic",
    7: "structural",
    9: "destroyed",
}
STATES = {
    "npc": ["unharmed", "superficial", "wounded", "dying", "likely dead", "dead"],
    "gang": ["unharmed", "a few hurt", "many hurt", "most hurt", "many dead", "few survive"],
}


def _harm(holder):
    return tracks.value(holder, "harm" if isinstance(holder, Character) else "damage")


def _is_out(table, holder):
    if isinstance(holder, Character):
        return holder.retired or "dead" in holder.flags
    if _harm(holder) >= OUT_FROM.get(tracks.body_of(table, holder), 100):
        return True
    if isinstance(holder, Threat):
        return holder.archived
    return _is_out(table, table.get(Holder, holder.owner))


def _is_dead(table, holder):
    if isinstance(holder, Walkingsuit | Kit) and _is_dead(table, table.get(Holder, holder.owner)):
        return True
    if isinstance(holder, Character):
        return _is_out(table, holder)
    return tracks.body_of(table, holder) in STATES and _harm(holder) >= 5


def _waiting(table, asks):
    return table.where(Prompt, lambda prompt: prompt.asks == asks)


def nothing_that_is_out_fires(table):
    if not table.rules.harm:
        return
    sources = weapons.every_source(table)
    for prompt in _waiting(table, "fire"):
        sources += getattr(prompts.opened(table, prompt)[0], "guns", [])
    for source in sources:
        for holder in filter(None, [source.dealer, table.find(Holder, source.origin)]):
            assert not _is_out(table, holder), f"{source.name} is on offer"


def the_dead_are_not_offered_as_targets(table):
    if not table.rules.harm:
        return
    offered = [option.key for option in attacks.targets(table)]
    offered += [sheet.id for sheet, _ in battles.fighters(table)]
    for prompt in _waiting(table, "fire"):
        for field in prompts.opened(table.trial(), prompt)[1].fields:
            offered += [option.key for option in field.options if field.name == "hit"]
    for key in offered:
        assert not _is_dead(table, table.get(Holder, key)), f"{key} is on offer"


def every_debility_on_offer_would_help(table):
    for prompt in _waiting(table, "debility"):
        sheet = table.get(Character, prompt.owner)
        if "dead" in sheet.flags:
            assert prompt.data["fatal"], "a debility that would leave them dead"
        else:
            assert _harm(sheet) > 3, "a debility for harm that is at 9:00 or less"


ALWAYS = [
    nothing_that_is_out_fires,
    the_dead_are_not_offered_as_targets,
    every_debility_on_offer_would_help,
]


def _harmable(table):
    return [*table.all(Character), *table.all(Walkingsuit), *table.all(Kit), *table.all(Threat)]


def _state(table, holder):
    """How a line of the preview must begin its ending."""
    form, marked = tracks.body_of(table, holder), _harm(holder)
    if form == "building":
        return BUILDING_STATES[max(least for least in BUILDING_STATES if least <= marked)]
    if form in STATES:
        return STATES[form][min(marked, 5)]
    return (
        "past 12:00"
        if "dead" in holder.flags
        else ["0:00", "3:00", "6:00", "9:00", "10:00", "11:00", "12:00"][marked]
    )


def the_preview_is_what_happened(preview, before, after):
    """Everything that was harmed has a line, and the line ends as the thing did."""
    endings = [re.match(r"(?:Inside, )?(.*): [^:;]*; ([^;]*)", line) for line in preview]
    for holder in _harmable(after):
        if _harm(holder) != _harm(before.get(Holder, holder.id)):
            name, state = harm.described(after, holder), _state(after, holder)
            said = [ending[2] for ending in endings if ending and ending[1] == name]
            assert any(each.split(",")[0] == state for each in said), (name, state, preview)


def one_roll_and_one_offer_to_a_blow(before, after):
    earlier = {prompt.id for prompt in before.all(Prompt)}
    raised = [prompt for prompt in after.all(Prompt) if prompt.id not in earlier]
    rolls = [p for p in raised if p.asks == "roll" and p.scene["move"] == "suffer-harm"]
    offers = [p for p in raised if p.asks == "debility"]
    assert max(Counter((p.asks, p.owner) for p in rolls + offers).values(), default=0) <= 1
    for roll in rolls:
        was, now = (_harm(table.get(Character, roll.owner)) for table in (before, after))
        assert roll.scene["numbers"]["taken"] == now - was
