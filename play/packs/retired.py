"""What characters still have that the rules no longer define. It returns if the rules do."""

from rules.engine.custom import find_move
from rules.engine.pieces import Gear, Item, Sheet, Suit
from rules.engine.profile import retired_name
from rules.engine.table import Table


def by_character(table: Table) -> list[tuple[str, list[str]]]:
    found = [(table.name(sheet), of(table, sheet)) for sheet in table.all(Sheet)]
    return [(name, dropped) for name, dropped in found if dropped]


def of(table: Table, sheet: Sheet) -> list[str]:
    rules, suits = table.rules, table.of(Suit, sheet.id)
    systems = rules.suit.systems if rules.suit else {}
    # A wound is kept as a track under "ladder:level".
    marked = [key.partition(":")[0] for holder in (sheet, *suits) for key in holder.tracks]
    dropped = {
        rules.words.playbook: [k for k in [sheet.playbook] if k and k not in rules.playbooks],
        "stat": [key for key in sheet.stats if key not in rules.stats],
        "move": [key for key in sheet.moves if not find_move(table, key)],
        "track": [key for key in marked if key not in rules.tracks and key not in rules.ladders],
        "flag": [key for each in (sheet, *suits) for key in each.flags if key not in rules.flags],
        "system": [key for suit in suits for key in suit.systems if key not in systems],
        "kit": [gear.kit for gear in table.of(Gear, sheet.id) if gear.kit not in rules.kits],
        "list": [item.group for item in table.of(Item, sheet.id) if item.group not in rules.lists],
    }
    return [
        f"{retired_name(key)} ({kind})"
        for kind, keys in dropped.items()
        for key in dict.fromkeys(keys)
    ]
