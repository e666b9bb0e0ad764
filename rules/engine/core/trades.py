"""What changes hands is conserved, and nothing is paid for what would be lost."""

from rules.engine.core import tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Holder
from rules.engine.state.table import Table
from rules.schema import effects


def waste(situation: Situation, to_run: list[effects.Effect]) -> str:
    """Where effects take from one counter to add to another: why not all that is bought fits."""
    table, due = situation.table, [effect for effect in to_run if situation.meets(effect.when)]
    prices = [effect.erase for effect in due if isinstance(effect, effects.Erase)]
    if not any(_is_counter(table, track) for track in prices):
        return ""
    for bought in [e for e in due if isinstance(e, effects.Mark) and e.mark not in prices]:
        subject = situation.subject_of(bought)
        if subject and (
            reason := _no_room(table, subject, bought.mark, situation.amount(bought.by))
        ):
            return reason
    return ""


def shortfall(situation: Situation, cost: list[effects.Effect]) -> str:
    """Why a cost cannot be paid: it takes more than there is, or marks boxes that are full."""
    table, rules = situation.table, situation.table.rules
    for effect in cost:
        if isinstance(effect, effects.Mark) and (reason := _all_marked(situation, effect)):
            return reason
        if isinstance(effect, effects.Relate) and not effect.exactly:
            key, price = effect.relate, -situation.amount(effect.by)
            least = rules.every_relation[key].min
        elif isinstance(effect, effects.Erase) and _is_counter(table, effect.erase):
            key, price = effect.erase, 1 if effect.by == "all" else situation.amount(effect.by)
            least = rules.tracks[key].min
        else:
            continue
        payer = situation.subject_of(effect)
        if payer is None or not situation.meets(effect.when):
            continue
        other = situation.other_than(effect.who)
        held = Profile(table, payer, other).value(key)
        if price > 0 and held - price < least:
            return f"That costs {price} {rules.name_of(key)}, and {table.name(payer)} has {held}."
    return ""


def _all_marked(situation: Situation, effect: effects.Mark) -> str:
    table, payer = situation.table, situation.subject_of(effect)
    spec = table.rules.tracks.get(effect.mark)
    if not (payer and spec and spec.shape == "boxes" and situation.meets(effect.when)):
        return ""
    profile = Profile(table, payer)
    if profile.value(effect.mark) < profile.track(effect.mark).max:
        return ""
    return f"That marks {spec.name}, and {table.name(payer)} has none left to mark."


def _is_counter(table: Table, track: str) -> bool:
    return track in table.rules.tracks and table.rules.tracks[track].shape == "counter"


def _no_room(table: Table, subject: Holder, track: str, amount: int) -> str:
    holder = Profile(table, subject).holder_of(track)
    if holder is None or not _is_counter(table, track):
        return ""
    most = tracks.most(table, holder, table.rules.tracks[track])
    room = most - tracks.standing(table, holder, track)
    if room >= amount:
        return ""
    who, name = table.name(subject), table.rules.name_of(track).lower()
    if room <= 0:
        return f"{who} has no room for more {name}."
    return f"{who} has room for only {room} of those {amount} {name}, and the rest would be lost."


@apply.register
def _give(effect: effects.Give, situation: Situation, subject: Holder) -> None:
    table, track, amount = situation.table, effect.give, max(0, situation.amount(effect.by))
    receiver = situation.actor if effect.who == "target" else situation.versus
    purse = Profile(table, subject).holder_of(track)
    held = max(0, tracks.standing(table, purse, track)) if purse else 0
    if effect.by == "all":
        amount = held
    elif held < amount:
        name = table.rules.name_of(track).lower()
        table.forbid(
            "cannot-afford", f"{table.name(subject)} has {held} {name}, and cannot give {amount}."
        )
    # Even by the MC's leave, nobody receives more than was given.
    amount = min(amount, held)
    if receiver and (reason := _no_room(table, receiver, track, amount)):
        table.forbid("no-room", reason)
    situation.run([effects.Erase.model_construct(erase=track, by=amount, who=effect.who)])
    if receiver:
        Situation(table, receiver).run([effects.Mark.model_construct(mark=track, by=amount)])
