"""Love letters: written in private, delivered to one character, and used once."""

from rules.engine.core import custom_moves, questions
from rules.engine.core.custom_moves import DICE_ALONE, UNROLLED
from rules.engine.core.effects import Situation
from rules.engine.core.questions import Answers, Field, Option, Posted, Question
from rules.engine.moves import rolls
from rules.engine.moves.tiers import typeset
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Letter, Prompt, Roll, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, NAME_LIMIT
from rules.schema.moves import Move

_MOST_PICKS = 5
# A list of bad news: the better the roll, the less of it is true. From the best tier down.
_USUAL_PICKS = ("1", "2", "mc:2")
_WHEN = {
    "posted": "As the next game session starts",
    "delivered": "Now",
    "draft": "Not yet: keep it as a draft",
}


def writing(table: Table, letter: Letter, posted: Posted) -> Question:
    if letter.stage == "used":
        raise Refusal("used-already", "That letter has been used, and stays as it was.")
    if letter.revealed:
        raise Refusal("not-on-offer", "The table has read that letter, so it stays as it was.")
    form, stats = letter.form, questions.stats(table)
    dice = [Option("", "No dice"), *stats, Option(DICE_ALONE, "Dice alone")]
    roll = questions.select("roll", "They roll", dice, form.get("roll", ""))
    text = questions.long_text("text", "The letter", form.get("text", ""))
    text.least = 1
    hint = "Optional. One to a line."
    options = questions.long_text(
        "options", "A list to pick from", form.get("options", ""), hint=hint
    )
    fields = [
        *([] if letter.has_arrived else [_addressee(table, letter)]),
        questions.text("name", "Title", letter.name, most=NAME_LIMIT, hint="Optional"),
        text,
        roll,
        options,
    ]
    is_rolled, has_list = (
        any(map(str.strip, posted.get(f.name, f.value))) for f in (roll, options)
    )
    for n, tier in enumerate(reversed(table.rules.results) if is_rolled else [UNROLLED]):
        fields += _tier(letter, tier, _USUAL_PICKS[min(n, 2)] if has_list else "")
    if not letter.has_arrived:
        when = [Option(key, name) for key, name in _WHEN.items()]
        fields.append(questions.select("when", "Deliver it", when, letter.stage))
    title = "Edit the love letter" if letter.id else "Write a love letter"
    return Question(title, fields, "Only you and its reader will see it, or its roll.", live=True)


def _addressee(table: Table, letter: Letter) -> Field:
    living = [sheet.id for sheet in table.living()]
    readers = table.where(Character, lambda sheet: sheet.id in (*living, letter.owner))
    if not readers:
        raise Refusal("nobody-to-pick", "There is nobody to write to yet.")
    return questions.select("owner", "To", questions.named(readers), letter.owner)


def _tier(letter: Letter, tier: str, usual_picks: str) -> list[Field]:
    form, fields = letter.form, []
    on = "" if tier == UNROLLED else f"On {typeset(tier)}"
    if usual_picks:
        counts = range(1, _MOST_PICKS + 1)
        options = [Option("", "Nothing is picked")]
        options += [Option(str(n), f"They pick {n}") for n in counts]
        options += [Option(f"mc:{n}", f"You pick {n}") for n in counts]
        chosen = form.get(f"{tier}:picks", "" if "options" in form else usual_picks)
        fields.append(questions.select(f"{tier}:picks", on or "Picks", options, chosen))
    if on:
        said = questions.text(f"{tier}:text", on, form.get(f"{tier}:text", ""))
        if usual_picks:
            said.label = f"{on}, also say"
        fields.append(said)
    return fields


def write(table: Table, letter: Letter, answers: Answers) -> None:
    was, is_new = (letter.name, letter.owner, letter.form, letter.stage), not letter.id
    letter.owner = answers.text("owner") or letter.owner
    letter.name = answers.text("name") or "A love letter"
    names = sorted(answers.given.keys() - {"name", "owner", "when"})
    letter.form = {name: text for name in names if (text := answers.text(name))}
    when = answers.text("when")
    if when in ("draft", "posted"):
        letter.stage = when
    if is_new:
        table.add(letter)
    if when == "delivered":
        deliver(table, letter)
    elif is_new or was != (letter.name, letter.owner, letter.form, letter.stage):
        text = f"Love letter for {_reader(table, letter).name}: {letter.name}"
        table.headline(Event.SETUP, text, letter, to=MC)


def _reader(table: Table, letter: Letter) -> Character:
    return table.get(Character, letter.owner)


def deliver(table: Table, letter: Letter) -> None:
    if letter.has_arrived:
        return
    reader = _reader(table, letter)
    table.check_in_play(reader)
    letter.stage = "delivered"
    table.headline(Event.LETTER, f"A letter for {reader.name}", letter, reader)


def deliver_posted(table: Table) -> None:
    """As a game session starts. A letter for someone who is not there waits for another."""
    for letter in table.where(Letter, lambda letter: letter.stage == "posted"):
        reader = _reader(table, letter)
        if reader.step or table.is_out(reader) or reader.id in table.game.absent:
            table.say(Event.SETUP, f"Your letter for {reader.name} is kept back.", letter)
        else:
            deliver(table, letter)


def reading(table: Table, letter: Letter, roll: Roll | None = None) -> Question:
    """The letter in full, with what came of it."""
    move = rolls.move_for(table, letter.id)
    given = [
        f"On {typeset(tier)}: {result.text}" for tier, result in reversed(move.results.items())
    ]
    if not move.results and (picks := custom_moves.result_text(table, letter, UNROLLED)):
        given.append(picks)
    given += [f"• {option}" for option in custom_moves.options_of(letter)]
    if roll:
        given.append(f"Rolled: {roll.total}, which counts as {roll.tier}.".replace("-", "−"))
    given += [f"Picked: {pick}" for pick in picked(letter, roll)]
    return Question(letter.name, text=move.text, given=given, button="Close", is_prose=True)


def picked(letter: Letter, roll: Roll | None) -> list[str]:
    return roll.chosen if roll and roll.chosen else letter.chosen


def _begun(table: Table, letter: Letter) -> tuple[Situation, Move]:
    if letter.stage == "used":
        raise Refusal("used-already", "That letter has been used already.")
    if not letter.has_arrived:
        raise Refusal("not-on-offer", "That letter has not been delivered yet.")
    situation = Situation(table, _reader(table, letter), move=letter.id)
    return situation, rolls.move_for(table, letter.id)


def using(table: Table, letter: Letter) -> Question:
    situation, move = _begun(table, letter)
    asked = reading(table, letter)
    asked.fields = rolls.question(situation, move).fields
    if move.results:
        _, added = rolls.stat_rolled(situation.profile, situation, move)
        asked.button = f"Roll + {added['name']}" if added["name"] else "Roll the dice"
    else:
        asked.button = "Go on to the picks" if move.effects else "I have read it"
    return asked


def use(table: Table, letter: Letter, posted: Posted) -> None:
    situation, move = _begun(table, letter)
    table.check_in_play(_reader(table, letter))
    table.within = table.audience(letter)
    table.relied_on.add(f"{letter.id}/revealed")
    letter.stage = "used"
    rolls.make(situation, move, posted)
    letter.roll = table.rolled.id if table.rolled else ""


@rolls.before_asking.register
def _is_no_ordinary_move(situation: Situation, move: Move) -> None:
    if kind_of(situation.move) == Letter.kind and situation.table.find(Letter, situation.move):
        raise Refusal("not-on-offer", "A letter is used by opening it.")


def raised(prompt: Prompt) -> str:
    """The id of the letter whose picks these are, if they are a letter's."""
    move = prompt.scene["move"] if prompt.scene else ""
    return move if kind_of(move) == Letter.kind and move.partition("-")[2].isdigit() else ""


def reveal(table: Table, letter: Letter) -> None:
    """The table must hold its roll, however old. What is yet to be picked is picked in the open."""
    if not letter.has_arrived:
        raise Refusal("not-on-offer", "That letter has not been delivered yet.")
    if letter.revealed:
        return
    letter.revealed, reader = True, _reader(table, letter)
    table.relied_on.add(f"{letter.id}/stage")
    if roll := table.find(Roll, letter.roll):
        roll.within, table.rolled = EVERYONE, roll
    for prompt in table.where(Prompt, lambda prompt: raised(prompt) == letter.id):
        prompt.within = EVERYONE
    table.headline(Event.LETTER, f"{reader.name}'s letter is shown: {letter.name}", letter, reader)
    for text in (
        letter.form.get("text", ""),
        *(f"Picked: {each}" for each in picked(letter, roll)),
    ):
        table.say(Event.TOLD, text, letter)


def remove(table: Table, letter: Letter) -> None:
    text = f"Removed the letter for {_reader(table, letter).name}: {letter.name}"
    table.headline(Event.SETUP, text, letter, to=MC)
    for prompt in table.where(Prompt, lambda prompt: raised(prompt) == letter.id):
        table.remove(prompt)
    table.remove(letter)
