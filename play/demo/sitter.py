"""Playing a seat from a script."""

from collections.abc import Mapping
from typing import Any

from campaign.models import Seat
from campaign.storage import snapshots
from campaign.storage.snapshots import Snapshot
from campaign.writes.writing import Outcome, Tap, perform
from rules.engine.characters.creation import Creation
from rules.engine.core import prompts
from rules.engine.core.questions import Field, Posted, Question
from rules.engine.state.pieces import Character, Prompt
from rules.engine.state.table import Table


class Sitter:
    def __init__(self, seat: Seat, character: str = "") -> None:
        self.seat = seat
        self.character = character

    @property
    def snapshot(self) -> Snapshot:
        found = snapshots.current(pk=self.seat.campaign_id)
        assert found
        return found

    @property
    def table(self) -> Table:
        return self.snapshot.table()

    @staticmethod
    def as_posted(values: Mapping[str, Any]) -> Posted:
        return {
            name: [str(item) for item in (value if isinstance(value, list | tuple) else [value])]
            for name, value in values.items()
        }

    def do(self, action: str, answers: Mapping[str, Any] | None = None, /, **args: Any) -> Outcome:
        seat, posted = self.seat, self.as_posted(answers or {})
        return perform(Tap(seat.slug, seat.generation, action, self.as_posted(args), posted))

    def prompts(self) -> list[Prompt]:
        """What waits on this seat, oldest first."""
        waiting = prompts.awake(self.table)
        if self.seat.is_mc:
            return [prompt for prompt in waiting if prompt.for_mc]
        return [p for p in waiting if p.owner == self.character and not p.for_mc]

    def prompt(self, key: str = "", owner: str = "") -> Prompt:
        """The newest of this kind, or about this move or choice, perhaps on one character."""
        table = self.table
        waiting = [each for each in reversed(self.prompts()) if owner in ("", each.owner)]
        for prompt in waiting:
            if key in ("", prompt.asks, prompts.Waiting.kinds[prompt.asks](table, prompt).topic):
                return prompt
        raise LookupError(f"No “{key}” among {[prompt.asks for prompt in waiting]}")

    def answer(self, key: str = "", owner: str = "", /, **answers: Any) -> Outcome:
        """Answer a prompt. Whatever is not given takes its preset, or its first options."""
        prompt = self.prompt(key, owner)
        question = prompts.opened(self.table, prompt, self.as_posted(answers))[1]
        return self.do("answer", filled_in(question, answers), prompt=prompt.id)

    def create(self, **answers: Any) -> None:
        """Go through creation in the same way."""
        while (sheet := (table := self.table).get(Character, self.character)).step:
            question = Creation(table, sheet).question()
            self.do("create", filled_in(question, answers), character=sheet.id, step=sheet.step)


def filled_in(question: Question, answers: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: _default(field) for field in question.fields} | dict(answers)


def _default(field: Field) -> list[str]:
    if field.kind != "pick":
        return field.value
    offered = [option.key for option in field.options if not option.refusal]
    return [key for key in field.value if key in offered] or offered[: field.wanted or field.least]
