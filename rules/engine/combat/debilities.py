"""The offer of a debility in place of a blow's harm, which stands only while it would help."""

from rules.engine.combat import casualties
from rules.engine.core import clocks, questions, tracks
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, serial_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import Segments
from rules.schema.mechanisms import HarmRules


def _rules_of(table: Table) -> HarmRules:
    if table.rules.harm is None:
        raise Refusal("not-in-this-game", "This game has no debilities.")
    return table.rules.harm


def _spare(table: Table, sheet: Character) -> list[str]:
    return [key for key in _rules_of(table).debilities if key not in sheet.flags]


def offer(table: Table, sheet: Character, before: int, marked: int, *, same_blow: bool) -> None:
    """A blow that has just landed on `before` segments marked `marked` more.

    What the harm move adds is more of the same blow, and joins its offer.
    """
    rules = _rules_of(table)
    waiting = OfferingDebility.open_for(table, sheet.id)
    if same_blow and waiting:
        relief = OfferingDebility.data_of(waiting[-1])
        relief["relief"] = min(relief["relief"] + marked, casualties.harm_track(table).max)
    elif _spare(table, sheet):
        stop = max(before, rules.debility_stops_at)
        fatal = rules.dead in sheet.flags
        OfferingDebility.leave(
            table, sheet, {"stop": stop, "relief": before + marked - stop, "fatal": fatal}
        )


class Relief(Payload):
    # How many segments it takes back, and where the harm then stops.
    relief: Segments
    stop: Segments
    fatal: bool


class OfferingDebility(Waiting[Relief]):
    key = "debility"
    dismissal = "Keep the harm"
    grave = True
    outlives_owner = True

    @property
    def harm_after(self) -> int:
        """Later harm stays, and harm erased meanwhile is not erased twice."""
        now = casualties.harm_on(self.table, self.sheet)
        return int(max(now - self.data["relief"], min(now, self.data["stop"])))

    def helps(self) -> bool:
        table, sheet = self.table, self.sheet
        if not _spare(table, sheet):
            return False
        if _rules_of(table).dead in sheet.flags:
            return bool(self.data["fatal"])
        return self.harm_after < casualties.harm_on(table, sheet)

    def question(self) -> Question:
        if not self.helps():
            raise Refusal("would-change-nothing", "A debility would change nothing now.")
        flags = self.rules.flags
        spare = _spare(self.table, self.sheet)
        options = [Option(key, flags[key].name, flags[key].text) for key in spare]
        stop = clocks.reading(casualties.harm_track(self.table), self.harm_after)
        text = f"It is permanent, and your harm stops at {stop}."
        return Question("Take a debility instead?", [questions.pick("debility", "", options)], text)

    def answer(self, answers: Answers) -> None:
        self.take(answers.text("debility"))

    def take(self, debility: str) -> None:
        table, sheet, rules = self.table, self.sheet, _rules_of(self.table)
        table.headline(Event.DEBILITY, f"{sheet.name} takes a debility", sheet)
        self._lower_later_stops(casualties.harm_on(table, sheet) - self.harm_after)
        tracks.set_flag(table, sheet, debility, True)
        tracks.set_track(table, sheet, rules.track, self.harm_after)
        if rules.dead and self.data["fatal"]:
            tracks.set_flag(table, sheet, rules.dead, False)

    def _lower_later_stops(self, by: int) -> None:
        """Later blows now landed on less harm, so the order of answering makes no difference."""
        lowest = _rules_of(self.table).debility_stops_at
        for other in self.open_for(self.table, self.sheet.id):
            if serial_of(other.id) > serial_of(self.prompt.id):
                other.data["stop"] = max(lowest, other.data["stop"] - by)


def offer_of(table: Table, holder: Holder, flag: str) -> OfferingDebility | None:
    """The latest offer that this flag would answer, if it is a debility still to be taken."""
    if not (table.rules.harm and isinstance(holder, Character) and flag in _spare(table, holder)):
        return None
    offers = [OfferingDebility(table, each) for each in OfferingDebility.open_for(table, holder.id)]
    return next((each for each in reversed(offers) if each.helps()), None)


@tracks.watchers.register
def _withdraw_idle_offers(table: Table, sheet: Character, key: str) -> None:
    rules = table.rules.harm
    if rules and key in (rules.track, rules.dead, *rules.debilities):
        for prompt in OfferingDebility.open_for(table, sheet.id):
            if not OfferingDebility(table, prompt).helps():
                table.remove(prompt)
                table.say(
                    Event.ANSWERED, f"{sheet.name}'s offer of a debility no longer applies.", sheet
                )
