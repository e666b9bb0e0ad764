"""A caster's spells: those that last, those that are ready to cast, and the rest."""

from dataclasses import dataclass, replace

from campaign.drawing import dice_buttons
from campaign.drawing.faces import face_of
from campaign.drawing.markup import to
from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.core.effects import Situation
from rules.engine.core.questions import Field
from rules.engine.moves import inputs
from rules.engine.spells import lasting, repertoire
from rules.engine.spells.repertoire import Repertoire
from rules.engine.state.pieces import Character, Figure
from rules.schema.moves import Move
from rules.schema.spells import Spell
from sheets.panels import readings
from sheets.panels.moves import MoveRow, move_row


@dataclass
class SpellRow:
    key: str
    spell: Spell
    # "Level 3", or what the game calls a free one.
    level: str
    ready: int
    lost: int
    # The move that casts it, if this seat can make it now, and its question for the spell.
    cast: MoveRow | None = None
    question: str = ""


@panel("spells", "sheet/cards/spells.html")
def spells(view: View, sheet_id: str) -> Context:
    sheet, profile, context = readings.about(view, sheet_id)
    in_force = lasting.of(view.table, sheet)
    uses = {key: profile.moves[key] for each in in_force for key in each.spell.moves}
    return context | {
        "lasting": in_force,
        "uses": uses,
        "ways": [_way(view, own) for own in repertoire.of(profile)],
    }


def _way(view: View, own: Repertoire) -> Context:
    key, moves = own.spec.cast_with, own.profile.moves
    barred = lasting.in_the_way(view.table, own.sheet, key, moves[key])
    cast = move_row(view, own.sheet, key)
    rows = [_row(own, spell) for spell in own.levels]
    for row in rows if cast.target and not barred else ():
        if row.ready:
            row.question = _spell_question(cast.move)
            row.cast = _casting(view, own.sheet, cast, row)
    # Free spells are the least used, and never change.
    prepared = sorted((r for r in rows if r.ready or r.lost), key=lambda r: not own.levels[r.key])
    can_prepare = own.spec.prepared_with in moves and readings.can_act(view, own.sheet)
    prepare = to("roll", character=own.sheet.id, move=own.spec.prepared_with)
    return {
        "key": own.key,
        "spec": own.spec,
        "barred": barred,
        "prepare": prepare if can_prepare else "",
        "verb": view.rules.moves[own.spec.prepared_with].name,
        "used": sum(level * own.prepared(spell) for spell, level in own.levels.items()),
        "limit": own.limit,
        "prepared": prepared,
        "others": [row for row in rows if row not in prepared] if own.spec.book else [],
    }


def _row(own: Repertoire, key: str) -> SpellRow:
    ready = own.ready(key)
    level = own.heading(own.levels[key])
    return SpellRow(key, own.spells[key], level, ready, own.prepared(key) - ready)


def _spell_question(move: Move) -> str:
    return next(key for key, asked in move.asks.items() if asked.kind == "spell")


def _casting(view: View, sheet: Character, cast: MoveRow, row: SpellRow) -> MoveRow:
    """The move's own row with the spell filled in. Only an aimed spell still asks at whom."""
    move, profile = cast.move, view.profile(sheet)
    situation = Situation(view.table, sheet, None, cast.key, by_mc=view.is_mc)
    picked, fields = [], []
    for field in cast.fields:
        asked = move.asks[field.name]
        if field.name == row.question:
            picked = [replace(field, options=[o for o in field.options if o.key == row.key])]
        elif inputs.Kind.named[asked.kind].sets_target and row.spell.aimed:
            fields.append(_likeliest_first(view, field, row.spell))
        elif not asked.optional:
            fields.append(field)
    cast = replace(cast, fields=fields, options=[])
    if move.results:
        cast.dice = dice_buttons.single(profile, situation, move, [*picked, *fields])
        cast.dice = replace(cast.dice, name="")
    if cast.last_pick:
        cast.options = dice_buttons.each_option(profile, situation, move, [*picked, *fields])
        found = (view.table.find(Figure, option.key) for option in cast.last_pick.options)
        cast.faces = {figure.id: face_of(view, figure) for figure in found if figure}
    return cast


def _likeliest_first(view: View, field: Field, spell: Spell) -> Field:
    """The field offers others before the characters, which suits a spell for foes."""
    if spell.aimed == "foe":
        return field
    options = sorted(field.options, key=lambda each: not view.table.find(Character, each.key))
    return replace(field, options=options)
