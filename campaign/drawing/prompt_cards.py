"""Something that waits, ready to be drawn."""

from dataclasses import dataclass, field, replace

from campaign.drawing import dice_buttons
from campaign.drawing.dice_buttons import DiceButton
from campaign.drawing.viewing import View
from rules.engine.core import prompts
from rules.engine.core.effects import Situation
from rules.engine.core.questions import Field, Question
from rules.engine.moves import rolls
from rules.engine.moves.roll_calls import RollCall
from rules.engine.state.pieces import Character, Prompt
from rules.engine.state.values import seats_in

# Options with more letters than this in all, or a longer text, are read in a dialog.
_LETTERS = 70
_DETAIL = 120


@dataclass
class PromptCard:
    id: str
    question: Question
    detail: str
    whose: str
    dismissal: str
    # The question's only pick, if one tap on the card can answer it.
    pick: Field | None
    needs_dialog: bool
    # It has folded-away fields, as a roll does.
    has_options: bool
    private: bool
    # For a roll that is made from the card: its button, or one for each option of the pick.
    dice: list[DiceButton] = field(default_factory=list)
    # For a private message, the audience that a reply goes to.
    thread: str = ""


def only_pick(question: Question) -> Field | None:
    fields = [asked for asked in question.fields if not asked.section]
    if len(fields) == 1 and fields[0].kind == "pick" and fields[0].least == fields[0].most == 1:
        return None if fields[0].further else fields[0]
    return None


def _fits_the_card(pick: Field, prompt: Prompt) -> bool:
    needs_reading = pick.hint or any(
        option.refusal or (prompt.lasting and option.text) for option in pick.options
    )
    return sum(len(option.name) for option in pick.options) <= _LETTERS and not needs_reading


def _detail(question: Question, prompt: Prompt) -> str:
    if prompt.asks == RollCall.key:
        # Only what the roll is for. The move's own text is under its options.
        return str(prompt.data.get("note", ""))
    return question.text if len(question.text) <= _DETAIL or not question.fields else ""


def prompt_card(view: View, prompt: Prompt, *, named: bool = False) -> PromptCard:
    waiting, question = prompts.opened(view.table, prompt, in_brief=True)
    pick = only_pick(question)
    if pick and not _fits_the_card(pick, prompt):
        pick = None
    needs_dialog = any(not asked.section for asked in question.fields)
    rolls_from_card = bool(pick) or not needs_dialog
    owner = view.table.find(Character, prompt.owner) if named else None
    card = PromptCard(
        id=prompt.id,
        question=question,
        detail="" if pick and view.is_mc else _detail(question, prompt),
        whose=owner.name if owner else "",
        dismissal=waiting.dismissal if view.is_mc or not prompt.lasting else "",
        pick=pick,
        needs_dialog=needs_dialog,
        private=bool(prompt.within),
        has_options=rolls_from_card and any(asked.section for asked in question.fields),
    )
    if isinstance(waiting, prompts.Notice) and seats_in(prompt.readers):
        said = (entry.title for entry in view.log if entry.number == prompt.entry and entry.is_talk)
        card.detail, card.thread = card.detail or next(said, ""), prompt.readers
    if isinstance(waiting, RollCall) and card.has_options:
        card.dice = _dice(view, waiting.situation(), pick)
    return card


def _dice(view: View, situation: Situation, pick: Field | None) -> list[DiceButton]:
    profile, move = view.profile(situation.actor), rolls.move_for(view.table, situation.move)
    if pick:
        return dice_buttons.each_option(profile, situation, move, [pick])
    return [replace(dice_buttons.single(profile, situation, move, []), name="Roll")]
