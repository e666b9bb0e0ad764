"""What is still open for a character, or for the MC. It is read from the table as it is now."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.drawing.folds import first_few, the_rest
from campaign.drawing.viewing import View
from campaign.recaps.story import stars_and_wishes
from rules.engine.combat import wounds
from rules.engine.core import clocks, prompts, tracks
from rules.engine.moves import holds
from rules.engine.relations import debts, ties
from rules.engine.running import people
from rules.engine.state.pieces import Character, Prompt, Threat
from rules.engine.state.values import EVERYONE
from rules.typed import capital, tallied


class Open(NamedTuple):
    label: str
    text: str
    secret: bool = False


def of_a_character(view: View, sheet: Character) -> list[Open]:
    # The marks change at most taps, and the rest seldom.
    rest = view.table.remembered(("unfinished", sheet.id), lambda: _besides_marks(view, sheet.id))
    return _rows(Open("You are at", ", ".join(_marks(view, sheet))), *rest)


def _besides_marks(view: View, sheet_id: str) -> tuple[Open, ...]:
    table = view.table
    sheet = table.get(Character, sheet_id)
    waiting = [prompt for prompt in table.of(Prompt, sheet.id) if not prompt.for_mc]
    held = [f"{each.left}{each.on} for {each.name}" for each in holds.of(table, sheet)]
    counted = [
        ties.in_brief(table, tie)
        if tie.value and tie.owner == sheet.id
        else ties.sentence(table, tie)
        for tie in ties.of(table, sheet.id)
        if tie.value > 0 or debts.debtor(table, tie)
    ]
    return (
        Open("Waiting on you", _titles(view, waiting)),
        Open("Hold", "; ".join(held)),
        Open("Unsettled", "; ".join(counted)),
    )


def of_the_mc(view: View, session: int) -> list[Open]:
    table = view.table
    running = table.where(Threat, lambda each: each.has_countdown and not each.archived)
    readings: dict[bool, list[str]] = {False: [], True: []}
    for threat in running:
        spec = tracks.spec_of(table, threat, tracks.COUNTDOWN)
        marked = tracks.standing(table, threat, tracks.COUNTDOWN)
        if 0 < marked < spec.max and not people.is_dead(table, threat):
            is_secret = table.audience(threat, tracks.ITS_COUNTDOWN) != EVERYONE
            readings[is_secret].append(f"{threat.name} {clocks.reading(spec, marked)}")
    return _rows(
        Open("Running", ", ".join(readings[False])),
        Open("Running unseen", ", ".join(readings[True]), secret=True),
        *(Open(f"{each.name}'s wish", each.wish) for each in stars_and_wishes(view, session)),
    )


def _rows(*rows: Open) -> list[Open]:
    return [row._replace(text=capital(row.text)) for row in rows if row.text]


def _titles(view: View, waiting: list[Prompt]) -> str:
    asked = (prompts.opened(view.table, each, in_brief=True)[1] for each in first_few(waiting))
    more = [f"{len(rest)} more"] if (rest := the_rest(waiting)) else []
    return " · ".join([*tallied(question.title for question in asked), *more])


def _marks(view: View, sheet: Character) -> Iterator[str]:
    """Clocks that have been marked, a forward not yet used, and wounds."""
    profile = view.profile(sheet)
    for key, spec in profile.tracks.items():
        holder = profile.holder_of(key)
        matters = spec.shape == "countdown" or spec.fleeting
        if matters and holder and (marked := tracks.standing(view.table, holder, key)):
            yield f"{spec.name} {clocks.reading(spec, marked)}"
    for key, ladder in view.rules.ladders.items():
        yield from tallied(
            f"{name} {ladder.item}"
            for level, name in ladder.levels.items()
            for _ in range(wounds.count(sheet, key, level))
        )
