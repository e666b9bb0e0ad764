"""Things that wait on someone. Each kind says what it asks, and what an answer does."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, NotRequired, TypeVar, cast, get_args

from pydantic import with_config
from typing_extensions import TypedDict

from rules.engine.core.effects import Situation, apply, with_figures
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Posted, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, Prompt, Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import CLOSED, EVERYONE, MC, Count, Number, Text, seats_in
from rules.schema import effects

log = logging.getLogger(__name__)


@with_config(CLOSED)
class Payload(TypedDict):
    """What a prompt keeps in its `data`. Each kind adds its keys, annotated as a piece's are."""


D = TypeVar("D", bound=Payload)


class Waiting(Generic[D]):
    """One kind of prompt. Subclasses name themselves with `key`, which is stored."""

    kinds: ClassVar[dict[str, type["Waiting[Any]"]]] = {}
    key: ClassVar[str]
    payload: ClassVar[Any]
    # It outlives the game session, and is undone apart from the play that raised it.
    lasting: ClassVar[bool] = False
    # Even when an answer raises it, it is something new and not a further step of that answer.
    stands_alone: ClassVar[bool] = False
    # It is still asked when its owner is dead or retired.
    outlives_owner: ClassVar[bool] = False
    dismissal: ClassVar[str] = "Dismiss"
    grave: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        for base in vars(cls).get("__orig_bases__", ()):
            (cls.payload,) = get_args(base)
        if "key" in vars(cls):
            Waiting.kinds[cls.key] = cls

    def __init__(self, table: Table, prompt: Prompt, posted: Posted | None = None) -> None:
        self.table = table
        self.rules = table.rules
        self.prompt = prompt
        self.data = self.data_of(prompt)
        self.posted = posted or {}

    @classmethod
    def leave(
        cls,
        table: Table,
        owner: Holder | None,
        data: D,
        *,
        for_mc: bool = False,
        situation: Situation | None = None,
    ) -> Prompt:
        for_mc = for_mc or not isinstance(owner, Character)
        return table.add(
            Prompt(
                owner=owner.id if owner else "",
                entry=table.entry,
                asks=cls.key,
                for_mc=for_mc,
                readers=MC if for_mc else EVERYONE,
                # What is earned in private is still on the sheet for all to see.
                within=EVERYONE if cls.lasting else table.within,
                lasting=cls.lasting,
                roll=situation.roll if situation else "",
                scene=situation.kept() if situation else None,
                data=dict(data),
            )
        )

    @classmethod
    def data_of(cls, prompt: Prompt) -> D:
        return cast(D, prompt.data)

    @classmethod
    def open_for(cls, table: Table, owner: str | None = None) -> list[Prompt]:
        return table.where(Prompt, lambda p: p.asks == cls.key and owner in (None, p.owner))

    @property
    def sheet(self) -> Character:
        return self.table.get(Character, self.prompt.owner)

    @property
    def profile(self) -> Profile:
        return Profile(self.table, self.sheet)

    def situation(self) -> Situation:
        if self.prompt.scene:
            return Situation.restored(self.table, self.prompt.scene, self.prompt.roll)
        return Situation(self.table, self.table.get(Holder, self.prompt.owner))

    @property
    def topic(self) -> str:
        """The key of what it is about, where one kind of prompt serves many."""
        return self.key

    def dormant(self) -> bool:
        """What waits on the dead or retired is not asked, but is kept in case they return."""
        owner = self.table.find(Holder, self.prompt.owner)
        return bool(owner and self.table.is_out(owner) and not self.outlives_owner)

    def holds_harm(self) -> bool:
        """Does harm hang on it? Then the end of a game session does not clear it by default."""
        return self.grave

    def question(self) -> Question:
        raise NotImplementedError

    def in_brief(self) -> Question:
        """Enough for its card. One whose form is costly, and only opens in a dialog, gives less."""
        return self.question()

    def answer(self, answers: Answers) -> None:
        raise NotImplementedError

    def dismissed(self) -> None:
        """What follows from leaving it unanswered."""


class Allowance(Payload):
    """For what a `pick` effect asks: how many, and up to what value."""

    count: Count
    max: Number | None


class Message(Payload):
    text: Text
    body: NotRequired[Text]


class Notice(Waiting[Message]):
    key = "notice"
    outlives_owner = True
    dismissal = ""

    def question(self) -> Question:
        return Question(self.data["text"], text=self.data.get("body", ""), button="OK")

    def answer(self, answers: Answers) -> None:
        self.table.headline(Event.ANSWERED, f"Read: {self.data['text']}", self.prompt)


class Outdated(Waiting[Payload]):
    """Stands in for a prompt whose rules, or whose subject, are gone."""

    dismissal = ""

    def question(self) -> Question:
        return Question("This no longer applies", text="What it asked about is gone.", button="OK")

    def answer(self, answers: Answers) -> None:
        self.table.headline(Event.ANSWERED, "Cleared something that no longer applied", to=MC)


class Broken(Waiting[Payload]):
    """Stands in for a prompt that Sitch failed to open. It may be earned, so it is kept."""

    def question(self) -> Question:
        text = "That is a fault in Sitch, and the server's log has the cause. It is kept meanwhile."
        return Question("This could not be opened", text=text, button="Try again")

    def answer(self, answers: Answers) -> None:
        raise Refusal(
            "broken-prompt", "This still cannot be opened. It is kept until Sitch is mended."
        )


def opened(
    table: Table, prompt: Prompt, posted: Posted | None = None, *, in_brief: bool = False
) -> tuple[Waiting[Any], Question]:
    try:
        waiting = Waiting.kinds[prompt.asks](table, prompt, posted)
        question = waiting.in_brief() if in_brief else waiting.question()
        sheet = table.find(Character, prompt.owner)
        if sheet and not question.is_prose:
            with_figures(Profile(table, sheet), question)
        return waiting, question
    except Refusal:
        waiting = Outdated(table, prompt)
    except Exception:
        log.exception("Could not open a prompt that asks “%s”", prompt.asks)
        waiting = Broken(table, prompt)
    return waiting, waiting.question()


def is_dormant(table: Table, prompt: Prompt) -> bool:
    kind = Waiting.kinds.get(prompt.asks)
    return bool(kind and kind(table, prompt).dormant())


def reaches_its_player(table: Table, prompt: Prompt) -> bool:
    """If not, the MC answers: it came of private play that its player had no part in, say."""
    sheet, audience = table.find(Character, prompt.owner), prompt.audience()
    if prompt.for_mc or not (sheet and sheet.seat):
        return False
    return audience == EVERYONE or sheet.seat in seats_in(audience)


def awake(table: Table) -> list[Prompt]:
    return [prompt for prompt in table.all(Prompt) if not is_dormant(table, prompt)]


def answer(table: Table, prompt: Prompt, posted: Posted) -> None:
    waiting, question = opened(table, prompt, posted)
    if is_dormant(table, prompt):
        raise Refusal(
            "out-of-play", "That concerns someone who is dead or retired, so it is no longer asked."
        )
    answers = question.read(table, posted)
    with closing(table, prompt):
        waiting.answer(answers)


def dismiss(table: Table, prompt: Prompt) -> None:
    waiting, question = opened(table, prompt)
    with closing(table, prompt):
        waiting.dismissed()
    if table.title is None:
        table.headline(Event.ANSWERED, f"Dismissed: {question.title}", prompt)


@contextmanager
def closing(table: Table, prompt: Prompt) -> Iterator[None]:
    """Remove a prompt. What the block does is its answer, and follows from what raised it."""
    with table.recording() as changes, table.privately(prompt.within):
        table.remove(prompt)
        if prompt.continues or not prompt.lasting:
            table.follows = prompt.entry
        yield
        if prompt.lasting:
            _mark_further_steps(table, prompt)
    remember(table, prompt.roll, changes)


def _mark_further_steps(table: Table, answered: Prompt) -> None:
    for raised in table.of(Prompt, answered.owner):
        if raised.entry == table.entry and raised.lasting and raised.for_mc == answered.for_mc:
            raised.continues = not Waiting.kinds[raised.asks].stands_alone


def remember(table: Table, roll_id: str, changes: list[Change]) -> None:
    """Count these changes among a roll's effects, to come off if its tier changes."""
    if roll := table.find(Roll, roll_id):
        roll.effects += [change for change in changes if change["subject"] != roll_id]


@apply.register
def _tell(effect: effects.Tell, situation: Situation, subject: Holder) -> None:
    text, for_mc = situation.worded(effect.tell), effect.who == "mc"
    Notice.leave(situation.table, subject, {"text": text}, for_mc=for_mc, situation=situation)
    situation.table.say(
        Event.TOLD,
        text,
        subject,
        situation.move,
        to=MC if for_mc else situation.table.audience(subject),
    )
