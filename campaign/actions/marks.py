"""Marking any clock by hand, and answering whatever waits."""

from campaign.actions import slips
from campaign.drawing import markup
from campaign.writes.registry import Act, action
from rules.engine.combat import by_hand
from rules.engine.core import prompts, questions, tracks
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.state.pieces import Holder, Prompt
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table


@action("mark")
def mark(act: Act, holder: Holder, track: str, step: int = 1, to: int | None = None) -> None:
    """− and + send a step, so two people's taps both count. A wedge sends the value to set."""

    def set_by_hand(table: Table, value: int | None) -> None:
        by_hand.set_track(table, table.get(Holder, holder.id), track, value or 0)

    spec = tracks.spec_of(act.table, holder, track)
    act.check_by_hand(spec)
    one_back = step == -1 if to is None else to == spec.max - 1
    if spec.shape == "boxes" and one_back and slips.take_back_reset(act, holder, f"tracks.{track}"):
        return
    was = tracks.standing(act.table, holder, track)
    if to is None and step > 0:
        tracks.mark(act.table, holder, track, step)
    else:
        set_by_hand(act.table, was + step if to is None else to)
    if (now := tracks.standing(act.table, holder, track)) != was:
        slips.take_back_slips(act, holder, f"tracks.{track}", now, set_by_hand)


def _counting(table: Table, holder: Holder, track: str) -> Question:
    spec, now = tracks.spec_of(table, holder, track), tracks.standing(table, holder, track)
    amount = questions.number("amount", "How much", None, 0, spec.max)
    ways = [Option("add", "Gain it"), Option("take", "Spend it"), Option("set", "Set it to that")]
    fields = [amount, questions.pick("way", "", ways, ["add"])]
    return Question(f"{tracks.label(table, holder, track)} {now}", fields)


@action("count", asks=_counting)
def count(act: Act, holder: Holder, track: str, answers: Answers) -> None:
    """For a counter that moves by more than − and + can bear."""
    table = act.table
    act.check_by_hand(tracks.spec_of(table, holder, track))
    now, amount = tracks.standing(table, holder, track), answers.number("amount")
    if not answers.text("amount"):
        raise Refusal("needs-answer", "“How much” needs an answer.")
    wanted = {"add": now + amount, "take": now - amount}.get(answers.text("way"), amount)
    if wanted < tracks.spec_of(table, holder, track).least:
        table.forbid("cannot-afford", f"There is only {now} to spend.")
    by_hand.set_track(table, holder, track, wanted)


@action("switch")
def switch(act: Act, holder: Holder, flag: str, on: bool) -> None:
    if flag not in act.table.rules.flags:
        raise Refusal("dropped-from-rules", "The rules no longer have that.")
    act.check_by_hand(act.table.rules.flags[flag])
    pilot = tracks.pilot_of(act.table, holder)

    def set_by_hand(table: Table, value: bool | None) -> None:
        by_hand.set_flag(table, table.get(Holder, pilot.id), flag, bool(value))

    carrier = Profile(act.table, pilot).holder_of(flag)
    if carrier and (flag in carrier.flags) != on:
        set_by_hand(act.table, on)
        slips.take_back_slips(act, carrier, f"flags.{flag}", on, set_by_hand)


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
        raise Refusal("lasting", f"This waits until you answer it, or the {mc} clears it.")
    prompts.dismiss(act.table, prompt)
