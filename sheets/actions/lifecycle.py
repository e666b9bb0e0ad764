"""Creating a character, handing one over, retiring one, and removing one for good."""

from campaign.models import Role
from campaign.storage import store
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.characters import characters, creation, removal
from rules.engine.characters.creation import Creation
from rules.engine.core import questions
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.running import handing_over
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table

CHARACTERS_EACH = 2


def sheet_address(act: Act, sheet: Character) -> str:
    return f"/at/{act.seat.slug}/?character={sheet.id}"


def check_room(table: Table, seat_key: str) -> None:
    played = table.where(
        Character, lambda sheet: sheet.seat == seat_key and not table.is_out(sheet)
    )
    if len(played) < CHARACTERS_EACH:
        return
    if any(sheet.step for sheet in played):
        advice = "Discard the unfinished one first."
    else:
        advice = f"The {table.rules.words.mc} can retire one, or allow another."
    table.forbid("at-limit", f"A player has at most {CHARACTERS_EACH} characters. {advice}")


def make_room(table: Table, seat_key: str) -> None:
    """For a ready-made character. The blank start that every player is given is only in the way."""
    for blank in table.where(Character, lambda s: s.seat == seat_key and not s.name):
        table.remove(blank)
    check_room(table, seat_key)


@action("new-character", quiet=True)
def new_character(act: Act) -> None:
    seat_key = "" if act.seat.is_mc else act.seat.key
    if seat_key:
        check_room(act.table, seat_key)
    act.table.headline(Event.EDITED, "Began a new character")
    act.entry.leads_to = sheet_address(act, creation.begin(act.table, seat_key))


@action("create", quiet=True)
def create(act: Act, character: Character, step: str) -> None:
    Creation(act.table, character, act.posted).advance(step)
    act.entry.quiet = bool(character.step)
    if act.table.title is None:
        act.table.headline(Event.EDITED, f"Creating {character.name or 'a character'}", character)


@action("create-back", quiet=True)
def create_back(table: Table, character: Character, step: str) -> None:
    Creation(table, character).go_back(step)
    table.headline(
        Event.EDITED, f"Creating {character.name or 'a character'}: back a step", character
    )


@action("discard-character")
def discard_character(act: Act, character: Character) -> None:
    if not character.step:
        raise Refusal(
            "in-play", f"{character.name} is in play, and can be retired but not discarded."
        )
    act.table.headline(
        Event.EDITED, f"Discarded the unfinished {character.name or 'character'}", character
    )
    act.table.remove(character)
    act.entry.leads_to = f"/at/{act.seat.slug}/"


def _handing_over(act: Act, character: Character) -> Question:
    seats = [s for s in act.snapshot.seats.values() if s.role == Role.PLAYER and not s.revoked]
    options = [*(Option(s.key, s.name) for s in seats), Option("nobody", "Nobody: you keep it")]
    field = questions.pick("seat", "Played by", options, [character.seat or "nobody"])
    return Question(f"Hand over {act.table.name(character)}", [field])


@action("hand-over", MC_ONLY, asks=_handing_over)
def hand_over(act: Act, character: Character, answers: Answers) -> None:
    table, seat = act.table, act.snapshot.seats.get(answers.text("seat"))
    seat_key = seat.key if seat else ""
    if character.seat == seat_key:
        return
    table.headline(
        Event.SEATING, f"{table.name(character)} goes to {(seat or act.seat).name}", character
    )
    if seat_key:
        make_room(table, seat_key)
    handing_over.give(table, character, seat_key)


@action("retire", MC_ONLY)
def retire(table: Table, character: Character, retired: bool) -> None:
    if character.step:
        raise Refusal("unfinished", "That character is not finished. Discard it instead.")
    if not retired:
        characters.check_name(table, character)
    characters.set_retired(table, character, retired)


def _removing(table: Table, character: Character) -> Question:
    text = (
        "Their sheet, belongings and notes go, and so does whatever waits on them. "
        "The log keeps what they did, and can undo this."
    )
    if not (character.step or character.retired):
        text += " To keep the sheet, retire them instead."
    return Question(f"Remove {character.name or 'this character'} for good?", text=text)


@action("remove-character", MC_ONLY, asks=_removing)
def remove_character(act: Act, character: Character, leave: bool = False) -> None:
    """`leave` is for the character's own page, which would be left empty."""
    rows = store.row_models()[Roll.kind]._default_manager
    serials = rows.filter(campaign=act.campaign.pk, owner=character.id).values_list("serial")
    ids = [f"{Roll.kind}-{serial}" for (serial,) in serials]
    act.table.bring_back(store.old_rolls(act.campaign.pk, ids))
    removal.remove(act.table, character)
    if leave:
        act.entry.leads_to = f"/at/{act.seat.slug}/"
