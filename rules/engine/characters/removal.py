"""Removing a character for good, with all that refers to them."""

from rules.engine.core import prompts
from rules.engine.relations import go_round
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Prompt, Roll
from rules.engine.state.table import Table


def remove(table: Table, sheet: Character) -> None:
    """The table must hold all of their rolls, and not only the recent ones."""
    table.headline(Event.REMOVED, f"{table.name(sheet)} is removed from the campaign", sheet)
    answerable = [prompt.id for prompt in table.all(Prompt) if _applies(table, prompt)]
    # First out of play, so that what others wait on them for passes to someone else.
    sheet.retired = True
    go_round.go_on_without(table, sheet)
    # A roll owns nothing, and there may be thousands.
    for roll in table.of(Roll, sheet.id):
        table.put(roll.id, None)
    table.remove(sheet)
    if sheet.id in table.game.absent:
        table.game.absent.remove(sheet.id)
    for prompt in filter(None, (table.find(Prompt, each) for each in answerable)):
        if _is_about(prompt, sheet) or not _applies(table, prompt):
            table.remove(prompt)


def _is_about(prompt: Prompt, sheet: Character) -> bool:
    return bool(prompt.scene and sheet.id in (prompt.scene["actor"], prompt.scene["target"]))


def _applies(table: Table, prompt: Prompt) -> bool:
    waiting, _ = prompts.opened(table, prompt)
    return not isinstance(waiting, prompts.Outdated)
