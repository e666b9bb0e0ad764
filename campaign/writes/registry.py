"""The registry of actions: everything that anyone can do to a campaign.

An action is a function of an `Act` and of arguments from the request, bound by their annotations.
An argument typed as a piece is looked up by id, and a player may name only their own.
"""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from campaign.models import Campaign, Entry, Role, Seat
from campaign.storage.snapshots import Snapshot
from rules import typed
from rules.engine.core import secrecy
from rules.engine.core.questions import Answers, Posted, Question, first
from rules.engine.relations import ties
from rules.engine.state.pieces import Character, Game, Letter, Piece, Prompt, Roll, Tie
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.parts import Flag, ItemList, Track

P = TypeVar("P", bound=Piece)
F = TypeVar("F", bound=Callable[..., None])

MC_ONLY = (Role.MC,)
AT_THE_TABLE = (Role.MC, Role.PLAYER)


def controls(table: Table, seat: Seat, piece: Piece) -> bool:
    """Players change their own characters, the table, and what those own. The MC, anything."""
    if seat.is_mc:
        return True
    if isinstance(piece, Game):
        return seat.role == Role.PLAYER
    if isinstance(piece, Prompt | Roll | Letter) and not seat.sees(table.audience(piece)):
        return False
    if isinstance(piece, Prompt) and piece.for_mc:
        return False
    if isinstance(piece, Tie):
        keeper = ties.keeper(table, piece)
        is_known = seat.role == Role.PLAYER and seat.sees(table.audience(piece))
        return is_known and (keeper is None or keeper.seat == seat.key)
    if isinstance(piece, Character):
        return piece.seat == seat.key
    owner = table.find(Piece, piece.owner)
    return owner is not None and controls(table, seat, owner)


def not_yours(table: Table, to: str = "change that") -> Refusal:
    return Refusal("not-yours", f"Only its own player or the {table.rules.words.mc} can {to}.")


@dataclass
class Act:
    """One seat's attempt at one action."""

    snapshot: Snapshot
    campaign: Campaign
    seat: Seat
    table: Table
    args: Posted = field(default_factory=dict)
    posted: Posted = field(default_factory=dict)
    entry: Entry = field(default_factory=Entry)
    # Set when the seat replaces its own link.
    generation: int | None = None
    # A dialog to open next, if this was answered in one.
    then_ask: str = ""
    # The keys of pictures that it took out of the log.
    dropped_pictures: Collection[str] = ()

    @property
    def seen(self) -> Table:
        """The table as this seat sees it."""
        return secrecy.visible(self.table, self.seat.sees, is_mc=self.seat.is_mc)

    def check_by_hand(self, spec: Track | Flag | ItemList) -> None:
        if spec.changed_by == "mc" and not self.seat.is_mc:
            raise Refusal("mc-only", f"Only the {self.table.rules.words.mc} changes {spec.name}.")

    def own(self, kind: type[P], piece_id: str) -> P:
        piece = self.table.find(kind, piece_id)
        if piece and controls(self.table, self.seat, piece):
            return piece
        # A secret and something that does not exist get the same answer.
        self.seen.get(kind, piece_id)
        raise not_yours(self.table)


@dataclass(frozen=True)
class Action:
    name: str
    run: Callable[..., None]
    roles: Collection[str]
    asks: Callable[..., Question] | None
    undo: str
    quiet: bool
    journaled: bool = True

    def check(self, act: Act) -> None:
        if act.seat.role == Role.SCREEN:
            raise Refusal("only-watches", "The table screen only watches.")
        if act.seat.role not in self.roles:
            raise Refusal("mc-only", f"Only the {act.table.rules.words.mc} can do that.")

    def question(self, act: Act) -> Question:
        if self.asks is None:
            raise Refusal("bad-request", "There is nothing to fill in for that.")
        return self.asks(**self._bound(self.asks, act))

    def apply(self, act: Act) -> None:
        self.run(**self._bound(self.run, act))

    def _bound(self, function: Callable[..., Any], act: Act) -> dict[str, Any]:
        return {
            parameter.name: self.question(act).read(act.table, act.posted)
            if parameter.annotation is Answers
            else _argument(act, parameter)
            for parameter in _parameters(function)
        }


@cache
def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())


def _argument(act: Act, parameter: inspect.Parameter) -> Any:
    kind, given = parameter.annotation, typed.one_line(first(act.args, parameter.name))
    if kind in (Act, Table):
        return act if kind is Act else act.table
    if not given and parameter.default is not parameter.empty:
        return parameter.default
    if kind is str:
        return given[:200]
    if kind is bool:
        return given.lower() in ("1", "true", "yes")
    if isinstance(kind, type) and issubclass(kind, Piece):
        return act.own(kind, given)
    number = typed.whole_number(given)
    if number is None or abs(number) >= 2**31:
        raise Refusal("bad-number", f"“{parameter.name}” takes a whole number, not “{given[:20]}”.")
    return number


registry: dict[str, Action] = {}


def action(
    name: str,
    by: Collection[str] = AT_THE_TABLE,
    *,
    asks: Callable[..., Question] | None = None,
    undo: str = Entry.Undo.OWN,
    quiet: bool = False,
    journaled: bool = True,
) -> Callable[[F], F]:
    """`asks` builds the action's dialog; an `Answers` argument gets what was filled in.

    One that is not `journaled` changes no piece, and does no harm twice.
    """

    def register(run: F) -> F:
        registry[name] = Action(name, run, by, asks, undo, quiet, journaled)
        return run

    return register
