"""Changing a roll after the dice: a toggle, a boost, or someone's help."""

from itertools import chain

from rules.engine.core import tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.moves import modifiers, settling, throwing, totals
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Modifier, Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.features import Bonus

_NO_DIE_TO_DROP = (
    "Not every physical die of that roll was typed, so none can be dropped. "
    "Undo it, and type them all."
)


def _amend(table: Table, roll: Roll, what: str) -> None:
    roller = table.get(Character, roll.owner)
    if not settling.was_fatal(table, roll):
        table.check_in_play(roller)
    table.follow(roll)
    table.headline(
        Event.ROLL_CHANGED, f"{roller.name} · {roll.name}: {what}", roller, roll.scene["move"]
    )


def toggle(table: Table, roll: Roll, name: str, on: bool) -> None:
    for modifier in roll.modifiers:
        if modifier["toggle"] and modifier["name"] == name and modifier["on"] != on:
            modifier["on"] = on
            _amend(table, roll, f"{'with' if on else 'without'} {totals.label(modifier)}")
            _spend_or_refund(table, roll, modifier)
            settling.settle(table, roll)


def _spend_or_refund(table: Table, roll: Roll, modifier: Modifier) -> None:
    """A bonus that is used up is spent when it is switched on, and comes back when switched off."""
    situation = Situation.restored(table, roll.scene)
    bonus = _spent_bonus(situation, modifier["name"])
    holder = situation.profile.holder_of(bonus.per) if bonus and bonus.per else None
    each = situation.profile.amount(bonus.add) if bonus else 0
    if not (bonus and bonus.per and holder) or (bonus.only_adds and not each):
        return
    amount = modifier["value"] // each if each else 1
    held = tracks.standing(table, holder, bonus.per)
    if held == 1 == tracks.spec_of(table, holder, bonus.per).max:
        # If the result gave it anew, that one stays, and only what was there before it changes.
        for change in roll.effects:
            if (change["subject"], change["key"], change["after"]) == (
                holder.id,
                f"tracks.{bonus.per}",
                1,
            ):
                change["before"] = None if modifier["on"] else 1
                return
    if modifier["on"] and (held * amount <= 0 or abs(held) < abs(amount)):
        table.forbid(
            "bonus-spent", f"“{table.rules.name_of(bonus.per)}” has been spent on another roll."
        )
    tracks.mark(table, holder, bonus.per, -amount if modifier["on"] else amount)


def _spent_bonus(situation: Situation, name: str) -> Bonus | None:
    # An emptied track may have left the sheet, and its bonus with it.
    features = chain(situation.profile.features, situation.table.rules.tracks.values())
    bonuses = (bonus for feature in features for bonus in feature.bonuses)
    return next((bonus for bonus in bonuses if bonus.spent and bonus.name == name), None)


def buy(table: Table, roll: Roll, key: str) -> modifiers.Offer:
    """Put a boost on a roll. Settling the roll then pays for it."""
    situation, move = settling.as_rolled(table, roll)
    offers = modifiers.offers(situation.profile, situation.move, move)
    offer = next((each for each in offers if each.key == key), None)
    if offer is None:
        raise Refusal("spent", "That is spent, or no longer on the sheet.")
    if offer.family in roll.boosted:
        table.forbid(
            "one-to-a-roll", f"This roll has had its {offer.family.lower()} already: one to a roll."
        )
    if offer.stretch:
        mc = table.rules.words.mc
        table.forbid("mc-only", f"Only the {mc} can allow {offer.name} on {move.name}.")
    if offer.too_dear:
        # The pack's own words for it come first.
        situation.require(offer.needs)
        table.forbid("cannot-afford", offer.too_dear)
    if key not in roll.offers:
        situation.require(offer.needs)
        table.forbid(
            "too-late", f"You could not use {offer.name} when the dice fell, so it is too late."
        )
    roll.boosted.append(offer.family)
    name = offer.name.lower() if offer.needs else offer.name
    roll.modifiers.append(offer.modifier(name))
    return offer


def boost(table: Table, roll: Roll, key: str) -> None:
    takes_an_edge = _takes_an_edge(table, roll)
    offer = buy(table, roll, key)
    if offer.gives_an_edge and not takes_an_edge:
        raise Refusal("bad-dice", _NO_DIE_TO_DROP)
    _amend(table, roll, offer.label)
    settling.settle(table, roll, bought=[offer])


def _takes_an_edge(table: Table, roll: Roll) -> bool:
    _, move = settling.as_rolled(table, roll)
    return throwing.can_take_an_edge(roll, totals.dice_of(table.rules, move))


def _helped(situation: Situation) -> Roll:
    helped = situation.table.find(Roll, situation.on_roll)
    if helped is None:
        raise Refusal("too-late", "That roll is too far back to change. Settle it by hand.")
    return helped


def _affect(situation: Situation, value: int, *, shift: bool, once: bool = False) -> None:
    table, helped = situation.table, _helped(situation)
    given = helped.shifts if shift else helped.modifiers
    name = situation.actor.name
    opposites = [each for each in given if (each["name"], each["value"]) == (name, -value)]
    if opposites:
        given.remove(opposites[0])
    else:
        given.append(modifiers.fixed(name, value))
        if once:
            given[-1]["once"] = True
    old_tier = helped.tier
    settling.settle(table, helped)
    if shift and helped.tier == old_tier:
        table.say(
            Event.ROLL_CHANGED, f"It can go no further, and stays at {old_tier}.", situation.actor
        )


@apply.register
def _assist(effect: effects.Assist, situation: Situation, subject: Holder) -> None:
    value, once = situation.amount(effect.assist), effect.once_for == "everyone"
    _affect(situation, value, shift=False, once=once)


@apply.register
def _lend(effect: effects.Lend, situation: Situation, subject: Holder) -> None:
    table, helped = situation.table, _helped(situation)
    if not _takes_an_edge(table, helped):
        table.say(Event.ROLL_CHANGED, _NO_DIE_TO_DROP, situation.actor)
        return
    lent = modifiers.fixed(situation.actor.name, 0)
    lent["edge"] = totals.EDGES[effect.lend]
    helped.modifiers.append(lent)
    table.say(Event.ROLL_CHANGED, f"{situation.actor.name} gives {effect.lend}.", situation.actor)
    settling.settle(table, helped)


@apply.register
def _shift(effect: effects.Shift, situation: Situation, subject: Holder) -> None:
    _affect(situation, effect.shift, shift=True)
