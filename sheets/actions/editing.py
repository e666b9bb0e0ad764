"""Setting a sheet's values by hand, since the table outranks the app."""

from campaign.actions import slips
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.belongings import items
from rules.engine.characters import blanks, characters, move_picks, table_sheet
from rules.engine.combat import by_hand, wounds
from rules.engine.core import questions, tracks
from rules.engine.core.effects import with_figures
from rules.engine.core.profile import Profile, retired_name
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import holds
from rules.engine.relations import go_round, highlights, hx
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, HxLink
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import held_within
from rules.typed import capital, clamp, listed


def _editing(table: Table, character: Character) -> Question:
    rules = table.rules
    fields = [questions.name(value=character.name)]
    fields += [
        questions.text(f"detail:{key}", detail.name, character.details.get(key, ""))
        for key, detail in rules.details.items()
    ]
    fields += blanks.fields(Profile(table, character), character)
    fields += [
        questions.number(
            f"stat:{key}", stat.name, stat.within(character.stats.get(key, 0)), stat.min, stat.max
        )
        for key, stat in rules.stats.items()
    ]
    if rules.highlights:
        stats, now = questions.stats(table), character.highlights.values()
        fields.append(questions.pick("highlights", "Highlighted", stats, now, least=0, most=2))
    if flags := _conditions(table):
        fields.append(questions.any_of("flags", "", flags, character.flags, section="Conditions"))
    text = "Stats are set here as they are before moves and conditions change them."
    return with_figures(Profile(table, character), Question(f"Edit {character.name}", fields, text))


def _conditions(table: Table) -> list[Option]:
    flags = table.rules.flags.items()
    return [Option(key, flag.name, flag.text) for key, flag in flags if flag.holder == "character"]


@action("edit-character", asks=_editing)
def edit_character(table: Table, character: Character, answers: Answers) -> None:
    rules = table.rules
    if answers.text("name") != character.name:
        table.say(Event.EDITED, f"{character.name} is now called {answers.text('name')}", character)
        items.follow_rename(table, character.name, answers.text("name"))
        character.name = answers.text("name")
        characters.check_name(table, character)
    for key, detail in rules.details.items():
        if (text := answers.text(f"detail:{key}")) != character.details.get(key, ""):
            tracks.put(character.details, key, text)
            table.say(
                Event.EDITED, f"{character.name}: {detail.name} is now {text or 'blank'}", character
            )
    blanks.fill(table, character, answers)
    for key in rules.stats:
        characters.set_stat(table, character, key, answers.number(f"stat:{key}"))
    if rules.highlights:
        highlights.set_by_hand(table, character, answers.picks("highlights"))
    # Only those that were ticked or unticked, since one may switch another.
    ticked, before = answers.picks("flags"), set(character.flags)
    for flag in _conditions(table):
        if (flag.key in ticked) != (flag.key in before):
            by_hand.set_flag(table, character, flag.key, flag.key in ticked)


@action("hx")
def change_hx(act: Act, link: HxLink, step: int) -> None:
    table = act.table
    if abs(step) == 1 and step * link.value < 0 and slips.take_back_reset(act, link, "value"):
        return
    owner, other = table.get(Character, link.owner), table.get(Character, link.other)
    hx.change(table, owner, other, clamp(step, -9, 9))


@action("go-round", MC_ONLY)
def begin_go_round(table: Table) -> None:
    if not table.rules.hx:
        raise Refusal("not-in-this-game", "This game has no go-round.")
    table.headline(Event.ASKED, f"The {table.rules.hx_name} go-round begins")
    go_round.begin(table)


@action("call-for-highlights")
def call_for_highlights(table: Table, character: Character) -> None:
    table.check_in_play(character)
    highlights.check_unlocked(table, character)
    character.highlights_locked = False
    highlights.call_for(table, character)


@action("wound")
def wound(
    table: Table, character: Character, ladder: str, level: str, to: int, step: int = 0
) -> None:
    """A slot sends a step, so that taps made before the last was drawn all count."""
    wanted = wounds.count(character, ladder, level) + step if step else to
    wounds.set_count(table, character, ladder, level, wanted)


@action("hold")
def hold(act: Act, character: Character, hold: str, step: int) -> None:
    if hold not in character.holds or not act.seat.sees(held_within(hold)):
        raise Refusal("no-hold", f"{character.name} has no hold left for that.")
    holds.set_to(act.table, character, hold, character.holds[hold] + step)


def _editing_moves(table: Table, character: Character) -> Question:
    profile, moves = Profile(table, character), table.rules.moves
    held = [
        Option(key, moves[key].name if key in moves else f"{retired_name(key)} (retired)")
        for key in character.moves
    ]
    open_moves = [
        *move_picks.playbook_moves(profile, own=True),
        *(
            Option(key, moves[key].name, group=group.name)
            for group in profile.playbook.move_groups.values()
            for key in group.moves
            if key not in character.moves
        ),
        *move_picks.playbook_moves(profile, own=False),
    ]
    advanceable = [Option(key, move.name) for key, move in moves.items() if move.advanced]
    fields = [
        questions.any_of(
            "kept", f"{capital(table.rules.words.playbook)} moves", held, character.moves
        ),
        questions.select("new", "Add a move", [Option("", "None"), *open_moves]),
        questions.any_of("advanced", "Advanced moves", advanceable, character.advanced),
    ]
    text = "Improvements do this by themselves. This is for setting things right by hand."
    return Question(f"Edit {character.name}'s moves", [f for f in fields if f.options], text)


@action("edit-moves", asks=_editing_moves)
def edit_moves(table: Table, character: Character, answers: Answers) -> None:
    characters.edit_moves(table, character, answers.picks("kept"), answers.text("new"))
    if set(answers.picks("advanced")) != set(character.advanced):
        character.advanced = answers.picks("advanced")
        names = listed([table.rules.moves[key].name for key in character.advanced])
        table.say(Event.EDITED, f"{character.name}'s advanced moves: {names or 'none'}", character)


@action("edit-table", asks=table_sheet.question)
def edit_table(table: Table, answers: Answers) -> None:
    table_sheet.edit(table, answers)
