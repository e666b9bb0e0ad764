"""A move as it is read or printed: its trigger, what it rolls, its results and their options."""

from functools import lru_cache
from itertools import chain

from markupsafe import Markup

from campaign.drawing.panels import template
from rules.engine.core.amounts import phrases
from rules.engine.core.custom_moves import find_choice
from rules.engine.core.effects import Situation, filled, with_numbers
from rules.engine.core.profile import Profile
from rules.engine.moves import modifiers, tiers
from rules.expressions.written import expression
from rules.schema.effects import Ask, Hold, Let
from rules.schema.moves import Move
from rules.schema.ruleset import Ruleset
from rules.typed import signed


def move_text(profile: Profile, situation: Situation, move: Move, advanced: bool) -> Markup:
    ladder = tiers.tiers(situation, move, advanced) if move.results else []
    words = _stand_ins(profile.rules, move)

    def shown(text: str) -> str:
        return with_numbers(profile, filled(text, words))

    return _drawn(
        "\n".join([with_numbers(profile, move.text), *_approaches(profile, move)]),
        _rolls(profile, situation.move, move) if ladder else "",
        tuple((tier.label, shown(tier.result.text)) for tier in reversed(ladder)),
        tuple(map(shown, _options(profile, ladder))),
    )


@lru_cache(maxsize=1024)
def _drawn(
    text: str, rolls: str, results: tuple[tuple[str, str], ...], options: tuple[str, ...]
) -> Markup:
    page = template("parts/move-text.html")
    return Markup(page.render(text=text, rolls=rolls, results=results, options=options))


def _stand_ins(rules: Ruleset, move: Move) -> dict[str, str]:
    """Words for the answers that a result quotes, before anyone has given them."""
    words = {"name": "you", "target": "them"}
    for key, asked in move.asks.items():
        is_person = asked.kind in ("character", "anyone", "wound")
        words[key] = "them" if is_person else asked.name[0].lower() + asked.name[1:]
    for effect in chain(move.effects, *(result.effects for result in move.results.values())):
        if isinstance(effect, Let):
            words.setdefault(effect.let, phrases.amount(rules, effect.be))
    return words


def _approaches(profile: Profile, move: Move) -> list[str]:
    ways = [way for asked in move.asks.values() for way in asked.approaches.items()]
    return [f"{profile.rules.name_of(stat)}: {text}" for stat, text in ways]


def _rolls(profile: Profile, key: str, move: Move) -> str:
    """Such as "Roll + cool, or + Hx against a player's character"."""
    usual = _term(profile, move, modifiers.stat_for(profile, key, move))
    versus = _term(profile, move, modifiers.stat_for(profile, key, move, profile.sheet))
    roll = f"Roll {move.dice}" if move.dice else "Roll"
    if versus == usual:
        return f"{roll} {usual.removeprefix('the dice ') if move.dice else usual}"
    return f"{roll} {usual}, or {versus} against a player's character"


def _term(profile: Profile, move: Move, stat: str | int) -> str:
    if isinstance(stat, int):
        return signed(stat) if stat else "the dice alone"
    if not expression(stat).is_a_name:
        return f"+ {phrases.amount(profile.rules, stat)}"
    asked = move.asks.get(stat)
    if asked is None:
        return f"+ {modifiers.name_of(profile.rules, stat)}"
    if asked.kind == "approach":
        return "+ the stat that you pick"
    counted = profile.rules.lists[asked.list].number if asked.list else None
    if counted and asked.kind == "item":
        return f"+ the {counted.name} of the {asked.name.lower()}"
    return f"+ {asked.name.lower()}"


def _options(profile: Profile, ladder: list[tiers.Tier]) -> list[str]:
    """What "choose two" or "hold 3" offers the player."""
    keys = [
        effect.buys if isinstance(effect, Hold) else effect.ask
        for tier in ladder
        for effect in tier.result.effects
        if isinstance(effect, Ask | Hold) and effect.who == "self"
    ]
    choices = filter(None, (find_choice(profile.table, key) for key in keys if key))
    return list(dict.fromkeys(o.name for choice in choices for o in choice.options.values()))
