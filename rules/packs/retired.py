"""What a character still has that the rules no longer define. It returns if the rules do."""

from rules.engine.core.custom_moves import find_move
from rules.engine.core.profile import retired_name
from rules.engine.state.pieces import Character, Item, Kit, Walkingsuit
from rules.engine.state.table import Table
from rules.typed import capital, signed


def of(table: Table, sheet: Character) -> dict[str, str]:
    """Their names, under each kind of thing."""
    rules, suits = table.rules, table.of(Walkingsuit, sheet.id)
    systems = rules.suit.systems if rules.suit else {}
    holders = (sheet, *suits)
    chosen = [key for keys in sheet.spells_chosen.values() for key in keys]
    spells = [*chosen, *(slot.partition("/")[2] for slot in sheet.spells_prepared)]
    dropped = {
        capital(rules.words.playbook): [
            key for key in [sheet.playbook] if key and key not in rules.playbooks
        ],
        "Stats": [f"{key} {signed(n)}" for key, n in sheet.stats.items() if key not in rules.stats],
        "Moves": [key for key in sheet.moves if not find_move(table, key)],
        # A wound is kept as a track under "ladder:level".
        "Marks": [
            f"{key.replace(':', ' ')} {signed(holder.tracks[key]).removeprefix('+')}"
            for holder in holders
            for key in holder.tracks
            if key not in rules.tracks and key.partition(":")[0] not in rules.ladders
        ],
        "Conditions": [key for each in holders for key in each.flags if key not in rules.flags],
        "Spells": [key for key in spells if key not in rules.spells],
        "Systems": [key for suit in suits for key in suit.systems if key not in systems],
        "Gear": [gear.kit for gear in table.of(Kit, sheet.id) if gear.kit not in rules.kits],
        "Lists": [item.group for item in table.of(Item, sheet.id) if item.group not in rules.lists],
    }
    return {
        kind: ", ".join(sorted(set(map(retired_name, keys))))
        for kind, keys in dropped.items()
        if keys
    }
