"""The state of a campaign, as plain data.

The journal and export files name these classes by `kind`, and their values by field name, so both
stay as they are even if a database column is renamed.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from typing_extensions import TypedDict

# Who may see something. Any other audience is a seat's id (that seat and the MC), or the id
# behind ONLY (that seat alone).
EVERYONE = ""
MC = "mc"
ONLY = "only:"


class Change(TypedDict):
    """One value that changed. With no key, the subject itself was created or removed."""

    subject: str
    key: str
    before: Any
    after: Any
    audience: str


class Line(TypedDict):
    text: str
    audience: str


class Circumstances(TypedDict):
    """What a move was made with, kept for its later choices."""

    actor: str
    target: str
    move: str
    values: dict[str, str]
    numbers: dict[str, int]
    words: dict[str, str]


class Modifier(TypedDict):
    name: str
    value: int
    on: bool
    toggle: bool


@dataclass(kw_only=True)
class Piece:
    kind: ClassVar[str]
    # Fields that hold the id of another piece, which must exist.
    references: ClassVar[tuple[str, ...]] = ("owner",)
    id: str = ""
    owner: str = ""

    def audience(self) -> str:
        return EVERYONE


@dataclass(kw_only=True)
class Holder(Piece):
    """Anything with a name and marks on it."""

    name: str = ""
    tracks: dict[str, int] = field(default_factory=dict)
    flags: dict[str, bool] = field(default_factory=dict)


@dataclass(kw_only=True)
class Game(Piece):
    kind = "game"
    session: int = 0
    playing: bool = False
    absent: list[str] = field(default_factory=list)
    settings: dict[str, bool] = field(default_factory=dict)
    x_card: bool = False
    go_round_begun: bool = False


@dataclass(kw_only=True)
class Sheet(Holder):
    kind = "character"
    seat: str = ""
    playbook: str = ""
    # The step of creation that it has reached; empty once it is in play.
    step: str = ""
    retired: bool = False
    details: dict[str, str] = field(default_factory=dict)
    stats: dict[str, int] = field(default_factory=dict)
    highlights: dict[str, str] = field(default_factory=dict)
    highlights_locked: bool = False
    moves: list[str] = field(default_factory=list)
    advanced: list[str] = field(default_factory=list)
    holds: dict[str, int] = field(default_factory=dict)
    improvements: dict[str, bool] = field(default_factory=dict)
    missions_done: dict[str, int] = field(default_factory=dict)
    abandoned: dict[str, bool] = field(default_factory=dict)
    trigger: str = ""
    # The stat that the trigger advances, or else the name of a faction.
    trigger_aim: str = ""
    used_triggers: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Suit(Holder):
    kind = "suit"
    configuration: str = ""
    systems: list[str] = field(default_factory=list)
    tweaks: dict[str, int] = field(default_factory=dict)


@dataclass(kw_only=True)
class Link(Piece):
    """The owner's Hx with another character."""

    kind = "hx"
    references = ("owner", "other")
    other: str = ""
    value: int = 0
    settled: bool = False
    # The go-round: what the other told the owner, and what the owner makes of it.
    told: int | None = None
    heard: int | None = None
    heard_exactly: bool = False


@dataclass(kw_only=True)
class Gear(Holder):
    """One kit on a sheet."""

    kind = "kit"
    kit: str = ""
    picks: dict[str, list[str]] = field(default_factory=dict)
    extra_picks: dict[str, int] = field(default_factory=dict)
    tweaks: dict[str, int] = field(default_factory=dict)
    text: str = ""
    stowed: bool = False


@dataclass(kw_only=True)
class Item(Piece):
    kind = "item"
    group: str = ""
    name: str = ""
    text: str = ""
    number: int = 0
    stat: str = ""
    done: bool = False


@dataclass(kw_only=True)
class Roll(Piece):
    kind = "roll"
    entry: int = 0
    name: str = ""
    stat: str = ""
    scene: Circumstances
    dice: list[int] = field(default_factory=list)
    physical: bool = False
    modifiers: list[Modifier] = field(default_factory=list)
    # Tiers moved by others, in the order that they acted.
    shifts: list[Modifier] = field(default_factory=list)
    assisting: str = ""
    # The boosts that were within reach when the dice fell, and those bought since.
    offers: list[str] = field(default_factory=list)
    boosted: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    total: int = 0
    tier: str = ""
    grade: str = ""
    text: str = ""
    chosen: list[str] = field(default_factory=list)
    # What the tier and its choices did, so that it can come off if the tier changes.
    effects: list[Change] = field(default_factory=list)
    # The boosts whose costs are among those effects, and are then paid again.
    paid: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Prompt(Piece):
    """Something that waits on the owner's player, or on the MC."""

    kind = "prompt"
    entry: int = 0
    asks: str = ""
    for_mc: bool = False
    readers: str = EVERYONE
    lasting: bool = False
    # It is a further step of the answer that raised it, and is undone with that.
    continues: bool = False
    roll: str = ""
    scene: Circumstances | None = None
    data: dict[str, Any] = field(default_factory=dict)

    def audience(self) -> str:
        return self.readers


@dataclass(kw_only=True)
class Threat(Holder):
    """A front, a threat, one of the cast, or a free countdown."""

    kind = "threat"
    references = ("front",)
    form: str = "npc"
    visibility: str = "hidden"
    order: int = 0
    archived: bool = False
    front: str = ""
    has_countdown: bool = False
    segments: list[str] = field(default_factory=list)
    impulse: str = ""
    scarcity: str = ""
    text: str = ""
    dark_future: str = ""
    stakes: str = ""
    cast: str = ""
    status: str = ""
    harm: int = 0
    armor: int = 0
    size: int = 0
    tags: str = ""

    def audience(self) -> str:
        return EVERYONE if self.visibility == "shown" and not self.archived else MC


@dataclass(kw_only=True)
class Battle(Holder):
    kind = "battle"


@dataclass(kw_only=True)
class Fighter(Piece):
    """A character or an enemy in the present battle."""

    kind = "fighter"
    references = ("owner", "battle")
    battle: str = ""
    acted: bool = False
    # Ticks left in each stance; 0 lasts to the end of the battle.
    stances: dict[str, int] = field(default_factory=dict)


@dataclass(kw_only=True)
class Note(Piece):
    kind = "note"
    readers: str = EVERYONE
    text: str = ""

    def audience(self) -> str:
        return self.readers


@dataclass(kw_only=True)
class CustomMove(Piece):
    """A move of the MC's, for the table or for its owner: a character or a threat."""

    kind = "move"
    name: str = ""
    form: dict[str, str] = field(default_factory=dict)

    def audience(self) -> str:
        return MC if kind_of(self.owner) == Threat.kind else EVERYONE


@dataclass(kw_only=True)
class Pack(Piece):
    kind = "pack"
    key: str = ""
    name: str = ""
    text: str = ""

    def audience(self) -> str:
        return MC


_CLASSES: list[type[Piece]] = [
    Game,
    Sheet,
    Suit,
    Link,
    Gear,
    Item,
    Roll,
    Prompt,
    Threat,
    Battle,
    Fighter,
    Note,
    CustomMove,
    Pack,
]
KINDS = {each.kind: each for each in _CLASSES}


def kind_of(piece_id: str) -> str:
    return piece_id.partition("-")[0]


def serial_of(piece_id: str) -> int:
    return int(piece_id.partition("-")[2])
