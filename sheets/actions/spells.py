"""Setting spells right by hand. Preparing and casting are moves."""

from campaign.writes.registry import Act, action
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Question
from rules.engine.spells import casting, lasting, learning, repertoire
from rules.engine.state.pieces import Character
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import held_within


def _editing(table: Table, character: Character, way: str) -> Question:
    return learning.editing(repertoire.named(Profile(table, character), way))


@action("edit-spells", asks=_editing)
def edit_spells(table: Table, character: Character, way: str, answers: Answers) -> None:
    learning.edit(repertoire.named(Profile(table, character), way), answers)


@action("lose-spell")
def lose_spell(table: Table, character: Character, way: str, spell: str, lost: bool) -> None:
    own = repertoire.named(Profile(table, character), way)
    if not own.prepared(spell):
        raise Refusal("no-spells", f"{character.name} has not prepared that spell.")
    casting.lose(own, spell, 1 if lost else -1)


@action("end-spell")
def end_spell(act: Act, character: Character, spell: str) -> None:
    if not act.seat.sees(held_within(spell)):
        raise Refusal("spell-ended", "That spell has ended already.")
    act.table.within = held_within(spell)
    lasting.end(act.table, character, spell)
