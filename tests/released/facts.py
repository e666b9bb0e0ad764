"""What a release is held to, in words that outlive its code."""

from pydantic import BaseModel

from rules.engine.core import prompts
from rules.engine.state.pieces import (
    Character,
    CustomMove,
    HxLink,
    Item,
    Kit,
    Note,
    Prompt,
    Threat,
    Walkingsuit,
)


def of_table(table):
    """What people would say is on their sheets."""
    found = {"session": table.game.session}
    for sheet in table.all(Character):
        found[sheet.id] = [sheet.name, sheet.playbook, sheet.stats, sheet.moves, sheet.holds]
    for kind in (Character, Walkingsuit, Kit, Threat):
        for holder in table.all(kind):
            found[f"{holder.id} marks"] = [holder.name, holder.tracks, holder.flags]
    found |= {link.id: link.value for link in table.all(HxLink)}
    found |= {item.id: [item.name, item.number] for item in table.all(Item)}
    found |= {move.id: move.name for move in table.all(CustomMove)}
    found |= {note.id: note.text for note in table.all(Note) if note.text}
    return found


def waiting(table):
    """The kind of each prompt that still asks something."""
    return {
        prompt.id: prompt.asks
        for prompt in table.all(Prompt)
        if not isinstance(prompts.opened(table, prompt)[0], prompts.Outdated)
    }


def keys_in(rules):
    """Every key that a stored campaign or a pack can name, under the path that leads to it."""
    found = {}

    def walk(value, path):
        if isinstance(value, BaseModel):
            for name in type(value).model_fields:
                walk(getattr(value, name), f"{path}/{name}")
        elif isinstance(value, dict):
            if keys := [key for key, part in value.items() if isinstance(part, BaseModel)]:
                found[path] = " ".join(sorted(map(str, keys)))
            for key in keys:
                walk(value[key], f"{path}/{key}")

    walk(rules, "")
    return found
