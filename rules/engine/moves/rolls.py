"""Making a move: asking, rolling, and applying the result."""

import re
from collections.abc import Callable, Iterable

from rules import typed
from rules.engine.core import questions, tracks
from rules.engine.core.effects import Scene
from rules.engine.core.hooks import Hook
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Field, Option, Posted, Question
from rules.engine.moves import amending, inputs, modifiers, settling
from rules.engine.state.pieces import Modifier, Roll, Sheet
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE
from rules.schema.moves import Input, Move

MORE = "Modifiers and dice"

# Other mechanisms may refuse a move before its questions or after them, and hear of its dice.
before_asking: Hook[Callable[[Scene, Move], None]] = Hook()
once_answered: Hook[Callable[[Scene, Move], None]] = Hook()
after_the_dice: Hook[Callable[[Scene, Move, Roll], None]] = Hook()


def move_for(table: Table, key: str) -> Move:
    if move := settling.rolled_move(table, key):
        return move
    raise Refusal("The rules no longer have that move.")


def question(scene: Scene, move: Move, *, any_stat: bool = False) -> Question:
    """Everything that can be said about a roll before it is made. All but `asks` has a default."""
    fields = inputs.fields(scene, _unanswered(scene, move))
    if move.results:
        fields += _roll_fields(scene, move, any_stat)
    return Question(move.name, fields, move.text, button="Roll" if move.results else "Confirm")


def _unanswered(scene: Scene, move: Move) -> dict[str, Input]:
    return {key: asked for key, asked in move.asks.items() if key not in scene.numbers}


def _roll_fields(scene: Scene, move: Move, any_stat: bool) -> list[Field]:
    profile = scene.profile
    bonuses = modifiers.bonuses(profile, scene.move, move, scene.target)
    toggles = [modifier for _, modifier in bonuses if modifier["toggle"]]
    offers = [o for o in modifiers.offers(profile, scene.move, move) if not o.stretch]
    fields = [
        questions.any_of(
            "toggles",
            "What applies",
            [Option(m["name"], f"{typed.signed(m['value'])} {m['name']}") for m in toggles],
            [m["name"] for m in toggles if m["on"]],
        ),
        questions.any_of(
            "boosts", "Spend", [Option(o.key, f"{typed.signed(o.add)} {o.name}") for o in offers]
        ),
        questions.number("modifier", "One-off modifier", None, -20, 20, hint="Such as +1 or −2"),
        questions.text("dice", "Physical dice", most=40, hint="Such as 4 3, or their total"),
    ]
    if any_stat:
        stats = [Option("", "As the move says"), *questions.stats(scene.table)]
        fields.append(questions.select("stat", "Stat", stats))
    offered = [field for field in fields if field.kind != "pick" or field.options]
    return questions.folded_under(MORE, offered)


def start(table: Table, sheet: Sheet, key: str, on_roll: str = "") -> tuple[Scene, Move]:
    """Check that a character may make a move now."""
    move, scene = move_for(table, key), Scene(table, sheet, move=key)
    if move.assists:
        helped = table.get(Roll, on_roll) if on_roll else None
        if helped is None or helped.owner == sheet.id:
            raise Refusal(f"{move.name} is made on someone else's roll. Tap it there.")
        scene.target, scene.on_roll = table.get(Sheet, helped.owner), helped.id
    return scene, move


def check(scene: Scene, move: Move) -> None:
    table, name = scene.table, scene.actor.name
    table.check_in_play(table.get(Sheet, scene.actor.id))
    if scene.move not in scene.profile.moves and not scene.move.startswith(settling.BARE):
        table.forbid(f"{name} cannot make the move {move.name} now.")
    if helped := table.find(Roll, scene.on_roll):
        if table.is_out(table.get(Sheet, helped.owner)):
            table.forbid("Whoever made that roll is no longer in play.")
        elif not settling.can_be_changed(table, helped):
            table.forbid(f"Nobody else can affect {helped.name}.")
        elif not settling.open_to(table, helped, scene.actor.id):
            table.forbid(f"{name} has had a try at this roll, and each character gets one.")
        table.follows = helped.entry
    check_able(scene, move)


def check_able(scene: Scene, move: Move) -> None:
    """What must hold even of a roll that was asked for."""
    for checks in before_asking:
        checks(scene, move)
    scene.require(move.needs)


def make(scene: Scene, move: Move, posted: Posted, *, any_stat: bool = False) -> None:
    table = scene.table
    asked = question(scene, move, any_stat=any_stat)
    # A one-tap roll posts no toggles, and gets the presets.
    presets = {field.name: field.value for field in asked.fields if field.name == "toggles"}
    answers = asked.read(table, posted if "dice" in posted else {**presets, **posted})
    inputs.take(scene, _unanswered(scene, move), answers)
    for checks in once_answered:
        checks(scene, move)
    play(scene, move, answers)


def play(scene: Scene, move: Move, answers: Answers, counts_as: int | None = None) -> None:
    table = scene.table
    about = [
        scene.words[key]
        for key, asked in move.asks.items()
        if key in scene.words and asked.kind != "number"
    ]
    if not about and scene.target and move.assists:
        about = [scene.target.name]
    name = f"{move.name} ({', '.join(about)})" if about else move.name
    table.headline(f"{table.name(scene.actor)} · {name}", table.audience(scene.actor))
    if scene.target and _cancelled(scene, scene.target, move):
        return
    if not move.results:
        scene.run(move.effects)
        return
    roll = table.add(Roll(owner=scene.actor.id, entry=table.entry, name=name, scene=scene.kept()))
    table.rolled = table.rolled or roll
    roll.assisting = scene.on_roll
    if counts_as is None:
        _throw(scene, move, roll, answers)
    else:
        roll.modifiers = [modifiers.fixed("no roll needed", counts_as)]
    scene.run(move.effects)
    bought = [amending.buy(table, roll, key) for key in answers.picks("boosts")]
    settling.settle(table, roll, bought)


def _throw(scene: Scene, move: Move, roll: Roll, answers: Answers) -> None:
    table, profile = scene.table, scene.profile
    roll.dice, roll.physical = _dice(table, answers.text("dice")), bool(answers.text("dice"))
    roll.stat, first = stat_rolled(profile, scene, move, answers.text("stat"))
    bonuses = modifiers.bonuses(profile, scene.move, move, scene.target)
    for _, modifier in bonuses:
        modifier["on"] = not modifier["toggle"] or modifier["name"] in answers.picks("toggles")
    roll.modifiers = [first, *(modifier for _, modifier in bonuses)]
    if one_off := answers.number("modifier"):
        roll.modifiers.append(Modifier(name="one-off", value=one_off, on=True, toggle=True))
    offers = modifiers.offers(profile, scene.move, move)
    roll.offers = [offer.key for offer in offers if not profile.unmet(offer.needs)]
    roll.notes = list(_reminders(scene, move))
    for bonus, modifier in bonuses:
        if bonus.spent and bonus.per and modifier["on"]:
            tracks.empty(table, scene.actor, bonus.per)
    for hears in after_the_dice:
        hears(scene, move, roll)


def stat_rolled(
    profile: Profile, scene: Scene, move: Move, override: str = ""
) -> tuple[str, Modifier]:
    stat = override or modifiers.stat_for(profile, scene.move, move, scene.target)
    if isinstance(stat, int):
        return "", modifiers.fixed("", stat)
    if asked := move.asks.get(stat):
        if asked.kind != "approach":
            return "", modifiers.fixed(
                inputs.kind_of(scene, stat, asked).in_a_sum(), scene.numbers.get(stat, 0)
            )
        stat = scene.values.get(stat) or next(iter(asked.approaches))
    name = scene.table.rules.name_of(stat)
    value = modifiers.value_of(profile, stat, scene.target)
    return stat, modifiers.fixed(name if stat in modifiers.toward else name.lower(), value)


def _dice(table: Table, entered: str) -> list[int]:
    count, sides = table.rules.dice.count, table.rules.dice.sides
    if not entered:
        assert table.die
        return [table.die(sides) for _ in range(count)]
    words = re.split(r"(?:[\s,+&;/]|and)+", typed.plain_signs(entered).lower().strip(" +"))
    dice = [typed.whole_number(word) or 0 for word in words]
    if len(dice) == count and all(1 <= die <= sides for die in dice):
        return dice
    if len(dice) == 1 and count <= dice[0] <= count * sides:
        return dice
    raise Refusal(
        f"“{entered}” is not a throw of {count} dice. Type each die from 1 to {sides}, "
        f"or their total from {count} to {count * sides}."
    )


def _reminders(scene: Scene, move: Move) -> Iterable[str]:
    for sheet in scene.table.living():
        if sheet.id == scene.actor.id:
            continue
        theirs = Scene(scene.table, sheet)
        for feature in theirs.profile.features:
            for reminder in feature.reminders:
                concerned = modifiers.concerns(reminder.against, scene.move, move)
                if concerned and theirs.meets(reminder.when):
                    yield theirs.worded(reminder.text)


def _cancelled(scene: Scene, target: Sheet, move: Move) -> bool:
    for feature in Profile(scene.table, target).features:
        if modifiers.concerns(feature.cancels, scene.move, move):
            scene.table.say(f"Nothing comes of it: {feature.name}.", EVERYONE)
            return True
    return False
