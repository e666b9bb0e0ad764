"""What happened, as data. Every line of the log has one of these beside its wording.

Code that reads the journal goes by events and their subjects, and never by the wording.
"""

from enum import IntEnum, StrEnum, auto


class Weight(IntEnum):
    """How much an event matters to someone catching up."""

    BOOKKEEPING = auto()
    ROLL = auto()
    STORY = auto()


class Event(StrEnum):
    """The values are stored: never rename one."""

    weight: Weight

    def __new__(cls, key: str, weight: Weight = Weight.BOOKKEEPING) -> "Event":
        event = str.__new__(cls, key)
        event._value_, event.weight = key, weight
        return event

    SESSION_BEGAN = "session-began", Weight.STORY
    SESSION_ENDED = "session-ended", Weight.STORY
    TIME_PASSED = "time-passed", Weight.STORY
    BATTLE_BEGAN = "battle-began", Weight.STORY
    BATTLE_ENDED = "battle-ended", Weight.STORY
    ENTERED = "entered", Weight.STORY
    RETIRED = "retired", Weight.STORY
    RETURNED = "returned", Weight.STORY
    REMOVED = "removed", Weight.STORY
    # A character is dead for good, or harm has put someone or something out of action.
    FELL = "fell", Weight.STORY
    DEBILITY = "debility", Weight.STORY
    IMPROVED = "improved", Weight.STORY
    NEW_PLAYBOOK = "new-playbook", Weight.STORY
    MISSION_DONE = "mission-done", Weight.STORY
    MISSION_ABANDONED = "mission-abandoned", Weight.STORY
    NARRATED = "narrated", Weight.STORY
    SCENE = "scene", Weight.STORY
    # Someone or somewhere new has come into the story.
    MET = "met", Weight.STORY
    REVEALED = "revealed", Weight.STORY
    # A love letter was delivered, or shown to the table.
    LETTER = "letter", Weight.STORY
    COUNTDOWN_SHOWN = "countdown-shown", Weight.STORY
    # A countdown has reached a segment that has a label or a text.
    SEGMENT = "segment", Weight.STORY
    # A relation has gone as far as it goes, and starts again. It is about both ends, and itself.
    RESET = "reset", Weight.STORY

    MOVE = "move", Weight.ROLL
    DICE = "dice", Weight.ROLL
    CHOSE = "chose", Weight.ROLL
    ROLL_CHANGED = "roll-changed", Weight.ROLL
    ATTACKED = "attacked", Weight.ROLL
    HARMED = "harmed", Weight.ROLL
    # A rule says what comes of something.
    TOLD = "told", Weight.ROLL
    GAVE = "gave", Weight.ROLL
    SAID = "said", Weight.ROLL
    # A private message of the first release. Its words are its second line.
    MESSAGE = "message", Weight.ROLL
    X_CARD = "x-card", Weight.ROLL

    MARKED = "marked"
    SWITCHED = "switched"
    RELATION = "relation"
    GAINED = "gained"
    LOST = "lost"
    EDITED = "edited"
    # Talk was corrected or removed. The entry `follows` the one that held it.
    REWORDED = "reworded"
    WROTE = "wrote"
    ASKED = "asked"
    ANSWERED = "answered"
    POSITION = "position"
    TICK = "tick"
    SEATING = "seating"
    SETUP = "setup"
    # The MC made a move, or let a miss go. It is about the roll, if there was one.
    MC_MOVE = "mc-move"
    OVERRULED = "overruled"
    UNDID = "undid"
