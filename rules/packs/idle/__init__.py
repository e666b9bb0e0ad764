"""Fields that are well formed, and would do nothing where they stand."""

from rules.packs.faults import Fault
from rules.packs.idle import blanks, entries, missing, pairings, unreached
from rules.packs.idle.occasions import Occasions
from rules.packs.idle.survey import Survey
from rules.schema.ruleset import Ruleset


def found_in(rules: Ruleset) -> list[Fault]:
    game = Survey(rules)
    occasions = Occasions(game)
    return [
        *pairings.unmet(game),
        *entries.idle(game),
        *unreached.entries(game),
        *missing.reached_for(game, occasions),
        *blanks.unfilled(game, occasions),
        *blanks.clashing(game),
    ]
