"""Settling a roll: applying its tier, and applying it anew when its total changes.

A roll keeps what its boosts cost and what its tier did. When the tier changes all of that comes
off, the costs are paid again and the new tier goes on. So boosts and help can come in any order.
"""

from collections.abc import Sequence

from rules.engine.core import change_lines, prompts
from rules.engine.core.custom_moves import find_move
from rules.engine.core.effects import Situation
from rules.engine.moves import modifiers, moving_on, roll_events, throwing, tiers, totals
from rules.engine.state.changes import path_of, real, take_back_all
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, Roll, Walkingsuit, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.effects import Assist, Effect
from rules.schema.moves import Move, Result
from rules.typed import capital

# A bare stat is rolled as the move `stat:cool`.
BARE = "stat:"
_CARRIERS = (Character.kind, Walkingsuit.kind)


def rolled_move(table: Table, key: str) -> Move | None:
    stat = key.removeprefix(BARE)
    numbers = table.rules.stats.keys() | (table.rules.suit.numbers if table.rules.suit else ())
    if key.startswith(BARE) and stat in numbers:
        name = capital(table.rules.name_of(stat))
        return Move.model_construct(name=name, roll=stat, results=table.rules.results)
    return find_move(table, key)


def as_rolled(table: Table, roll: Roll) -> tuple[Situation, Move]:
    move = rolled_move(table, roll.scene["move"])
    if move is None or not move.results:
        raise Refusal("dropped-from-rules", "The rules no longer have the move that was rolled.")
    return Situation.restored(table, roll.scene, roll.id), move


def settle(table: Table, roll: Roll, bought: Sequence[modifiers.Offer] = ()) -> None:
    """Bring a roll level with its dice and modifiers. `bought` are boosts not yet paid for."""
    situation, move = as_rolled(table, roll)
    ladder = tiers.tiers(
        situation, move, situation.move in table.get(Character, situation.actor.id).advanced
    )
    old_label, old_grade = roll.tier, roll.grade
    old = next((tier.result.effects for tier in ladder if tier.label == old_label), None)
    throwing.throw_extra(table, roll, totals.dice_of(table.rules, move))
    new = _add_up(situation, move, roll, ladder).result.effects
    # Where two tiers do the same, nothing need come off, and choices already made can stand.
    differs = (roll.tier, roll.grade) != (old_label, old_grade) and (
        new != old or roll_events.of_grade(situation, move, roll.grade) != roll.triggered
    )
    with table.recording() as came_off:
        moved_on = bool(old_label) and differs and not _take_off(situation, move, roll)
    left_to_mc = False
    with table.recording() as changes:
        for offer in bought:
            offer.pay(situation)
            roll.paid.append(offer.key)
        if moved_on:
            left_to_mc = not _apply_difference(situation, move, roll, old, new)
        elif differs:
            roll.triggered = roll_events.of_grade(situation, move, roll.grade)
            situation.run([*new, *roll_events.effects_of(table.rules, roll.triggered)])
    prompts.remember(table, roll.id, changes)
    _unsay_what_came_back(table, came_off, changes)
    if left_to_mc:
        roll.by_hand = True
        title = f"{situation.actor.name} · {roll.name} went from {old_label} to {roll.tier}"
        moving_on.tell_the_mc(situation, situation.actor, title, f"The new result: {roll.text}")


def _apply_difference(
    situation: Situation, move: Move, roll: Roll, old: list[Effect] | None, new: list[Effect]
) -> bool:
    """A trigger that both grades set off stays as it ran, whether or not it would run now."""
    rules, before = situation.table.rules, roll.triggered
    kept = roll_events.still_due(rules, before, roll.grade)
    added = [key for key in roll_events.of_grade(situation, move, roll.grade) if key not in kept]
    roll.triggered = kept + added
    gone = roll_events.effects_of(rules, [key for key in before if key not in kept])
    old = [*old, *gone] if old is not None and roll_events.are_known(rules, before) else None
    new = [*new, *roll_events.effects_of(rules, added)]
    return moving_on.apply_difference(situation, roll, old, new)


def _add_up(situation: Situation, move: Move, roll: Roll, ladder: list[tiers.Tier]) -> tiers.Tier:
    table, whose = situation.table, f"{situation.actor.name}'s roll"
    old_total, old_label = roll.total, roll.tier
    roll.total = totals.add_up(table.rules, move, roll)
    tier = tiers.reached(ladder, roll)
    if old_label and old_total != roll.total:
        table.say(
            Event.ROLL_CHANGED,
            _total_change(situation.actor, old_total, roll.total),
            *situation.subjects,
        )
    roll.grade = tier.grade
    if tier.label != old_label:
        roll.tier, roll.text = tier.label, _worded_as_rolled(situation, roll, tier.result)
        if old_label:
            table.say(
                Event.ROLL_CHANGED,
                f"{whose} now counts as {tier.label}: {roll.text}",
                *situation.subjects,
            )
    return tier


def _worded_as_rolled(situation: Situation, roll: Roll, result: Result) -> str:
    """A result quotes numbers as they were before any result of this roll changed them."""
    if roll.effects and "{" in result.text:
        trial = situation.table.trial()
        if take_back_all(trial, roll.effects):
            situation = Situation.restored(trial, roll.scene)
    return situation.foreseeing(result.effects).worded(result.text)


def _total_change(roller: Holder, before: int, after: int) -> str:
    return f"{roller.name}'s roll: " + f"{before} → {after}".replace("-", "−")


@change_lines.of_results.register
def _in_words(table: Table, change: Change) -> str:
    roll = table.find(Roll, change["subject"]) if change["key"] == "total" else None
    if roll is None:
        return ""
    return _total_change(table.get(Character, roll.owner), change["before"], change["after"])


def _take_off(situation: Situation, move: Move, roll: Roll) -> bool:
    """Put things back as they stood before the tier was applied, if nothing has moved since."""
    table = situation.table
    # Dice always stay, so a result that led to another roll does too.
    led_to_roll = any(kind_of(c["subject"]) == Roll.kind and not c["key"] for c in roll.effects)
    if not _hand_over(table, roll) or led_to_roll or roll.by_hand:
        return False
    if not _can_pay_again(situation, move, roll):
        return False
    with table.recording() as came_off, table.unsaid():
        if not take_back_all(table, roll.effects):
            return False
        with table.recording() as costs:
            offers = {offer.key: offer for offer in _offers(situation, move)}
            for key in roll.paid:
                offers[key].pay(situation)
    if roll.chosen:
        table.say(Event.ROLL_CHANGED, f"Taken back: {'; '.join(roll.chosen)}", *situation.subjects)
    for line in change_lines.result_lines(table, came_off):
        table.say(
            Event.ROLL_CHANGED, f"Taken back: {line['text']}", *line["about"], to=line["audience"]
        )
    roll.effects, roll.chosen = costs, []
    return True


def _unsay_what_came_back(table: Table, came_off: list[Change], put_on: list[Change]) -> None:
    """What both tiers give has not changed, so the log names neither its going nor its coming."""
    gone = {path_of(change): change for change in came_off}
    for change in put_on:
        was = gone.get(path_of(change))
        if was and (was["before"], was["after"]) == (change["after"], change["before"]):
            said = [
                f"Taken back: {each['text']}" for each in change_lines.result_lines(table, [was])
            ]
            said += [each["text"] for each in change_lines.result_lines(table, [change])]
            table.lines[:] = [line for line in table.lines if line["text"] not in said]


def _hand_over(table: Table, roll: Roll) -> bool:
    """What a later roll earned as well, and found there already, becomes that roll's to lose.

    Returns False if it is a character's mark: the later roll's own was lost to a full track.
    """
    mine = {path_of(c): c for c in real(roll.effects)}
    for later in table.where(Roll, lambda other: other.entry > roll.entry):
        for place, relied in enumerate(later.effects):
            change = mine.get(path_of(relied)) if relied["before"] == relied["after"] else None
            if change is None or change["after"] != relied["after"]:
                continue
            if change["key"].startswith("tracks.") and kind_of(change["subject"]) in _CARRIERS:
                return False
            later.effects[place] = mine.pop(path_of(change))
            roll.effects.remove(change)
    return True


def _offers(situation: Situation, move: Move) -> list[modifiers.Offer]:
    return modifiers.offers(situation.profile, situation.move, move)


def _can_pay_again(situation: Situation, move: Move, roll: Roll) -> bool:
    """A boost may have left the sheet since, or come back only with the item that it spent."""
    if not roll.paid:
        return True
    trial = situation.table.trial()
    take_back_all(trial, roll.effects)
    offered = {offer.key for offer in _offers(Situation.restored(trial, roll.scene), move)}
    return offered.issuperset(roll.paid)


def open_offers(table: Table, roll: Roll) -> list[modifiers.Offer]:
    move = rolled_move(table, roll.scene["move"])
    profile = Situation.restored(table, roll.scene).profile
    offers = modifiers.offers(profile, roll.scene["move"], move) if move else []
    unused = [o for o in offers if o.key in roll.offers and o.family not in roll.boosted]
    takes_edge = move and throwing.can_take_an_edge(roll, totals.dice_of(table.rules, move))
    return [o for o in unused if not o.too_dear and (takes_edge or not o.gives_an_edge)]


def was_fatal(table: Table, roll: Roll) -> bool:
    """Did its own result kill whoever rolled? They may then still change it, and so live."""
    dead = table.rules.harm and table.rules.harm.dead
    death = roll.owner, f"flags.{dead}"
    kills = any((c["subject"], c["key"]) == death and c["after"] for c in roll.effects)
    return kills and not table.get(Character, roll.owner).retired


def can_be_changed(table: Table, roll: Roll) -> bool:
    move = rolled_move(table, roll.scene["move"])
    return bool(move and roll.dice and not move.plain)


def has_given(roll: Roll, helper: Holder, move: Move) -> bool:
    """A move with no dice leaves no roll of its own to show that it has been made."""
    is_once = any(isinstance(effect, Assist) and effect.once_for for effect in move.effects)
    return is_once and any(modifier["name"] == helper.name for modifier in roll.modifiers)


def open_to(table: Table, roll: Roll, helper: str) -> bool:
    """May this character still help with, or get in the way of, a roll?"""
    tried = table.where(Roll, lambda other: other.assisting == roll.id and other.owner == helper)
    in_play = not table.is_out(table.get(Character, roll.owner))
    return can_be_changed(table, roll) and in_play and not tried and roll.owner != helper
