"""Rolls and prompts on a character's page. The newest of each sits in the tray, on every tab."""

from dataclasses import dataclass, field, replace

from campaign.drawing.faces import Drawn, face_of
from campaign.drawing.markup import to
from campaign.drawing.panels import Context, panel
from campaign.drawing.prompt_cards import PromptCard, only_pick, prompt_card
from campaign.drawing.viewing import View
from campaign.log import results
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.core.questions import Field, Question
from rules.engine.moves import holds, modifiers, settling, totals
from rules.engine.moves.choices import Choosing
from rules.engine.moves.holds import Held
from rules.engine.moves.moving_on import Repicking
from rules.engine.state.pieces import Character, Letter, Modifier, Prompt, Roll
from sheets.panels.moves import MoveRow, move_row
from sheets.panels.readings import about, can_act

EARLIER_ROLLS = 3


@dataclass
class HoldCard:
    """Hold that a roll gave, with what one of it buys."""

    held: Held
    target: str
    question: Question
    pick: Field | None


@dataclass
class RollCard:
    roll: Roll
    roller: Character
    face: Drawn
    working: str
    toggles: list[Modifier] = field(default_factory=list)
    offers: list[modifiers.Offer] = field(default_factory=list)
    choices: list[PromptCard] = field(default_factory=list)
    holds: list[HoldCard] = field(default_factory=list)
    assists: list[MoveRow] = field(default_factory=list)

    @property
    def dice(self) -> list[totals.Face]:
        return totals.faces(self.roll)

    def label(self, toggle: Modifier) -> str:
        return totals.label(toggle)

    @property
    def hint(self) -> str:
        """What unfolding it would offer."""
        if self.choices:
            return "choose"
        if self.holds:
            left = sum(card.held.left for card in self.holds)
            on = self.holds[0].held.on
            return f"hold {left}{on}" if on else f"spend hold ({left})"
        return " or ".join(row.move.name for row in self.assists).lower()


def waiting_on(view: View, sheet: Character) -> list[Prompt]:
    found = view.table.of(Prompt, sheet.id) if view.controls(sheet) else []
    return [prompt for prompt in found if not prompt.for_mc]


def unopened_letters(view: View, sheet: Character) -> list[Letter]:
    found = view.table.of(Letter, sheet.id) if can_act(view, sheet) else []
    return [letter for letter in found if letter.stage == "delivered"]


def _choices_on(view: View, sheet: Character, roll: Roll) -> list[Prompt]:
    on_roll = [prompt for prompt in waiting_on(view, sheet) if prompt.roll == roll.id]
    return [p for p in on_roll if p.asks in (Choosing.key, Repicking.key) and not p.lasting]


def _holds_from(view: View, sheet: Character, roll: Roll) -> list[HoldCard]:
    given = {change["key"] for change in roll.effects if change["subject"] == sheet.id}
    cards = []
    for held in holds.of(view.table, sheet) if can_act(view, sheet) else ():
        if f"holds.{held.key}" in given:
            question = holds.spending(view.table, sheet, held.key)
            target = to("spend-hold", character=sheet.id, hold=held.key)
            cards.append(HoldCard(held, target, question, only_pick(question)))
    return cards


def roll_card(view: View, roll: Roll, sheet: Character | None = None) -> RollCard:
    """A roll, with what the character whose page this is may do about it."""
    table = view.table
    working = totals.working(roll) if roll.dice else "No roll needed"
    roller = table.get(Character, roll.owner)
    card = RollCard(
        roll, roller, face_of(view, roller), "; ".join([working, *results.shifts_of(roll)])
    )
    if sheet is None:
        return card
    has_a_last_chance = roll.owner == sheet.id and settling.was_fatal(table, roll)
    if not (view.controls(sheet) if has_a_last_chance else can_act(view, sheet)):
        return card
    if roll.owner == sheet.id:
        card.toggles = [modifier for modifier in roll.modifiers if modifier["toggle"]]
        offers = settling.open_offers(table, roll) if roll.offers else []
        card.offers = [offer for offer in offers if view.is_mc or not offer.stretch]
    elif settling.open_to(table, roll, sheet.id):
        moves = view.profile(sheet).moves
        keys = [k for k, m in moves.items() if m.assists and not settling.has_given(roll, sheet, m)]
        rows = [move_row(view, sheet, key, roller, roll.id) for key in keys]
        card.assists = [row for row in rows if row.target]
    return card


def _with_holds(view: View, sheet: Character, roll: Roll) -> RollCard:
    return replace(roll_card(view, roll, sheet), holds=_holds_from(view, sheet, roll))


def _in_tray(view: View, sheet: Character) -> list[Roll]:
    """The newest roll, or the one that it was made on; and any of ours that it would bury."""
    rolls = view.fresh_rolls()
    if not rolls:
        return []
    newest = view.table.find(Roll, rolls[-1].assisting) or rolls[-1]
    own = next((roll for roll in reversed(rolls) if roll.owner == sheet.id), newest)
    if own is newest:
        return [newest]
    unfinished = _choices_on(view, sheet, own) or _holds_from(view, sheet, own)
    return [own, newest] if unfinished or own is rolls[-1] else [newest]


def _placed(
    view: View, sheet: Character
) -> tuple[dict[str, list[Prompt]], Prompt | None, list[Prompt]]:
    """Each prompt shows once: on its roll, in the tray, or at the top of the Sheet tab."""
    on_rolls = {roll.id: _choices_on(view, sheet, roll) for roll in _in_tray(view, sheet)}
    rest = [p for p in waiting_on(view, sheet) if p not in on_rolls.get(p.roll, ())]
    return on_rolls, *_ranked(rest)


def _ranked(waiting: list[Prompt]) -> tuple[Prompt | None, list[Prompt]]:
    urgent = next((prompt for prompt in reversed(waiting) if not prompt.lasting), None)
    return urgent, [prompt for prompt in waiting if prompt is not urgent]


@panel("tray", "sheet/tray.html")
def tray(view: View, sheet_id: str) -> Context:
    sheet, _, context = about(view, sheet_id)
    on_rolls, urgent, _ = _placed(view, sheet)
    cards = [_with_holds(view, sheet, view.table.get(Roll, roll_id)) for roll_id in on_rolls]
    for card in cards:
        card.choices = [prompt_card(view, prompt) for prompt in on_rolls[card.roll.id]]
        for choice in card.choices:
            choice.pick = only_pick(choice.question)
    return context | {"cards": cards, "prompt": prompt_card(view, urgent) if urgent else None}


@panel("to-do", "sheet/cards/to-do.html")
def to_do(view: View, sheet_id: str) -> Context:
    sheet, _, context = about(view, sheet_id)
    waiting = waiting_on(view, sheet)
    # Only a roll's own prompt makes this look at the rolls, and so be drawn again at each.
    rest = _placed(view, sheet)[2] if any(each.roll for each in waiting) else _ranked(waiting)[1]
    return context | {"cards": [prompt_card(view, prompt) for prompt in rest]}


@panel("earlier-rolls", "sheet/earlier-rolls.html", later_for=AT_THE_TABLE)
def earlier_rolls(view: View, sheet_id: str = "") -> Context:
    if view.table.find(Character, sheet_id) is None:
        return {"cards": []}
    sheet, _, context = about(view, sheet_id)
    shown = _in_tray(view, sheet)
    earlier = [roll for roll in reversed(view.table.all(Roll)) if roll not in shown][:EARLIER_ROLLS]
    return context | {"cards": [_with_holds(view, sheet, roll) for roll in earlier]}
