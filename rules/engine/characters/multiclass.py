"""Taking another playbook's moves: some go together, and levels count from the first."""

from collections.abc import Iterable

from rules.engine.characters import prerequisites
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Option
from rules.engine.state.pieces import Character
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.moves import Move
from rules.schema.ruleset import Ruleset
from rules.typed import listed


def as_if_lower(profile: Profile, by: int) -> dict[str, int]:
    """What a move's `when` is to take the character's level for."""
    rules = profile.rules.multiclass
    return {rules.level: profile.value(rules.level) - by} if rules and by else {}


def with_their_sets(rules: Ruleset, keys: Iterable[str]) -> list[str]:
    sets = [each for playbook in rules.playbooks.values() for each in playbook.as_one]
    found = (move for key in keys for move in next((s for s in sets if key in s), [key]))
    return list(dict.fromkeys(found))


def offered(profile: Profile, options: list[Option], playbooks: list[str]) -> list[Option]:
    """Moves that count as one are one option, under the key of the first that is lacking."""
    rules, had, found = profile.rules, prerequisites.held(profile), []
    wanted = {
        move
        for key in playbooks
        if key in rules.playbooks
        for move in rules.playbooks[key].own_moves
    }
    for option in options:
        lacking = [key for key in with_their_sets(rules, [option.key]) if key not in had]
        if (playbooks and option.key not in wanted) or _only_borrows(rules.moves[option.key]):
            continue
        if lacking[1:] and lacking[0] == option.key:
            option.name = listed([rules.moves[key].name for key in lacking])
            option.text = " ".join(rules.moves[key].text for key in lacking)
        if lacking[:1] == [option.key] or (rules.multiclass is None and not lacking):
            found.append(option)
    return found


def _only_borrows(move: Move) -> bool:
    return any(isinstance(e, effects.Pick) and e.pick == "other-move" for e in move.on_taking)


def enter(table: Table, sheet: Character, key: str) -> None:
    """Before a move is gained: note the level, if it is or brings their first of a playbook."""
    rules = table.rules
    if rules.multiclass is None:
        return
    profile = Profile(table, sheet)
    own = set(profile.playbook.own_moves)
    gained, had = {key, *rules.moves[key].moves} - own, prerequisites.held(profile) - own
    for name, playbook in rules.playbooks.items():
        if gained & set(playbook.own_moves) and not had & set(playbook.own_moves):
            sheet.entered[name] = profile.value(rules.multiclass.level)
