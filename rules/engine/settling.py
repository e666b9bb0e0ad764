"""Settling a roll: applying its tier, and applying it anew when help or a boost changes it."""

from rules.engine import modifiers, prompts, tiers
from rules.engine.changes import path_of, take_back_all
from rules.engine.custom import find_move
from rules.engine.pieces import Change, Holder, Prompt, Roll, Sheet, kind_of
from rules.engine.refusal import Refusal
from rules.engine.scene import Scene, apply
from rules.engine.table import Table
from rules.schema import effects
from rules.schema.moves import Move
from rules.typed import capital, signed

# A bare stat is rolled as the move `stat:cool`.
BARE = "stat:"
# Where a scene keeps the roll that it was made on.
HELPED = ":roll"


def rolled_move(table: Table, key: str) -> Move | None:
    stat = key.removeprefix(BARE)
    numbers = table.rules.stats.keys() | (table.rules.suit.numbers if table.rules.suit else ())
    if key.startswith(BARE) and stat in numbers:
        name = capital(table.rules.name_of(stat))
        return Move.model_construct(name=name, roll=stat, results=table.rules.results)
    return find_move(table, key)


def _rolled(table: Table, roll: Roll) -> tuple[Scene, Move]:
    move = rolled_move(table, roll.scene["move"])
    if move is None or not move.results:
        raise Refusal("The rules no longer have the move that was rolled.")
    return Scene.restored(table, roll.scene, roll.id), move


def settle(table: Table, roll: Roll) -> None:
    scene, move = _rolled(table, roll)
    old_total, old_tier = roll.total, roll.tier
    roll.total = sum(roll.dice) + sum(m["value"] for m in roll.modifiers if m["on"])
    ladder = _ladder(scene, move)
    tier = tiers.reached(ladder, roll)
    if old_tier and old_total != roll.total:
        table.say(f"{scene.actor.name}'s roll: {old_total} → {roll.total}")
    if tier.label == old_tier:
        return
    roll.tier, roll.grade, roll.text = tier.label, tier.grade, scene.worded(tier.result.text)
    if old_tier:
        table.say(f"{scene.actor.name}'s roll now counts as {tier.label}: {roll.text}")
        if _does_the_same(ladder, old_tier, tier):
            return
        if not _take_off(table, roll):
            _ask_the_mc(scene, roll, old_tier)
            return
    with table.recording() as changes:
        scene.run(tier.result.effects)
    prompts.remember(table, roll.id, changes)


def _ladder(scene: Scene, move: Move) -> list[tiers.Tier]:
    return tiers.tiers(scene, move, scene.move in scene.table.get(Sheet, scene.actor.id).advanced)


def _does_the_same(ladder: list[tiers.Tier], old_tier: str, new: tiers.Tier) -> bool:
    """Then nothing need come off, and choices already made can stand."""
    return any(t.label == old_tier and t.result.effects == new.result.effects for t in ladder)


def _take_off(table: Table, roll: Roll) -> bool:
    # Dice always stay, so a result that led to another roll does too.
    led_to_roll = any(
        kind_of(change["subject"]) == Roll.kind and not change["key"] for change in roll.effects
    )
    if led_to_roll or not take_back_all(table, roll.effects):
        return False
    if any(change["key"] for change in roll.effects):
        table.say("What the earlier result did comes off.")
    roll.effects, roll.chosen = [], []
    return True


def _ask_the_mc(scene: Scene, roll: Roll, old_tier: str) -> None:
    table = scene.table
    with table.recording() as changes:
        # The old tier's choices no longer stand, even though its values do.
        for prompt in table.where(Prompt, lambda prompt: prompt.roll == roll.id):
            table.remove(prompt)
    prompts.remember(table, roll.id, changes)
    text = f"{scene.actor.name} · {roll.name} went from {old_tier} to {roll.tier}"
    body = f"Play had moved on, so set things right by hand. The new result: {roll.text}"
    prompts.Notice.leave(table, scene.actor, for_mc=True, text=text, body=body)
    table.say(f"Play has moved on, so the {table.rules.words.mc} settles the difference.")


def _amend(table: Table, roll: Roll, what: str) -> None:
    table.headline(f"{table.get(Sheet, roll.owner).name} · {roll.name}: {what}")
    table.follows = roll.entry


def toggle(table: Table, roll: Roll, name: str, on: bool) -> None:
    for modifier in roll.modifiers:
        if modifier["toggle"] and modifier["name"] == name and modifier["on"] != on:
            modifier["on"] = on
            _amend(table, roll, f"{'with' if on else 'without'} {signed(modifier['value'])} {name}")
            settle(table, roll)


def open_offers(table: Table, roll: Roll) -> list[modifiers.Offer]:
    move = rolled_move(table, roll.scene["move"])
    profile = Scene.restored(table, roll.scene).profile
    offers = modifiers.offers(profile, roll.scene["move"], move) if move else []
    return [o for o in offers if o.key in roll.offers and o.family not in roll.boosted]


def buy(table: Table, roll: Roll, key: str) -> modifiers.Offer:
    scene, move = _rolled(table, roll)
    offers = modifiers.offers(scene.profile, scene.move, move)
    offer = next((each for each in offers if each.key == key), None)
    if offer is None:
        raise Refusal("That is spent, or no longer on the sheet.")
    if offer.family in roll.boosted:
        table.forbid(f"This roll has had its {offer.family.lower()} already: one to a roll.")
    if offer.stretch:
        mc = table.rules.words.mc
        table.forbid(f"Only the {mc} can allow {offer.name} on {move.name}.")
    if key not in roll.offers:
        scene.require(offer.needs)
        table.forbid(f"You could not use {offer.name} when the dice fell, so it is too late.")
    roll.boosted.append(offer.family)
    name = offer.name.lower() if offer.needs else offer.name
    roll.modifiers.append(modifiers.fixed(name, offer.add))
    offer.pay(scene)
    return offer


def boost(table: Table, roll: Roll, key: str) -> None:
    """Buy a boost after the dice. Its cost stays paid, whatever the tier does."""
    scene, move = _rolled(table, roll)
    trial = table.trial()
    trial.overruled = table.overruled
    tried = trial.get(Roll, roll.id)
    offer = buy(trial, tried, key)
    _amend(table, roll, f"{signed(offer.add)} {offer.name}")
    tried.total += offer.add
    ladder = _ladder(scene, move)
    if not _does_the_same(ladder, roll.tier, tiers.reached(ladder, tried)):
        # Off before paying, since the cost may mark the very clock that the old tier marked.
        _take_off(table, roll)
    with table.recording() as paid:
        buy(table, roll, key)
    _rebase(roll, paid)
    settle(table, roll)


def _rebase(roll: Roll, paid: list[Change]) -> None:
    """Rewrite a roll's effects as if the cost had been paid first, so they can still come off."""
    for cost in paid:
        if cost["key"].startswith("tracks."):
            step = (cost["after"] or 0) - (cost["before"] or 0)
            for effect in roll.effects:
                if path_of(effect) == path_of(cost):
                    effect["before"] = ((effect["before"] or 0) + step) or None
                    effect["after"] = ((effect["after"] or 0) + step) or None


def can_be_changed(table: Table, roll: Roll) -> bool:
    move = rolled_move(table, roll.scene["move"])
    return bool(move and roll.dice and not move.plain)


def open_to(table: Table, roll: Roll, helper: str) -> bool:
    """May this character still help with, or get in the way of, a roll?"""
    tried = table.where(Roll, lambda other: other.assisting == roll.id and other.owner == helper)
    return can_be_changed(table, roll) and not tried and roll.owner != helper


def _affect(scene: Scene, value: int, *, shift: bool) -> None:
    table = scene.table
    helped = table.find(Roll, scene.values.get(HELPED, ""))
    if helped is None:
        raise Refusal("That roll is too far back to change. Settle it by hand.")
    changes = helped.shifts if shift else helped.modifiers
    changes.append(modifiers.fixed(scene.actor.name, value))
    old_tier = helped.tier
    settle(table, helped)
    if shift and helped.tier == old_tier:
        table.say(f"It can go no further, and stays at {old_tier}.")


@apply.register
def _assist(effect: effects.Assist, scene: Scene, subject: Holder) -> None:
    _affect(scene, effect.assist, shift=False)


@apply.register
def _shift(effect: effects.Shift, scene: Scene, subject: Holder) -> None:
    _affect(scene, effect.shift, shift=True)
