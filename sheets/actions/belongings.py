"""A character's lists, kits and suit."""

from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.belongings import items, kit_form, kits, named_tags, packing, suits
from rules.engine.core import questions, tracks
from rules.engine.core.effects import with_figures
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.figures import forms
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Game, Holder, Item, Kit, Piece, Threat, Walkingsuit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table


def _new_item(table: Table, character: Holder, group: str) -> Question:
    """`character` is the table, for a list of the table's."""
    spec = table.rules.lists.get(group)
    if not (spec and isinstance(character, Game if spec.holder == "table" else Character)):
        raise Refusal("no-such-list", "The rules no longer have that list.")
    return _about_an_item(table, Item(owner=character.id, group=group))


def _about_an_item(table: Table, item: Item) -> Question:
    return with_figures(Profile(table, table.get(Holder, item.owner)), items.question(table, item))


@action("add-item", asks=_new_item)
def add_item(act: Act, character: Holder, group: str, answers: Answers) -> None:
    act.check_by_hand(items.spec_of(act.table, group))
    items.write(act.table, character, Item(group=group), answers)


def _check_unlocked(act: Act, item: Item) -> None:
    spec = items.spec_of(act.table, item.group)
    act.check_by_hand(spec)
    if spec.acts_as == "lock" and not act.seat.is_mc:
        raise Refusal("mc-only", f"Only the {act.table.rules.words.mc} can lift that.")


@action("edit-item", asks=_about_an_item)
def edit_item(act: Act, item: Item, answers: Answers) -> None:
    _check_unlocked(act, item)
    items.write(act.table, act.table.get(Holder, item.owner), item, answers)


@action("remove-item")
def remove_item(act: Act, item: Item) -> None:
    _check_unlocked(act, item)
    items.remove(act.table, item)


def _shopping(act: Act, character: Character, group: str) -> Question:
    return packing.shopping(act.table, character, group, act.posted)


@action("buy", asks=_shopping)
def buy(table: Table, character: Character, group: str, answers: Answers) -> None:
    packing.buy(table, character, group, answers)


action("count-uses")(packing.count)


@action("put-away")
def put_away(table: Table, thing: Piece, away: bool) -> None:
    packing.put_away(table, thing, away)


def _new_kit(table: Table, character: Character) -> Question:
    owned = {gear.kit for gear in table.of(Kit, character.id)}
    options = [
        Option(key, kit.name)
        for key, kit in table.rules.kits.items()
        if (kit.several or key not in owned) and not kit.innate and kit.unpacks is None
    ]
    if not options:
        raise Refusal("not-in-this-game", "This game has nothing more of that kind to add.")
    field = questions.select("kit", "What", sorted(options, key=lambda option: option.name))
    return Question(f"Give {character.name} {table.rules.kits_in_words}", [field])


@action("add-kit", asks=_new_kit)
def add_kit(table: Table, character: Character, answers: Answers) -> None:
    kits.give(table, character, answers.text("kit"))


def _editing_kit(table: Table, gear: Kit) -> Question:
    owner = Profile(table, table.get(Holder, gear.owner))
    return with_figures(owner, kit_form.question(table, gear, by_hand=True))


@action("edit-kit", asks=_editing_kit)
def edit_kit(act: Act, gear: Kit) -> None:
    kits.choose(act.table, gear, act.posted, by_hand=True)


@action("remove-kit")
def remove_kit(table: Table, gear: Kit) -> None:
    table.headline(
        Event.LOST,
        f"{table.get(Character, gear.owner).name} loses {gear.name}",
        table.get(Character, gear.owner),
        gear,
    )
    kits.take_away(table, gear)


@action("remove-kit-option")
def remove_kit_option(table: Table, gear: Kit, group: str, option: str) -> None:
    kits.take_option_away(table, gear, group, option)


@action("name-tag")
def name_tag(table: Table, gear: Kit, tag: str, on: bool) -> None:
    """Set by hand which of a kit's tags are named now, such as the want that bites."""
    named_tags.set_by_hand(Profile(table, table.get(Character, gear.owner)), gear, tag, on)


@action("give-suit", MC_ONLY)
def give_suit(table: Table, holder: Holder) -> None:
    is_npc = isinstance(holder, Threat) and forms.of(table.rules, holder).harmed_as == "npc"
    if not (is_npc or isinstance(holder, Character)):
        raise Refusal("cannot-have-a-suit", "Only a character or an NPC can have a suit.")
    suit = suits.give(table, holder)
    if isinstance(holder, Threat) and not suit.systems:
        suits.fit_standard(table, suit)


@action("remove-suit", MC_ONLY)
def remove_suit(table: Table, suit: Walkingsuit) -> None:
    table.headline(Event.LOST, f"{table.name(suit)} loses the suit", suit)
    tracks.set_flag(table, tracks.pilot_of(table, suit), suits.rules_of(table).aboard, False)
    table.remove(suit)


def _building(act: Act, suit: Walkingsuit) -> Question:
    return suits.building(act.table, suit, act.posted)


@action("build-suit", asks=_building)
def build_suit(act: Act, suit: Walkingsuit, answers: Answers) -> None:
    suits.build(act.table, suit, answers.text("configuration"), act.posted)


action("refit-suit", asks=suits.refitting)(suits.refit)
