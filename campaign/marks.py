"""Marking any clock by hand, and answering whatever waits."""

from campaign import markup
from campaign.actions import Act, action
from rules.engine import prompts, tracks
from rules.engine.pieces import Holder, Prompt
from rules.engine.questions import Question
from rules.engine.refusal import Refusal
from rules.engine.table import Table


@action("mark")
def mark(table: Table, holder: Holder, track: str, step: int = 1, to: int | None = None) -> None:
    """− and + send a step, so two people's taps both count. A wedge sends the value to set."""
    if to is None:
        tracks.mark(table, holder, track, step)
    else:
        tracks.set_track(table, holder, track, to)


@action("switch")
def switch(table: Table, holder: Holder, flag: str, on: bool) -> None:
    if flag not in table.rules.flags:
        raise Refusal("The rules no longer have that.")
    tracks.set_flag(table, tracks.pilot_of(table, holder), flag, on)


def _what_waits(act: Act, prompt: Prompt) -> Question:
    return prompts.opened(act.table, prompt, act.posted)[1]


@action("answer", asks=_what_waits)
def answer(act: Act, prompt: Prompt) -> None:
    act.entry.quiet = prompt.asks == prompts.Notice.key
    prompts.answer(act.table, prompt, act.posted)
    for raised in act.table.of(Prompt, prompt.owner):
        is_next_step = raised.entry == act.table.entry and raised.for_mc == prompt.for_mc
        if is_next_step and raised.asks != prompts.Notice.key and prompt.lasting:
            act.then_ask = act.then_ask or markup.to("answer", prompt=raised.id)


@action("dismiss")
def dismiss(act: Act, prompt: Prompt) -> None:
    if prompt.lasting and not act.seat.is_mc:
        mc = act.table.rules.words.mc
        raise Refusal(f"This waits until you answer it, or the {mc} clears it.")
    prompts.dismiss(act.table, prompt)
