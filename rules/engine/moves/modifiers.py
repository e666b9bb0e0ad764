"""What a roll adds: its stat, the bonuses that count by themselves, toggles and boosts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from rules.engine.core import trades
from rules.engine.core.amounts import phrases, throws
from rules.engine.core.effects import Situation
from rules.engine.core.hooks import Hook
from rules.engine.core.profile import Profile
from rules.engine.moves import totals
from rules.engine.state.pieces import Character, Modifier
from rules.schema import effects
from rules.schema.dice import Twist
from rules.schema.features import Bonus, Boost, Swap
from rules.schema.moves import Move
from rules.schema.ruleset import Ruleset


def fixed(name: str, value: int) -> Modifier:
    return Modifier(name=name, value=value, on=True, toggle=False)


def concerns(wanted: list[str], key: str, move: Move) -> bool:
    """Does a list of moves and move tags name this move?"""
    return key in wanted or any(tag in wanted for tag in move.tags)


def stat_for(profile: Profile, key: str, move: Move, versus: Character | None = None) -> str | int:
    """What a move rolls, after any move that swaps in a better stat."""
    usual = (versus and move.versus and move.versus.roll) or move.roll or 0
    swaps = [swap for swap in _swaps(profile, key, move, versus) if not swap.toggle]
    candidates: list[str | int] = [swap.roll for swap in swaps]
    if all(swap.optional for swap in swaps):
        candidates.insert(0, usual)
    return max(candidates, key=lambda stat: value_of(profile, stat))


def _swaps(profile: Profile, key: str, move: Move, versus: Character | None) -> list[Swap]:
    return [
        swap
        for feature in profile.features
        for swap in feature.swaps
        if concerns(swap.to, key, move)
        and swap.against in (None, "character" if versus else "npc")
        and profile.meets(swap.when)
    ]


def switched_swap(
    profile: Profile, key: str, move: Move, versus: Character | None, usual: int
) -> list[Modifier]:
    """The best swap that the table can switch, if any: a toggle that makes up the difference."""
    swaps = [swap for swap in _swaps(profile, key, move, versus) if swap.toggle]
    if not swaps:
        return []
    best = max(swaps, key=lambda swap: value_of(profile, swap.roll))
    name, gain = name_of(profile.rules, best.roll), value_of(profile, best.roll) - usual
    on = best.toggle == "preset"
    return [Modifier(name=f"for {name} instead", value=gain, on=on, toggle=True)]


def rolled_as(rules: Ruleset, stat: int | str) -> int | str:
    """What rolling a stat adds: itself, or a number such as its modifier."""
    spec = rules.stats.get(stat) if isinstance(stat, str) else None
    return spec.rolls if spec and spec.rolls else stat


def name_of(rules: Ruleset, stat: str) -> str:
    """What a sum calls the number that rolling a stat adds."""
    added = str(rolled_as(rules, stat))
    name = rules.name_of(added)
    if added in rules.every_relation:
        return name
    return phrases.lowered(name) if added in rules.numbers else name.lower()


def value_of(profile: Profile, stat: str | int) -> int:
    return profile.amount(rolled_as(profile.rules, stat))


def bonuses(
    profile: Profile, key: str, move: Move, target: Character | None
) -> list[tuple[Bonus, Modifier]]:
    """Each bonus that applies or could be toggled. Of two with one name, the larger counts."""
    found: dict[str, tuple[Bonus, Modifier]] = {}
    standing = [each for each in _standing_bonuses(profile, target) if _reaches(each[0], key, move)]
    lent = _lent_bonuses(profile) if concerns(profile.rules.lent_to, key, move) else ()
    for bonus, value in (*standing, *lent):
        best = abs(found[bonus.name][1]["value"]) if bonus.name in found else 0
        counts = abs(value) > best or not (bonus.only_adds or bonus.name in found)
        if counts and (not bonus.to or concerns(bonus.to, key, move)):
            on, toggle = bonus.toggle != "offered", bool(bonus.toggle)
            modifier = Modifier(name=bonus.name, value=value, on=on, toggle=toggle)
            found[bonus.name] = bonus, totals.twisted(modifier, bonus)
    return list(found.values())


def _reaches(rule: Bonus | Boost, key: str, move: Move) -> bool:
    """A plain move takes only what names it by its key."""
    return not move.plain or key in rule.to


def _standing_bonuses(profile: Profile, target: Character | None) -> Iterator[tuple[Bonus, int]]:
    """The roller's own, and those that the target has for rolls aimed at them."""
    sides = [(profile, False)]
    if target:
        sides.append((profile.of(target).toward(profile.holder), True))
    for side, theirs in sides:
        for feature in side.features:
            for bonus in feature.bonuses:
                if bonus.theirs == theirs and not bonus.lent and is_in_force(side, bonus):
                    yield bonus, worth(side, bonus)


def _lent_bonuses(profile: Profile) -> Iterator[tuple[Bonus, int]]:
    """Those of the other characters who are with the roller."""
    table, roller = profile.table, profile.sheet
    for sheet in table.living() if roller and not roller.elsewhere else ():
        if sheet.id == profile.holder.id or sheet.elsewhere or sheet.id in table.game.absent:
            continue
        theirs = profile.of(sheet)
        lent = (bonus for feature in theirs.features for bonus in feature.bonuses if bonus.lent)
        yield from ((bonus, worth(theirs, bonus)) for bonus in lent if is_in_force(theirs, bonus))


def worth(profile: Profile, bonus: Bonus) -> int:
    return profile.amount(bonus.add) * (profile.number(bonus.per) if bonus.per else 1)


def is_in_force(profile: Profile, bonus: Bonus) -> bool:
    has_some = bonus.only_adds or not bonus.per or profile.number(bonus.per) > 0
    return has_some and profile.meets(bonus.when)


@dataclass
class Offer:
    """A modifier for sale: a boost from the rules, or whatever else can be spent."""

    key: str
    name: str
    add: int
    pay: Callable[[Situation], None]
    needs: list[str]
    # Only one offer of a family goes on a roll.
    family: str
    # The rules do not give it to this move, so it is the MC's call.
    stretch: bool = False
    # Why it cannot be paid for.
    too_dear: str = ""
    twist: Twist | None = None

    def modifier(self, name: str) -> Modifier:
        modifier = fixed(name, self.add)
        return totals.twisted(modifier, self.twist) if self.twist else modifier

    @property
    def label(self) -> str:
        return totals.label(self.modifier(self.name))

    @property
    def only_adds(self) -> bool:
        return self.twist is None or self.twist.only_adds

    @property
    def gives_an_edge(self) -> bool:
        return bool(self.twist and self.twist.grants)


other_offers: Hook[Callable[[Profile], Iterable[Offer]]] = Hook()


def offers(profile: Profile, key: str, move: Move) -> list[Offer]:
    found, buyer = [], Situation(profile.table, profile.holder, profile.target)
    for feature in profile.features:
        for boost in (each for each in feature.boosts if _reaches(each, key, move)):
            name, stretch = boost.name, bool(boost.to) and not concerns(boost.to, key, move)
            pay = partial(_pay, boost.cost)
            dear = trades.shortfall(buyer, boost.cost)
            add = profile.amount(boost.add)
            found.append(Offer(name, name, add, pay, boost.needs, name, stretch, dear, boost))
    if move.plain:
        return found
    return found + [offer for sells in other_offers for offer in sells(profile)]


def _pay(cost: list[effects.Effect], situation: Situation) -> None:
    buyer = Situation(situation.table, situation.actor, situation.target)
    # A cost is paid again when the tier changes, with the same dice.
    if situation.seed:
        buyer.values[throws.SEED] = situation.seed
    buyer.run(cost)
