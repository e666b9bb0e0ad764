"""The closed vocabulary of things that rules can do. An effect is named by its verb."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, Union

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from rules import weaknesses
from rules.schema.base import (
    Amount,
    AnyCase,
    ChoiceKey,
    ConditionsWithDice,
    Count,
    CountAmount,
    DetailKey,
    FlagKey,
    Int,
    IntAmount,
    Key,
    KitKey,
    LadderKey,
    ListKey,
    MoveKey,
    Name,
    OneOrMore,
    PlaybookKey,
    Spec,
    StatKey,
    TagOrWare,
    Tags,
    Text,
    TrackKey,
    WareKey,
    refers_to,
)
from rules.schema.dice import Edge
from rules.schema.shorthands import fold_plus


class Effect(Spec):
    """Something that Sitch does. Each starts with one verb, and any may take these."""

    # With `who: target`, most effects need a sheet, and pass over any other target.
    needs_a_sheet: ClassVar[bool] = True
    # The log is told of the dice in an amount, unless the effect throws or words them itself.
    tells_its_own_dice: ClassVar[bool] = False

    who: Annotated[Literal["self", "target", "mc", "everyone", "others"], AnyCase] = "self"
    """Whom it lands on, or who is asked or told. With `everyone` or `others` it happens for each
    character who is not away, as if they had acted, with whoever did act as their target."""
    when: ConditionsWithDice = []
    """It happens only if all of these hold for the character who acts."""

    @property
    def verb(self) -> str:
        return _verb_of(type(self))

    @property
    def is_for_several(self) -> bool:
        return self.who in ("everyone", "others")


class Mark(Effect):
    """Mark segments or boxes, or raise a counter."""

    mark: TrackKey
    by: Amount = 1
    """How many, or `all` to fill it."""


class Erase(Effect):
    """Erase segments or boxes, or lower a counter. `by: all` empties it."""

    erase: TrackKey
    by: Amount = 1
    """How many, or `all`."""


class Give(Effect):
    """Hand some of a counter to the target; with `who: target`, they hand it to you."""

    give: TrackKey
    by: Amount = 1
    """How much. It is refused if the giver has less."""


class Let(Effect):
    """Work out an amount once and name it, for the effects and texts that follow."""

    let: Key
    """The name to give it."""
    be: Amount
    """The amount, such as `1d6 + level`."""


class Gain(Effect):
    """Turn a flag on."""

    gain: FlagKey


class Lose(Effect):
    """Turn a flag off."""

    lose: FlagKey


class Improve(Effect):
    """Raise a stat by 1 for good, unless it has reached `max`."""

    improve: StatKey
    max: Int | None = None
    """Where a stat stops. Left out, at the stat's own `max` if it gives one, or else at 3."""


_StatOrPicked = Annotated[Key, refers_to("stat or approach question")]


class Increase(Effect):
    """Raise a stat, as far as its range allows."""

    increase: _StatOrPicked
    """A stat, or the key of a question of kind approach that picked one."""
    by: CountAmount = 1
    """How far."""
    taking_from: _StatOrPicked | None = None
    """Another stat, which falls by as much. Neither moves unless both can go all the way."""
    else_ask: ChoiceKey | None = None
    """A choice that is left in its place, if it cannot go all the way."""


class Decrease(Effect):
    """Lower a stat, as far as its range allows."""

    decrease: _StatOrPicked
    """A stat, or the key of a question of kind approach that picked one."""
    by: CountAmount = 1
    """How far."""
    else_ask: ChoiceKey | None = None
    """A choice that is left in its place, if it cannot go all the way."""


class ChangeHx(Effect):
    """Short for `relate: hx`, where the target is a player's character."""

    hx: IntAmount
    exactly: bool = False
    """Sets it to the amount, and does not add."""


class Relate(Effect):
    """Change your relation with the target; with `who: target`, theirs with you."""

    needs_a_sheet = False

    relate: Annotated[Key, refers_to("relation")]
    by: Amount = 1
    """How much. Below 0 it is spent."""
    exactly: bool = False
    """Sets it to `by`, and does not add."""
    text: Name | None = None
    """The words of the new tie, where the relation counts ties."""
    toward: Annotated[Literal["target", "characters", "all"], AnyCase] = "target"
    """With `characters`, it happens toward each other character, and `by` is read toward each.
    `all` adds every NPC with whom they have this relation."""


class Hold(Effect):
    """Gain hold. Each point `buys` one answer to a choice."""

    hold: CountAmount
    buys: ChoiceKey | None = None
    """The choice that a point is spent on. Left out, spending only counts it down."""
    plus: Amount = 0
    """Added to the amount, as in `hold: 1 + grit`."""

    @model_validator(mode="after")
    def _as_one_amount(self) -> Self:
        fold_plus(self, "hold")
        return self


class Release(Effect):
    """Give up all the hold that buys a choice."""

    release: ChoiceKey


class Ask(Effect):
    """Leave someone a choice to make."""

    ask: ChoiceKey
    count: CountAmount = 1
    """How many options to pick."""
    at_least: CountAmount | None = None
    """Lets them pick fewer than `count`."""
    as_theirs: bool = False
    """With `who: target`, the choice is run as if they had made the move, aimed at the asker."""

    @property
    def least(self) -> int | str:
        return self.count if self.at_least is None else self.at_least


class Tell(Effect):
    """Leave someone a note. One for the MC is private."""

    tell: Text


class Say(Effect):
    """Add a line to the log."""

    say: Text


class CallRoll(Effect):
    """Ask someone to roll a move."""

    roll: MoveKey
    counts_as: IntAmount | None = None
    """Skips the dice, and applies the move at once with this total."""


class Grant(Effect):
    """Give a move."""

    grant: MoveKey


class Equip(Effect):
    """Give a kit, whose options its owner then chooses."""

    equip: KitKey


class Extend(Effect):
    """Change how many options of one group a kit holds."""

    extend: KitKey
    group: Key
    """The key of one of the kit's groups."""
    by: Int = 1
    """How many more, or below 0 fewer."""


class Retag(Effect):
    """Change a kit's tags for good."""

    retag: KitKey
    of: Key | None = None
    """The key of a question of kind kit, which says which one. Left out, it is the newest."""
    adds: Tags = []
    """Tags that it gains, such as a flaw."""
    drops: Tags = []
    """Tags that it loses."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.adds or self.drops):
            raise ValueError("`retag` needs `adds` or `drops`")
        if set(self.adds) & set(self.drops):
            raise ValueError("a tag cannot be in both `adds` and `drops`")
        return self


class Refit(Effect):
    """Make one option the only pick of a kit's group, in place of what it had."""

    refit: KitKey
    group: Key
    """The key of one of the kit's groups."""
    to: Key
    """The key of one of that group's options."""
    of: Key | None = None
    """The key of a question of kind kit, which says which one. Left out, it is the newest."""


class ReadTags(Effect):
    """Name a kit's tags that start with one word, such as a holding's wants."""

    read_tags: KitKey
    starting: Annotated[Name, AnyCase]
    """The word that they start with."""
    just_one: bool = False
    """The player picks one of them."""
    none: bool = False
    """It names none of them. The sheet marks those named last, so this clears the marks."""
    state: Name | None = None
    """What the sheet says of a tag that is named, such as “bites”."""


class PayOut(Effect):
    """Collect on the ventures picked for the question with this key."""

    pay_out: Key
    into: TrackKey
    """The counter that is paid."""
    failing: Annotated[Literal["none", "one", "all"], AnyCase] = "none"
    """With `one`, the player picks which, and a lone venture still pays."""


class Add(Effect):
    """Write an item in a list."""

    add: ListKey
    name: Name
    """The item's name. It can quote answers."""
    number: Amount = 0
    """Its number, in a list that has one."""
    text: Text = ""
    """A note under its name."""


class Spend(Effect):
    """Remove the item, the kit or the tie picked for the question with this key."""

    spend: Key


class Clear(Effect):
    """Empty a list or a ladder."""

    clear: Annotated[Key, refers_to("list or ladder")]


class Describe(Effect):
    """Rewrite one detail of the description."""

    describe: DetailKey
    to: Text
    """The new words. They can quote answers."""


class Harm(Effect):
    """Deal harm, less armor."""

    needs_a_sheet = False

    harm: CountAmount
    plus: Amount = 0
    """Added to the amount, as in `harm: 1 + grit`."""
    tags: Tags = []
    """Tags of `harm.tags`, such as one that pierces armor."""

    @model_validator(mode="after")
    def _as_one_amount(self) -> Self:
        fold_plus(self, "harm")
        return self


class Heal(Effect):
    """Erase harm, down to `down_to` segments at the lowest."""

    heal: CountAmount
    down_to: CountAmount = 0
    """It erases no further than this."""


class Deal(Effect):
    """Leave the character damage to roll, against the target or whomever they pick."""

    tells_its_own_dice = True

    deal: Annotated[Literal["own"], AnyCase] | Amount
    """`own` is their damage die with their weapon. Any other amount replaces both."""
    plus: Amount = 0
    """Added to it, and may be dice or below 0."""
    weapon: Tags = []
    """With `own`, the weapon has one of these tags. Left out, any that `damage.weapons` names."""
    tags: Tags = []
    """Such as `ignores armor` or `2 piercing`. With `area`, they always pick who is hit."""
    bare: bool = False
    """No `deals` bonus counts."""


class Suffer(Effect):
    """Lose hit points, less armor."""

    needs_a_sheet = False
    tells_its_own_dice = True

    suffer: Annotated[Literal["attack"], AnyCase] | Amount
    """An amount, which lands at once. `attack` offers the MC the target's attack to roll."""
    tags: Tags = []
    """Such as `ignores armor` or `2 piercing`."""


class Restore(Effect):
    """Give hit points back, with the `heals` bonuses of the character who acts."""

    needs_a_sheet = False
    tells_its_own_dice = True

    restore: Amount
    """How many, or `all`."""
    bare: bool = False
    """No `heals` bonus counts, as in a rest."""
    names: Key | None = None
    """A name for how many they really regained, for the effects and texts that follow."""


class Weaken(Effect):
    """With `who: target`, add a weakness to its stat line. Of anyone else it is only logged."""

    needs_a_sheet = False

    weaken: Annotated[Name, AfterValidator(weaknesses.checked)]
    """Such as `-1 armor`, which adds up; `-1d4 damage`, which comes off its attacks; or `exposed`,
    which makes a character's damage to it the better of two rolls."""


class Soften(Effect):
    """Lessen the last damage that a character took, if their hit points have not changed since."""

    soften: Annotated[Literal["half"], AnyCase] | Amount
    """`all`, `half` or an amount. It comes off before armor does."""


class Carry(Effect):
    """Put one of the game's wares on the sheet."""

    carry: WareKey
    """The ware."""
    count: Annotated[Count, Field(ge=1, le=9)] = 1
    """How many, each an item of its own."""


class UseUp(Effect):
    """Take 1 from a piece of equipment: from that tag's number, or its uses, or else all of it."""

    use_up: TagOrWare
    """A tag that it has, or the ware that it is. With none left, this is refused."""
    by: Amount = 1
    """How many times."""
    of: Key | None = None
    """The key of a question of kind item, whose answer it is taken from."""


class Wound(Effect):
    """Land a wound of the severity that was asked for, moved `by` some levels."""

    wound: LadderKey
    by: Int = 0
    """How many levels worse, or below 0 milder."""
    instead: bool = False
    """Takes back the wound that this roll already landed, and counts from there."""


class Treat(Effect):
    """Remove the wound that was asked for."""

    treat: LadderKey


class TakeStance(Effect):
    """Take a position in the battle, for some ticks or (0) to its end."""

    stance: Annotated[Key, refers_to("stance")]
    ticks: Count = 0
    """How long it lasts."""


class BreakCover(Effect):
    """Give up every position in the battle."""

    break_cover: Literal[True, "true"]


class JumpBattle(Effect):
    """Move the battle countdown on to this many segments, if it has fewer."""

    battle_to: Count


class DrawFire(Effect):
    """Offer the MC the enemy's fire, to deal now."""

    fire: Annotated[Literal["incidental", "concentrated"], AnyCase]


class Assist(Effect):
    """Add to the roll that this move was made on."""

    assist: IntAmount
    once_for: Annotated[Literal["each", "everyone"], AnyCase] | None = None
    """With `each`, a character can make the move once on a roll, even if it has no dice. With
    `everyone`, it counts once however many do."""


class Lend(Effect):
    """Give advantage or disadvantage to the roll that this move was made on."""

    lend: Edge
    """`advantage` or `disadvantage`."""


class Shift(Effect):
    """Move the roll that this move was made on up (+1) or down (−1) a tier."""

    shift: Annotated[Int, Field(ge=-1, le=1)]


class Pick(Effect):
    """Leave the player one of the engine's own choices."""

    pick: Annotated[
        Literal[
            "improvement",
            "own-move",
            "other-move",
            "table-move",
            "stat",
            "advance",
            "playbook",
            "system",
            "vehicle",
            "second-character",
            "retirement",
            "spells",
        ],
        AnyCase,
    ]
    count: CountAmount = 1
    """How many to pick."""
    max: Int | None = None
    """Where a stat stops. Left out, at the stat's own `max` if it gives one, or else at 3."""
    among: Annotated[list[StatKey], OneOrMore] = []
    """For `stat`: only these stats."""
    of: Annotated[list[PlaybookKey], OneOrMore] = []
    """For `other-move`: only the moves of these playbooks."""
    lower: Count = 0
    """For `other-move`: each move's `when` sees the `multiclass` level as this much lower."""


class Cast(Effect):
    """Make the spell that was picked for the question with this key take effect."""

    cast: Key
    """The key of a question of kind spell."""
    also_on: Key | None = None
    """The key of a question that picks one more target for a spell that has just been cast."""
    changes: Annotated[Literal["doubled", "maximized"], AnyCase] | None = None
    """What becomes of the spell's `deal`, `restore` and `let` amounts."""


class Forget(Effect):
    """Lose one prepared copy of a spell, until the next preparing."""

    forget: Key
    """The key of a question of kind spell."""


class End(Effect):
    """End one casting of a spell that lasts."""

    end: Key
    """The key of a question of kind spell, or of the spell itself."""


class Wind(Effect):
    """Move the countdown of one of the MC's people, groups or threats. It needs `who: target` or
    `of`."""

    needs_a_sheet = False

    countdown: Amount
    """How many segments on, or below 0 back. `all` fills it."""
    of: Key | None = None
    """The key of a question of kind anyone, for whoever was picked there."""


class BringIn(Effect):
    """Give the MC an NPC."""

    npc: Name
    impulse: Annotated[Key, refers_to("impulse")] | None = None
    """One of the impulses under `threats`."""
    suit: bool = False
    """They have a suit."""
    shown: bool = False
    """The players know them at once, as when a player has named them."""


def _verb_of(kind: type[Effect]) -> str:
    return next(name for name in kind.model_fields if name not in Effect.model_fields)


VERBS = {_verb_of(kind): kind for kind in Effect.__subclasses__()}


def _verb(value: Any) -> str | None:
    if isinstance(value, Effect):
        return f"<{_verb_of(type(value))}>"
    keys = value if isinstance(value, dict) else {}
    return next((f"<{key}>" for key in keys if key in VERBS), None)


if TYPE_CHECKING:
    Effects = list[Effect]
else:
    _ANY_EFFECT = Annotated[
        Union[tuple(Annotated[kind, Tag(f"<{verb}>")] for verb, kind in VERBS.items())],  # noqa: UP007
        Discriminator(
            _verb,
            custom_error_type="effect",
            custom_error_message=f"an effect starts with one of: {', '.join(VERBS)}",
        ),
    ]
    Effects = Annotated[list[_ANY_EFFECT], Field(max_length=30)]
