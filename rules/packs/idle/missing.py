"""Effects and fields that reach for something which is not at hand where they stand."""

from collections.abc import Iterator

from rules.packs.faults import Fault
from rules.packs.files.building import Path
from rules.packs.idle.occasions import (
    A_MOVE,
    A_ROLL,
    A_TOTAL,
    SEVERITY,
    TARGET,
    Occasion,
    Occasions,
)
from rules.packs.idle.survey import Survey
from rules.schema import effects
from rules.schema.base import Spec, expressions_in
from rules.schema.features import Adjustment, DamageBonus, Feature
from rules.schema.references import FLEETING, LACKING, OF_A_FORM, TOTAL
from rules.schema.ruleset import Ruleset

NO_TARGET = "nothing here has a target. A move gets one from a question of kind character or anyone"


def reached_for(game: Survey, occasions: Occasions) -> Iterator[Fault]:
    for path, effect in game.placed(effects.Effect):
        if occasion := occasions.at(path):
            faults = _of_an_effect(game.rules, effect, occasion)
            yield from (((*path, name), cause) for name, cause in faults)
    yield from _read_in_vain(game, occasions)
    aimed = set()
    for key, move in game.rules.moves.items():
        occasion = occasions.at(("moves", key, "effects"))
        if occasion and occasion.has(TARGET):
            aimed |= {key, *move.tags}
        elif move.versus:
            yield ("moves", key, "versus"), NO_TARGET
    for path, feature in game.placed(Feature):
        if feature.cancels and aimed.isdisjoint(feature.cancels):
            yield (*path, "cancels"), "none of those moves is aimed at anyone"


def _read_in_vain(game: Survey, occasions: Occasions) -> Iterator[Fault]:
    """Names that would always come to 0."""
    fleeting, lacking = game.rules.defined[FLEETING], game.rules.defined[LACKING]
    of_a_target = {"target", *game.rules.every_relation}
    for path, adjustment in game.placed(Adjustment):
        if adjustment.stat in fleeting | lacking:
            yield (*path, "stat"), f"no sheet in this game has the number “{adjustment.stat}”"
    for path, spec in game.placed(Spec):
        for field, written in expressions_in(spec):
            place = (*path, field)
            occasion = occasions.at(place)
            for name in sorted(written.names):
                if name in lacking:
                    yield place, f"this game has no section that gives “{name}”, so it is always 0"
                elif name in game.rules.defined[OF_A_FORM]:
                    yield place, f"no sheet has this field of a form; write `target.{name}`"
                elif name == TOTAL and not game.rules.has_its_own(TOTAL):
                    if not _follows_a_roll(game.rules, place, spec, occasion):
                        yield place, "no dice have been thrown here, so `total` is always 0"
                elif not occasion or occasion.has(name):
                    continue
                elif name in fleeting:
                    yield place, f"no question, `let` or event gives “{name}” here"
                elif name in of_a_target and not (
                    _finds_its_targets(spec, field) or occasion.has(TARGET)
                ):
                    yield place, NO_TARGET


def _finds_its_targets(spec: Spec, field: str = "by") -> bool:
    if isinstance(spec, effects.Relate) and spec.toward != "target" and field == "by":
        return True
    return isinstance(spec, effects.Effect) and spec.is_for_several


def _follows_a_roll(rules: Ruleset, place: Path, spec: Spec, occasion: Occasion | None) -> bool:
    if place[0] == "moves" and place[2] in ("roll", "effects") and rules.moves[place[1]].results:
        return False
    return occasion.has(A_TOTAL) if occasion else isinstance(spec, DamageBonus)


def _of_an_effect(
    rules: Ruleset, effect: effects.Effect, occasion: Occasion
) -> Iterator[tuple[str, str]]:
    has_target = occasion.has(TARGET) or _finds_its_targets(effect)
    if effect.who == "target" and not has_target:
        yield "who", NO_TARGET
        return
    match effect:
        case effects.ChangeHx() | effects.Relate() | effects.Give() if not has_target:
            yield effect.verb, NO_TARGET
        case effects.Assist() | effects.Shift() if not occasion.has(A_ROLL):
            yield effect.verb, "this does nothing unless its move has `assists: true`"
        case effects.Hold(buys=None) if not occasion.has(A_MOVE):
            yield "hold", "outside a move, this does nothing unless it `buys` a choice"
        case effects.Spend(spend=key) if not occasion.has(
            f"{key}:item", f"{key}:kit", f"{key}:tie"
        ):
            yield "spend", f"no question of kind item, kit or tie has the key “{key}” here"
        case effects.Wind(of=str(key)) if not occasion.has(f"{key}:anyone"):
            yield "of", f"no question of kind anyone has the key “{key}” here"
        case effects.Retag(of=str(key)) | effects.Refit(of=str(key)) if not occasion.has(
            f"{key}:kit"
        ):
            yield "of", f"no question of kind kit has the key “{key}” here"
        case effects.PayOut(pay_out=key) if not occasion.has(f"{key}:ventures"):
            yield "pay_out", f"no question of kind ventures has the key “{key}” here"
        case effects.Cast(cast=key) | effects.Forget(forget=key) if not occasion.has(
            f"{key}:spell"
        ):
            yield effect.verb, f"no question of kind spell has the key “{key}” here"
        case effects.Cast(also_on=str(key)) if not occasion.has(
            f"{key}:anyone", f"{key}:character"
        ):
            yield "also_on", f"no question of kind character or anyone has the key “{key}” here"
        case effects.End(end=key) if key not in rules.spells and not occasion.has(f"{key}:spell"):
            yield "end", f"“{key}” is no spell, and no question of kind spell has that key here"
        case effects.Treat() if not occasion.has(SEVERITY):
            yield "treat", "this does nothing without a question of kind wound or severity"
