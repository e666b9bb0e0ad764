"""Writing, delivering, using and revealing love letters."""

from campaign.storage import store
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Answers, Question
from rules.engine.running import letters
from rules.engine.state.pieces import Letter, Roll


def _draft(act: Act, letter: str) -> Letter:
    return act.table.get(Letter, letter) if letter else Letter(stage="posted")


def _writing(act: Act, letter: str = "") -> Question:
    return letters.writing(act.table, _draft(act, letter), act.posted)


@action("write-letter", MC_ONLY, asks=_writing)
def write_letter(act: Act, answers: Answers, letter: str = "") -> None:
    letters.write(act.table, _draft(act, letter), answers)


action("deliver-letter", MC_ONLY)(letters.deliver)
action("remove-letter", MC_ONLY)(letters.remove)


@action("use-letter", asks=letters.using)
def use_letter(act: Act, letter: Letter) -> None:
    letters.use(act.table, letter, act.posted)


def _its_roll(act: Act, letter: Letter) -> Roll | None:
    """It may be too old to be among the recent rolls. Whoever reads the letter may see it."""
    if letter.roll and not act.table.find(Roll, letter.roll):
        act.table.bring_back(store.old_rolls(act.campaign.pk, [letter.roll]))
    return act.table.find(Roll, letter.roll)


def _reading(act: Act, letter: str) -> Question:
    found = act.seen.get(Letter, letter)
    return letters.reading(act.table, found, _its_roll(act, found))


@action("read-letter", asks=_reading)
def read_letter(act: Act, letter: str) -> None:
    """Its dialog is all there is to it."""
    act.seen.get(Letter, letter)


def _revealing(letter: Letter) -> Question:
    text = f"Everyone will read “{letter.name}” in the log, with its roll and what was picked."
    return Question("Show this letter to the table?", text=text, button="Reveal")


@action("reveal-letter", asks=_revealing)
def reveal_letter(act: Act, letter: Letter) -> None:
    _its_roll(act, letter)
    letters.reveal(act.table, letter)
