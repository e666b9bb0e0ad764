"""Rolling a real move inside a private thread, or asking one of its members to."""

from campaign.talk import threads
from campaign.writes.registry import Act, action
from rules.engine.core import questions
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Option, Question, first
from rules.engine.moves import settling
from rules.engine.state.pieces import Character
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC, seats_in
from sheets.actions import rolling


def _audience(act: Act) -> str:
    """With no thread named, it is between this seat and the MC."""
    return rolling.audience_meant(act) or threads.chosen(act.snapshot, act.seat, [MC])


def _rollable(table: Table, sheet: Character) -> list[Option]:
    options = [
        Option(key, move.name, group=move.group)
        for key, move in Profile(table, sheet).moves.items()
        if move.results and move.playable and move.by == "player" and not move.assists
    ]
    stats = table.rules.stats.items()
    return options + [Option(settling.BARE + key, s.name, group="A bare stat") for key, s in stats]


def _own_roll(act: Act) -> Question:
    own = act.table.played_by(act.seat.key)
    if not own:
        raise Refusal(
            "nobody-to-pick", "You have no character in play. Type /r 2d6 for plain dice."
        )
    whose = questions.select("whose", "Who rolls", questions.named(own), first(act.posted, "whose"))
    sheet = act.table.get(Character, whose.value[0])
    which = questions.select(
        "which", "Move", _rollable(act.table, sheet), first(act.posted, "which")
    )
    asked = rolling.move_question(act, sheet, which.value[0])
    which.hint = asked.text
    fields = [whose] * (len(own) > 1) + [which, *asked.fields]
    return Question("Roll in private", fields, live=True, button="Roll in private")


def _question(act: Act) -> Question:
    audience = _audience(act)
    if act.seat.is_mc:
        seats = seats_in(audience) or [""]
        asked = rolling.request_question(act, [s for s in act.table.living() if s.seat in seats])
        asked.title, who = "Ask for a private roll", asked.fields[0]
        if len(who.options) == 1:
            who.value = [who.options[0].key]
    else:
        asked = _own_roll(act)
    asked.text = f"Seen only by {threads.members(act.snapshot, act.seat, audience)}."
    return asked


@action("roll-in-private", asks=_question)
def roll_in_private(act: Act) -> None:
    """Takes the thread's audience as `to`."""
    asked, table = _question(act), act.table
    table.within = _audience(act)
    if act.seat.is_mc:
        rolling.ask_roll(table, asked.read(table, act.posted))
        return
    # The move reads its own answers.
    picked = Question("", [f for f in asked.fields if f.name in ("whose", "which")]).read(
        table, act.posted
    )
    sheet = table.find(Character, picked.text("whose")) or table.played_by(act.seat.key)[0]
    act.posted = {**act.posted, "to": [table.within]}
    rolling.roll(act, sheet, picked.text("which"))
