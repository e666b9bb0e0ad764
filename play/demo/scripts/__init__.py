"""Demos that are written as a list of taps. Each file here is named for its game."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict

from play.demo.sitter import Sitter
from rules.engine.state.pieces import Character, Note, Threat


class Step(BaseModel):
    """One tap. In `args` and `answers`, “@Maud” is the id of whoever or whatever is so named."""

    model_config = ConfigDict(extra="forbid")

    by: str = ""
    """A player's name. Left out, the MC."""
    do: str = ""
    """An action."""
    answer: str = ""
    """Or the key of a waiting prompt."""
    args: dict[str, Any] = {}
    answers: dict[str, Any] = {}
    weeks_ago: dict[str, str] = {}
    """Or the recap of a game session, which ends and moves into the past."""

    def take(self, sitter: Sitter) -> None:
        table = sitter.table
        ids = {f"@{each.name}": each.id for each in (*table.all(Character), *table.all(Threat))}
        ids |= {f"@{page.name}": page.id for page in table.all(Note)}
        args, answers = _with_ids(self.args, ids), _with_ids(self.answers, ids)
        if self.answer:
            sitter.answer(self.answer, **answers)
        else:
            sitter.do(self.do, answers, **args)


class Script(BaseModel):
    name: str
    players: dict[str, dict[str, Any]]
    """Each one's answers in creation."""
    steps: list[Step]


def _with_ids(value: Any, ids: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {name: _with_ids(each, ids) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_ids(each, ids) for each in value]
    return ids[value] if isinstance(value, str) and value.startswith("@") else value


def found() -> dict[str, Script]:
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    return {file.stem: Script.model_validate(yaml.safe_load(file.read_bytes())) for file in files}
