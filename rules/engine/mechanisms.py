"""Every module that registers an effect, a prompt, a kind of input or a hook."""

from rules.engine.belongings import gigs, items, kit_effects, kits, packing, suits
from rules.engine.characters import (
    advancement,
    blanks,
    characters,
    improvements,
    missions,
    move_picks,
    stat_shifts,
)
from rules.engine.combat import (
    attacks,
    battles,
    casualties,
    debilities,
    harm_effects,
    last_chances,
    ticks,
    wounds,
)
from rules.engine.core import effects, prompts, tracks, trades
from rules.engine.damage import blows, dealing, hit_points, hurting
from rules.engine.moves import (
    aiming,
    amending,
    choices,
    holds,
    inputs,
    moving_on,
    roll_calls,
    settling,
)
from rules.engine.relations import counts, go_round, highlights, hx, ties
from rules.engine.running import letters, threats
from rules.engine.spells import casting, lasting, learning, preparing

__all__ = [
    "advancement",
    "aiming",
    "amending",
    "attacks",
    "battles",
    "blanks",
    "blows",
    "casting",
    "casualties",
    "characters",
    "choices",
    "counts",
    "dealing",
    "debilities",
    "effects",
    "gigs",
    "go_round",
    "harm_effects",
    "highlights",
    "hit_points",
    "holds",
    "hurting",
    "hx",
    "improvements",
    "inputs",
    "items",
    "kit_effects",
    "kits",
    "last_chances",
    "lasting",
    "learning",
    "letters",
    "missions",
    "move_picks",
    "moving_on",
    "packing",
    "preparing",
    "prompts",
    "roll_calls",
    "settling",
    "stat_shifts",
    "suits",
    "threats",
    "ticks",
    "ties",
    "tracks",
    "trades",
    "wounds",
]
