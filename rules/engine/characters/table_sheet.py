"""Editing the sheet that everyone shares: its name, its description and its moves."""

from rules.engine.characters import characters, move_picks
from rules.engine.core import questions, tracks
from rules.engine.core.profile import retired_name
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.state.events import Event
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import NAME_LIMIT


def can_be_edited(table: Table) -> bool:
    rules = table.rules
    to_take = any(not rules.moves[key].common for key in rules.table_moves)
    return bool(rules.table or to_take or table.game.moves)


def question(table: Table) -> Question:
    if not can_be_edited(table):
        raise Refusal("not-in-this-game", "This game has no sheet that everyone shares.")
    game, sheet, moves = table.game, table.rules.table, table.rules.moves
    fields = []
    if sheet:
        hint = f"Left empty, it is “{sheet.name}”."
        fields.append(questions.text("name", "Name", game.name, most=NAME_LIMIT, hint=hint))
        fields += [
            questions.text(
                f"detail:{key}", detail.name, game.details.get(key, ""), hint=detail.text
            )
            for key, detail in sheet.details.items()
        ]
    held = [
        Option(key, moves[key].name if key in moves else f"{retired_name(key)} (retired)")
        for key in game.moves
    ]
    if held:
        fields.append(questions.any_of("kept", "Its moves", held, game.moves))
    if to_take := move_picks.table_moves(table):
        fields.append(questions.select("new", "Add a move", [Option("", "None"), *to_take]))
    return Question(f"Edit {table.name(game)}", fields, sheet.text if sheet else "")


def edit(table: Table, answers: Answers) -> None:
    game, sheet = table.game, table.rules.table
    if sheet and answers.text("name") != game.name:
        was, game.name = table.name(game), answers.text("name")
        table.say(Event.EDITED, f"{was} is now called {table.name(game)}", game)
    for key, detail in sheet.details.items() if sheet else ():
        if (text := answers.text(f"detail:{key}")) != game.details.get(key, ""):
            tracks.put(game.details, key, text)
            now = f"{detail.name} is now {text or 'blank'}"
            table.say(Event.EDITED, f"{table.name(game)}: {now}", game)
    characters.edit_moves(table, game, answers.picks("kept"), answers.text("new"))
