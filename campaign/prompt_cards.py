"""Something that waits, ready to be drawn."""

from dataclasses import dataclass

from campaign.viewing import View
from rules.engine import prompts
from rules.engine.pieces import Prompt, Sheet
from rules.engine.questions import Field, Question

# More options than this, or a longer text, are read in a dialog, not on the card.
_ON_THE_CARD = 6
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


def only_pick(question: Question) -> Field | None:
    fields = [field for field in question.fields if not field.section]
    if len(fields) == 1 and fields[0].kind == "pick" and fields[0].least == fields[0].most == 1:
        return fields[0]
    return None


def prompt_card(view: View, prompt: Prompt, *, named: bool = False) -> PromptCard:
    waiting, question = prompts.opened(view.table, prompt)
    pick = only_pick(question)
    if pick and (
        len(pick.options) > _ON_THE_CARD
        or (prompt.lasting and any(o.text or len(o.name) > 26 for o in pick.options))
    ):
        pick = None
    needs_dialog = any(not field.section for field in question.fields)
    owner = view.table.find(Sheet, prompt.owner) if named else None
    return PromptCard(
        id=prompt.id,
        question=question,
        detail=question.text if len(question.text) < _DETAIL or not question.fields else "",
        whose=owner.name if owner else "",
        dismissal=waiting.dismissal if view.is_mc or not prompt.lasting else "",
        pick=pick,
        needs_dialog=needs_dialog,
        has_options=any(field.section for field in question.fields)
        and (bool(pick) or not needs_dialog),
    )
