"""The state of a campaign, as plain data. This is the one definition of each piece.

Imports are checked against these annotations, and a system check holds the models to them. The
journal and files name a class by its `kind`; to change its fields, add a step in upgrades.py.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from rules.engine.state.events import Event
from rules.engine.state.values import (
    CLOSED,
    EVERYONE,
    FIXED,
    KEYED,
    LISTED,
    MC,
    PROSE,
    Appearances,
    Audience,
    Clocks,
    Coordinate,
    Copies,
    Count,
    Grade,
    Key,
    Marks,
    MoveForm,
    Name,
    Number,
    Numbers,
    PictureKey,
    RuleKey,
    RuleKeys,
    SeatKey,
    Segments,
    Serial,
    SessionNumber,
    Subjects,
    Switches,
    Text,
    Texts,
    Words,
    held_within,
    id_of,
    narrowest,
    one_of,
)
from rules.schema.segments import MOST_SEGMENTS, USUAL_SEGMENTS

VISIBILITY = {"hidden": "Hidden", "named": "Name only", "shown": "Shown"}
MAX_PACK_LENGTH = 1_000_000
# The track of what a threat with a stat line has left.
HIT_POINTS = "hp"
_A_THREATS_SECRETS = {
    *("front", "fields", "text", "harm", "armor", "tags"),
    *("has_countdown", "countdown_hidden", "length", "labels", "segments"),
}

CharacterId = Annotated[str, id_of("character")]
KitId = Annotated[str, id_of("kit")]
_PersonId = Annotated[str, id_of("character", "threat")]
_HOLDER_OR_NONE = id_of("character", "threat", "suit", "kit", "game", needed=False)
_ThreatId = Annotated[str, id_of("threat", needed=False)]
_RollId = Annotated[str, id_of("roll", needed=False)]


@with_config(CLOSED)
class Change(TypedDict):
    """One value that changed. With no key, the subject itself was created or removed."""

    subject: Key
    key: Text
    before: Any
    after: Any
    audience: Audience


@with_config(CLOSED)
class Line(TypedDict):
    """One event in the journal: what happened, to which pieces, and its wording."""

    event: Event
    about: Subjects
    text: Text
    audience: Audience
    # Which of a countdown's segments was reached, from 1.
    segment: NotRequired[Segments]


@with_config(CLOSED)
class Circumstances(TypedDict):
    """What a move was made with, kept for its later choices."""

    actor: Text
    target: Text
    move: Text
    values: Words
    numbers: Numbers
    words: Words
    on_roll: Text
    severity: Text
    landed: Text


@with_config(CLOSED)
class Modifier(TypedDict):
    name: Text
    value: Number
    on: bool
    toggle: bool
    # 1 for advantage and −1 for disadvantage.
    edge: NotRequired[Annotated[int, Field(ge=-1, le=1)]]
    # Whoever threw physical dice has dropped one for it already.
    thrown: NotRequired[bool]
    # Bounds on the total.
    least: NotRequired[Number]
    most: NotRequired[Number]
    # By how many tiers it moves the result.
    shift: NotRequired[Annotated[int, Field(ge=-2, le=2)]]
    # Of several that have this and one value, only the first counts.
    once: NotRequired[bool]
    # It is what keeping to a cap or a bound comes to, and is worked out anew with the total.
    correction: NotRequired[bool]


@dataclass(kw_only=True)
class Piece:
    __pydantic_config__ = CLOSED
    kind: ClassVar[str]
    # Fields that hold the id of another piece, which must exist.
    references: ClassVar[tuple[str, ...]] = ("owner",)
    id: Annotated[str, FIXED] = ""
    owner: Annotated[str, id_of(needed=False), FIXED] = ""

    def audience(self) -> str:
        return EVERYONE

    def is_secret(self, key: str) -> bool:
        """Is this value, such as `tracks.countdown`, the MC's however open the piece is?"""
        return False

    def audience_of(self, key: str) -> str:
        """Who may see this one value, where that is some seats and not the MC alone."""
        return EVERYONE


@dataclass(kw_only=True)
class Holder(Piece):
    """Anything with a name and marks on it."""

    name: Text = ""
    tracks: Numbers = field(default_factory=dict)
    flags: Switches = field(default_factory=dict)


@dataclass(kw_only=True)
class Game(Holder):
    """The table itself, which holds the tracks and lists that belong to everyone."""

    kind = "game"
    references = ("place",)
    id: Annotated[str, one_of(["game-0"]), FIXED] = ""
    session: SessionNumber = 0
    playing: bool = False
    absent: Texts = field(default_factory=list)
    settings: Switches = field(default_factory=dict)
    x_card: bool = False
    go_round_begun: bool = False
    # What the present scene is called, and where it is.
    scene: Name = ""
    place: _ThreatId = ""
    # The MC's own moves, agenda and principles, each one to a line.
    mc_lists: Words = field(default_factory=dict)
    cover: PictureKey = ""
    # The picture that the MC is showing everyone, and the entry that did so.
    showing: PictureKey = ""
    shown_in: Serial = 0
    # Those of the table's own sheet.
    details: Words = field(default_factory=dict)
    moves: RuleKeys = field(default_factory=list)

    def is_secret(self, key: str) -> bool:
        return key.startswith("mc_lists")


@dataclass(kw_only=True)
class Figure(Holder):
    """A holder with a face. Whatever is left empty here, figures/faces.py fills in."""

    colour: RuleKey = ""
    emblem: RuleKey = ""
    portrait: PictureKey = ""
    pronouns: Name = ""


@dataclass(kw_only=True)
class Character(Figure):
    kind = "character"
    name: Name = ""
    tracks: Marks = field(default_factory=dict)
    seat: SeatKey = ""
    playbook: RuleKey = ""
    # The step of creation that it has reached; empty once it is in play.
    step: Annotated[str, Field(max_length=30)] = ""
    retired: bool = False
    # Not in the present scene.
    elsewhere: bool = False
    details: Words = field(default_factory=dict)
    stats: Annotated[dict[RuleKey, Number], KEYED] = field(default_factory=dict)
    highlights: Annotated[dict[RuleKey, RuleKey], KEYED] = field(default_factory=dict)
    highlights_locked: bool = False
    moves: RuleKeys = field(default_factory=list)
    advanced: RuleKeys = field(default_factory=list)
    holds: Numbers = field(default_factory=dict)
    improvements: Switches = field(default_factory=dict)
    missions_done: Numbers = field(default_factory=dict)
    abandoned: Switches = field(default_factory=dict)
    trigger: Text = ""
    # The stat that the trigger advances, or else the name of a faction.
    trigger_aim: Text = ""
    used_triggers: Texts = field(default_factory=list)
    # The damage that they took last, for as long as it can be softened: see damage/blows.py.
    last_blow: Numbers = field(default_factory=dict)
    # What the player has written into the blanks of moves and kit options.
    blanks: Words = field(default_factory=dict)
    # The level at which they took their first move of each other playbook.
    entered: Numbers = field(default_factory=dict)
    # By the key of the rule that let them pick.
    spells_chosen: Annotated[dict[Key, RuleKeys], KEYED] = field(default_factory=dict)
    # How many copies, under "casting/spell". Those that are lost still count as prepared.
    spells_prepared: Copies = field(default_factory=dict)
    spells_lost: Copies = field(default_factory=dict)
    # How many castings, under keys like those of hold: see spells/lasting.py.
    spells_lasting: Copies = field(default_factory=dict)

    def audience_of(self, key: str) -> str:
        return held_within(key) if key.startswith(("holds.", "spells_lasting.")) else EVERYONE


@dataclass(kw_only=True)
class Walkingsuit(Holder):
    kind = "suit"
    owner: Annotated[_PersonId, FIXED] = ""
    configuration: RuleKey = ""
    systems: RuleKeys = field(default_factory=list)
    tweaks: Numbers = field(default_factory=dict)


@dataclass(kw_only=True)
class Relation(Piece):
    """What the owner is to another holder."""

    references = ("owner", "other")
    owner: Annotated[_PersonId, FIXED] = ""
    other: Annotated[_PersonId, FIXED] = ""
    value: Number = 0


@dataclass(kw_only=True)
class Tie(Relation):
    """Any relation but Hx."""

    kind = "tie"
    # One of the pack's relations, or none if it is only words.
    relation: Annotated[RuleKey, FIXED] = ""
    text: Text = ""
    readers: Audience = EVERYONE

    def audience(self) -> str:
        return self.readers

    @property
    def slot(self) -> tuple[str, ...]:
        """No two of the pack's relations share one. A secret one never blocks those without it."""
        has_player = Character.kind in (kind_of(self.owner), kind_of(self.other))
        hidden_as = EVERYONE if has_player and self.readers != MC else self.readers
        return self.owner, self.other, self.relation, hidden_as


@dataclass(kw_only=True)
class HxLink(Relation):
    """The owner's Hx with another character."""

    kind = "hx"
    owner: Annotated[CharacterId, FIXED] = ""
    other: Annotated[CharacterId, FIXED] = ""
    settled: bool = False
    # The go-round: what the other told the owner, and what the owner makes of it.
    told: Number | None = None
    heard: Number | None = None
    heard_exactly: bool = False


@dataclass(kw_only=True)
class Kit(Holder):
    """One kit on a sheet."""

    kind = "kit"
    owner: Annotated[CharacterId, FIXED] = ""
    tracks: Clocks = field(default_factory=dict)
    kit: RuleKey = ""
    picks: Annotated[dict[Key, Texts], KEYED] = field(default_factory=dict)
    extra_picks: Numbers = field(default_factory=dict)
    # Of a kit that one can have several of: what is written into its options' blanks.
    blanks: Words = field(default_factory=dict)
    # What effects have done to the tags that its options give it.
    added_tags: Texts = field(default_factory=list)
    dropped_tags: Texts = field(default_factory=list)
    tweaks: Numbers = field(default_factory=dict)
    text: Text = ""
    stowed: bool = False


@dataclass(kw_only=True)
class Item(Piece):
    kind = "item"
    owner: Annotated[str, id_of("character", "threat", "game"), FIXED] = ""
    group: RuleKey = ""
    name: Text = ""
    text: Text = ""
    number: Number = 0
    stat: Annotated[str, Field(max_length=60)] = ""
    done: bool = False


@dataclass(kw_only=True)
class Roll(Piece):
    kind = "roll"
    owner: Annotated[CharacterId, FIXED] = ""
    entry: Serial = 0
    name: Text = ""
    stat: Annotated[str, Field(max_length=60)] = ""
    scene: Annotated[Circumstances, FIXED]
    dice: Annotated[list[Number], LISTED] = field(default_factory=list)
    # One more die, thrown for advantage or disadvantage. It counts only while one of them does.
    extra_die: Count = 0
    physical: bool = False
    modifiers: Annotated[list[Modifier], LISTED] = field(default_factory=list)
    # Tiers moved by others, in the order that they acted.
    shifts: Annotated[list[Modifier], LISTED] = field(default_factory=list)
    assisting: _RollId = ""
    # The boosts that were within reach when the dice fell, and those bought since.
    offers: Texts = field(default_factory=list)
    boosted: Texts = field(default_factory=list)
    notes: Texts = field(default_factory=list)
    total: Number = 0
    tier: Annotated[str, Field(max_length=20)] = ""
    grade: Grade = ""
    text: Text = ""
    chosen: Texts = field(default_factory=list)
    # What the tier and its choices did, so that it can come off if the tier changes.
    effects: Annotated[list[Change], Field(fail_fast=True)] = field(default_factory=list)
    # The triggers that its grade set off, by where they stand in the rules.
    triggered: Texts = field(default_factory=list)
    # The boosts whose costs are among those effects, and are then paid again.
    paid: Texts = field(default_factory=list)
    # A change of tier was left to the MC, so any further one is too.
    by_hand: bool = False
    # Who sees it, and all that follows from it.
    within: Audience = EVERYONE

    def audience(self) -> str:
        return self.within


@dataclass(kw_only=True)
class Prompt(Piece):
    """Something that waits on the owner's player, or on the MC."""

    kind = "prompt"
    owner: Annotated[str, _HOLDER_OR_NONE, FIXED] = ""
    entry: Serial = 0
    asks: Annotated[str, Field(max_length=30), FIXED] = ""
    for_mc: bool = False
    readers: Audience = EVERYONE
    lasting: bool = False
    # It is a further step of the answer that raised it, and is undone with that.
    continues: bool = False
    roll: _RollId = ""
    scene: Annotated[Circumstances | None, FIXED] = None
    # Its shape is the payload of the `Waiting` class that `asks` names.
    data: dict[str, Any] = field(default_factory=dict)
    # Who saw the play that raised it, and sees its answer.
    within: Audience = EVERYONE

    def audience(self) -> str:
        return narrowest([self.readers, self.within])


@dataclass(kw_only=True)
class Threat(Figure):
    """Anything that the MC keeps, in one of the pack's forms: a person, a place, a front."""

    kind = "threat"
    references = ("front", "place")
    tracks: Clocks = field(default_factory=dict)
    form: RuleKey = "npc"
    visibility: Annotated[str, one_of(VISIBILITY)] = "hidden"
    order: Serial = 0
    archived: bool = False
    # The player who added it, if one did.
    author: Annotated[SeatKey, FIXED] = ""
    # What everyone knows of it, in a line, and the page that the table writes on.
    about: Text = ""
    page: Text = ""
    place: _ThreatId = ""
    # It is in the present scene.
    present: bool = False
    dead: bool = False
    # The game sessions that it appeared in, by their numbers.
    sessions: Appearances = field(default_factory=dict)
    # The front or threat whose cast it is in.
    front: _ThreatId = ""
    has_countdown: bool = False
    # Its countdown is the MC's secret, even while the rest of it is shown.
    countdown_hidden: bool = False
    length: Annotated[int, Field(ge=1, le=MOST_SEGMENTS)] = USUAL_SEGMENTS
    # What each segment is called, and what happens when it is reached.
    labels: Annotated[list[Name], Field(max_length=MOST_SEGMENTS)] = field(default_factory=list)
    segments: Texts = field(default_factory=list)
    # Those that its form defines.
    fields: Words = field(default_factory=dict)
    # The MC's secret.
    text: Text = ""
    status: Text = ""
    harm: Number = 0
    armor: Number = 0
    size: Count = 0
    tags: Text = ""

    def audience(self) -> str:
        return EVERYONE if self.visibility == "shown" and not self.archived else MC

    def is_secret(self, key: str) -> bool:
        name = key.partition("@")[0].partition(".")[0]
        if key == "tracks.countdown":
            return self.countdown_hidden or not self.has_countdown
        return name in _A_THREATS_SECRETS or key == f"tracks.{HIT_POINTS}"

    @property
    def is_known(self) -> bool:
        """Do the players have its name, at least?"""
        return self.visibility != "hidden" and not self.archived


@dataclass(kw_only=True)
class Battle(Holder):
    kind = "battle"
    tracks: Clocks = field(default_factory=dict)


@dataclass(kw_only=True)
class Fighter(Piece):
    """A character or an enemy in the present battle."""

    kind = "fighter"
    references = ("owner", "battle")
    owner: Annotated[_PersonId, FIXED] = ""
    battle: Annotated[str, id_of("battle"), FIXED] = ""
    acted: bool = False
    # Ticks left in each stance; 0 lasts to the end of the battle.
    stances: Numbers = field(default_factory=dict)


@dataclass(kw_only=True)
class Note(Piece):
    """A page of the Journal, or the notes on a character's sheet."""

    kind = "note"
    owner: Annotated[str, id_of("character", needed=False), FIXED] = ""
    readers: Audience = EVERYONE
    text: Text = ""
    # Its title. The notes that every table, seat and sheet starts with have none.
    name: Name = ""
    # The player who made it, if one did.
    author: Annotated[SeatKey, FIXED] = ""

    def audience(self) -> str:
        return self.readers


@dataclass(kw_only=True)
class Alias(Piece):
    """What something was called before, so that links to that name still lead to it."""

    kind = "alias"
    name: Text = ""
    # It may be gone, and come back by an undo.
    target: Annotated[str, id_of("character", "threat", "note"), FIXED] = ""
    # Who knew it by that name.
    readers: Audience = EVERYONE
    # The texts that linked to it then. In these, the name is its even once another has taken it.
    texts: Subjects = field(default_factory=list)

    def audience(self) -> str:
        return self.readers


@dataclass(kw_only=True)
class Recap(Piece):
    """What the MC wrote of one game session. The rest of its recap is read from the journal."""

    kind = "recap"
    session: Annotated[SessionNumber, FIXED] = 0
    # The entry that ended the game session, if that wrote any of this.
    entry: Serial = 0
    title: Name = ""
    summary: Text = ""
    cliffhanger: Text = ""


@dataclass(kw_only=True)
class Feedback(Piece):
    """One seat's star and wish for one game session."""

    kind = "feedback"
    session: Annotated[SessionNumber, FIXED] = 0
    seat: Annotated[SeatKey, FIXED] = ""
    star: Text = ""
    wish: Text = ""


@dataclass(kw_only=True)
class WrittenMove(Piece):
    """A move as the MC filled in its form. core/custom_moves.py makes it playable."""

    name: Text = ""
    form: MoveForm = field(default_factory=dict)


@dataclass(kw_only=True)
class CustomMove(WrittenMove):
    """A move of the MC's, for the table or for its owner: a character or a threat."""

    kind = "move"
    owner: Annotated[str, id_of("character", "threat", needed=False)] = ""

    def audience(self) -> str:
        return MC if kind_of(self.owner) == Threat.kind else EVERYONE


@dataclass(kw_only=True)
class Letter(WrittenMove):
    """A love letter: a move for its owner alone, that is used once."""

    kind = "letter"
    owner: CharacterId = ""
    # A `posted` one is delivered when a game session starts.
    stage: Annotated[str, one_of(["draft", "posted", "delivered", "used"])] = "draft"
    revealed: bool = False
    # What came of it: its roll, or with no dice, its picks.
    roll: _RollId = ""
    chosen: Texts = field(default_factory=list)

    @property
    def has_arrived(self) -> bool:
        return self.stage in ("delivered", "used")

    def audience(self) -> str:
        """Once it has arrived, the table adds whoever plays its owner."""
        return EVERYONE if self.revealed and self.has_arrived else MC


@dataclass(kw_only=True)
class Boundary(Piece):
    """A line or a veil. Nothing says who asked for it."""

    kind = "boundary"
    text: Text = ""
    is_veil: bool = False


@dataclass(kw_only=True)
class Jotting(Piece):
    """Something on the first session's worksheet. A `tick` names an item of its checklist."""

    kind = "jotting"
    part: Annotated[str, one_of(["entry", "question", "tick"]), FIXED] = "entry"
    name: Text = ""
    text: Text = ""
    # Where an entry stands on the ring: at one place, between two, or not yet anywhere.
    places: Annotated[list[Name], Field(max_length=2)] = field(default_factory=list)
    # The threat that it became, or the front that took it up. That may be gone since.
    became: _ThreatId = ""

    def audience(self) -> str:
        return MC


@dataclass(kw_only=True)
class Map(Piece):
    """A sketch that the table shares. What is drawn on it is no piece: see world/maps/."""

    kind = "map"
    references = ("place",)
    name: Name = ""
    # The player who made it, if one did.
    author: Annotated[SeatKey, FIXED] = ""
    # The place that it is a map of.
    place: _ThreatId = ""
    picture: PictureKey = ""
    hidden: bool = False
    # Only the MC can change it.
    locked: bool = False
    on_screen: bool = False
    # The entry that last brought everyone to it, and the view: left, top, right, bottom.
    called: Serial = 0
    view: Annotated[list[Coordinate], Field(max_length=4)] = field(default_factory=list)

    def audience(self) -> str:
        return MC if self.hidden else EVERYONE


@dataclass(kw_only=True)
class Pin(Piece):
    """Where a figure stands on a map, which is its owner."""

    kind = "pin"
    references = ("owner", "figure")
    owner: Annotated[str, id_of("map"), FIXED] = ""
    figure: Annotated[_PersonId, FIXED] = ""
    x: Coordinate = 0
    y: Coordinate = 0
    # The MC's secret, however well the players know the figure.
    hidden: bool = False

    def audience(self) -> str:
        return MC if self.hidden else EVERYONE


@dataclass(kw_only=True)
class Pack(Piece):
    kind = "pack"
    key: RuleKey = ""
    name: Text = ""
    text: Annotated[str, Field(max_length=MAX_PACK_LENGTH), PROSE] = ""

    def audience(self) -> str:
        return MC


_CLASSES: list[type[Piece]] = [
    Game,
    Character,
    Walkingsuit,
    HxLink,
    Tie,
    Kit,
    Item,
    Roll,
    Prompt,
    Threat,
    Battle,
    Fighter,
    Note,
    Recap,
    Feedback,
    Alias,
    CustomMove,
    Letter,
    Boundary,
    Jotting,
    Map,
    Pin,
    Pack,
]
KINDS = {each.kind: each for each in _CLASSES}
# These come and go at every roll. Nothing refers to them, and no invariant counts on them.
PASSING = {Roll.kind, Prompt.kind}


def kind_of(piece_id: str) -> str:
    return piece_id.partition("-")[0]


def serial_of(piece_id: str) -> int:
    return int(piece_id.partition("-")[2])
