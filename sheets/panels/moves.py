"""The Moves tab, and a move as a row wherever it is offered."""

from dataclasses import dataclass, field, replace
from functools import partial

from markupsafe import Markup

from campaign.drawing import dice_buttons
from campaign.drawing.dice_buttons import DiceButton
from campaign.drawing.faces import Drawn, face_of
from campaign.drawing.markup import to
from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.core.effects import Situation, with_numbers
from rules.engine.core.profile import Profile, retired_name
from rules.engine.core.questions import Field
from rules.engine.moves import inputs, rolls, settling
from rules.engine.state.pieces import Character, Figure, Threat
from rules.schema.moves import Move
from sheets.panels.move_text import move_text
from sheets.panels.readings import about, can_act


@dataclass(slots=True)
class MoveRow:
    key: str
    move: Move
    # The move's own text, and the whole of it with its results.
    trigger: str
    text: Markup
    advanced: bool
    # The action that makes it; empty if this seat cannot.
    target: str = ""
    fields: list[Field] = field(default_factory=list)
    # It is rolled by one button, or else by one for each option of its last pick.
    dice: DiceButton | None = None
    options: list[DiceButton] = field(default_factory=list)
    # Why the rules refuse it, where that is shown in place of its button.
    barred: str = ""
    # With people to aim at, `dice` opens its fields in a chooser, where these have their faces.
    faces: dict[str, Drawn] = field(default_factory=dict)

    @property
    def last_pick(self) -> Field | None:
        return next((f for f in self.fields[-1:] if f.kind == "pick" and f.most <= 1), None)

    @property
    def stuck(self) -> str:
        """Why it cannot be made now, such as that a pick that it needs has no options."""
        empty = [f for f in self.fields if f.kind == "pick" and f.least and not f.options]
        return f"{empty[0].label}: nobody and nothing qualifies now." if empty else self.barred


def move_row(
    view: View, sheet: Character, key: str, on: Character | None = None, roll: str = ""
) -> MoveRow:
    profile = view.profile(sheet)
    move, advanced = profile.moves[key], key in sheet.advanced
    situation = Situation(view.table, sheet, on, key, by_mc=view.is_mc)
    row = MoveRow(key, move, "", Markup(), advanced)
    # On someone's roll, a move is only its button.
    if not roll:
        row.trigger = with_numbers(profile, move.text)
        row.text = move_text(profile, situation, move, advanced)
    allowed = can_act(view, sheet) and (move.by == "player" or view.is_mc)
    if not (allowed and move.playable and move.assists == bool(roll)):
        return row
    args = {"on": roll} if roll else {}
    row.target = to("roll", character=sheet.id, move=key, **args)
    if not move.results:
        return row
    fields = [_only_allowed(each) for each in inputs.fields(situation, move.asks)]
    row.faces = _faces(view, fields)
    # Optional questions wait under "Roll with options", unless there is a form to fill anyway.
    if row.faces or any(not asked.optional for asked in move.asks.values()):
        row.fields = fields
    if row.last_pick:
        row.options = dice_buttons.each_option(profile, situation, move, row.fields)
    if row.faces or not row.last_pick:
        row.dice = dice_buttons.single(profile, situation, move, row.fields)
    return row


def _faces(view: View, fields: list[Field]) -> dict[str, Drawn]:
    """Whom these offer, if that is anyone besides the characters."""
    found = (view.table.find(Figure, option.key) for each in fields for option in each.options)
    figures = [figure for figure in found if figure]
    if not any(isinstance(figure, Threat) for figure in figures):
        return {}
    return {figure.id: face_of(view, figure) for figure in figures}


def paper_row(profile: Profile, key: str) -> MoveRow:
    """A move as it is printed, whether or not it can be made now."""
    move, situation = profile.rules.moves[key], Situation(profile.table, profile.holder, None, key)
    trigger = with_numbers(profile, move.text)
    return MoveRow(key, move, trigger, move_text(profile, situation, move, False), False)


def _only_allowed(asked: Field) -> Field:
    """The row offers what the rules allow. The move's dialog has the rest, with the reasons."""
    options = [option for option in asked.options if not option.refusal]
    no_choice = asked.least and len(options) == 1 and not asked.further
    value = [options[0].key] if no_choice else asked.value
    return replace(asked, options=options, further=[], value=value)


def bare_roll(view: View, sheet: Character, stat: str) -> tuple[str, DiceButton]:
    """The action that rolls a stat or a suit's number by itself, and its button."""
    situation = Situation(view.table, sheet, move=settling.BARE + stat)
    move = rolls.move_for(view.table, situation.move)
    button = dice_buttons.single(view.profile(sheet), situation, move, [])
    return to("roll", character=sheet.id, move=situation.move), button


def suit_moves(profile: Profile) -> list[str]:
    """The moves that the Suit tab shows instead, apart from its controls."""
    rules = profile.rules.suit
    if not (rules and profile.suit):
        return []
    given = [*rules.moves, *(key for system in rules.systems.values() for key in system.moves)]
    return [key for key in given if key in profile.moves]


def _heading(view: View, move: Move) -> str:
    is_unplaced = move.is_the_tables and "group" not in move.model_fields_set
    return view.table.name(view.table.game) if is_unplaced else move.group


@panel("move", "sheet/move.html")
def asking_move(view: View, sheet_id: str, key: str) -> Context:
    """A move that asks something looks at the whole table, so it is redrawn by itself."""
    return {"row": move_row(view, view.table.get(Character, sheet_id), key)}


@panel("moves", "sheet/moves.html")
def moves_tab(view: View, sheet_id: str) -> Context:
    sheet, profile, context = about(view, sheet_id)
    rules = view.rules
    elsewhere = {*suit_moves(profile), *(rules.suit.controls if rules.suit else ())}
    shown = {
        key: move
        for key, move in profile.moves.items()
        if key not in elsewhere and move.by != "rule" and not move.is_the_mcs_for_the_table
    }
    basic = next((move.group for move in shown.values()), "")

    def rank(key: str) -> int:
        """Moves of the moment, the basic ones, the character's own, the rest, and the table's."""
        move = shown[key]
        if move.is_the_tables:
            return 4
        if move.common and move.when:
            return 0
        if move.group == basic:
            return 1
        return 3 if move.common else 2

    groups: dict[str, list[str]] = {}
    for key in sorted(shown, key=rank):
        groups.setdefault(_heading(view, shown[key]), []).append(key)
    return context | {
        "groups": groups,
        "row_of": partial(move_row, view, sheet),
        "retired": [retired_name(key) for key in sheet.moves if key not in rules.moves],
        "own_lists": [(key, spec) for key, spec in profile.lists.items() if spec.acts_as == "move"],
        "can_edit": any(not move.common and move.playable for move in rules.moves.values())
        or bool(sheet.moves),
    }
