"""Making a move: asking, rolling, and applying the result."""

from collections.abc import Callable, Iterable

from rules.engine.core import questions, tracks
from rules.engine.core.amounts import phrases
from rules.engine.core.effects import Situation, with_numbers
from rules.engine.core.hooks import Hook
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Field, Option, Posted, Question
from rules.engine.moves import amending, inputs, modifiers, roll_events, settling, throwing, totals
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Modifier, Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.expressions.written import expression
from rules.schema.dice import Dice
from rules.schema.effects import Let
from rules.schema.moves import Input, Move

MORE = "Modifiers and dice"
# No key of a move's own questions has a colon.
EDGE = "dice:edge"

# Other mechanisms may refuse a move before its questions or after them, and hear of its dice.
before_asking: Hook[Callable[[Situation, Move], None]] = Hook()
once_answered: Hook[Callable[[Situation, Move], None]] = Hook()
after_the_dice: Hook[Callable[[Situation, Move, Roll], None]] = Hook()


def move_for(table: Table, key: str) -> Move:
    if move := settling.rolled_move(table, key):
        return move
    raise Refusal("dropped-from-rules", "The rules no longer have that move.")


def question(situation: Situation, move: Move, *, any_stat: bool = False) -> Question:
    """Everything that can be said about a roll before it is made. All but `asks` has a default."""
    fields = inputs.fields(situation, _unanswered(situation, move))
    if move.results:
        fields += _roll_fields(situation, move, any_stat)
    return Question(
        move.name,
        fields,
        with_numbers(situation.profile, move.text),
        button="Roll" if move.results else "Confirm",
    )


def _unanswered(situation: Situation, move: Move) -> dict[str, Input]:
    return {key: asked for key, asked in move.asks.items() if key not in situation.numbers}


def _roll_fields(situation: Situation, move: Move, any_stat: bool) -> list[Field]:
    profile = situation.profile
    bonuses = modifiers.bonuses(profile, situation.move, move, situation.versus)
    toggles = [modifier for _, modifier in bonuses if modifier["toggle"]]
    _, usual = stat_rolled(profile, situation, move)
    toggles += _switched_swap(situation, move, usual)
    offers = [o for o in modifiers.offers(profile, situation.move, move) if not o.stretch]
    dice = totals.dice_of(situation.table.rules, move)
    fields = [
        questions.any_of(
            "toggles",
            "What applies",
            [Option(m["name"], totals.label(m)) for m in toggles],
            [m["name"] for m in toggles if m["on"]],
        ),
        questions.any_of("boosts", "Spend", [Option(o.key, o.label) for o in offers]),
        questions.number("modifier", "One-off modifier", None, -20, 20, hint="Such as +1 or −2"),
        questions.text("dice", "Physical dice", most=40, hint=throwing.hint(dice)),
        questions.select(EDGE, "Advantage", _edges(dice)),
    ]
    if any_stat:
        stats = [Option("", "As the move says"), *questions.stats(situation.table)]
        fields.append(questions.select("stat", "Stat", stats))
    offered = [field for field in fields if field.kind != "pick" or field.options]
    return questions.folded_under(MORE, offered)


def _switched_swap(situation: Situation, move: Move, usual: Modifier) -> list[Modifier]:
    profile, key = situation.profile, situation.move
    return modifiers.switched_swap(profile, key, move, situation.versus, usual["value"])


def _edges(dice: Dice) -> list[Option]:
    of = f"{dice.count} of {dice.count + 1}"
    return [
        Option("", "As the rules say"),
        Option("advantage", f"Advantage: best {of}"),
        Option("disadvantage", f"Disadvantage: worst {of}"),
    ]


def start(table: Table, sheet: Character, key: str, on_roll: str = "") -> tuple[Situation, Move]:
    """Check that a character may make a move now."""
    move, situation = move_for(table, key), Situation(table, sheet, move=key)
    if move.assists:
        helped = table.get(Roll, on_roll) if on_roll else None
        if helped is None or helped.owner == sheet.id:
            raise Refusal(
                "needs-a-roll", f"{move.name} is made on someone else's roll. Tap it there."
            )
        situation.target, situation.on_roll = table.get(Character, helped.owner), helped.id
    return situation, move


def check(situation: Situation, move: Move) -> None:
    table, name = situation.table, situation.actor.name
    table.check_in_play(table.get(Character, situation.actor.id))
    if situation.move not in situation.profile.moves and not situation.move.startswith(
        settling.BARE
    ):
        table.forbid("move-unavailable", f"{name} cannot make the move {move.name} now.")
    if helped := table.find(Roll, situation.on_roll):
        if table.is_out(table.get(Character, helped.owner)):
            table.forbid("out-of-play", "Whoever made that roll is no longer in play.")
        elif not settling.can_be_changed(table, helped):
            table.forbid("cannot-be-helped", f"Nobody else can affect {helped.name}.")
        elif settling.has_given(helped, situation.actor, move) or not settling.open_to(
            table, helped, situation.actor.id
        ):
            table.forbid(
                "helped-already", f"{name} has had a try at this roll, and each character gets one."
            )
        table.follow(helped)
    check_able(situation, move)


def check_able(situation: Situation, move: Move) -> None:
    """What must hold even of a roll that was asked for."""
    for checks in before_asking:
        checks(situation, move)
    later = _needs_of_the_target(situation, move)
    situation.require([key for key in move.needs if key not in later])


def _needs_of_the_target(situation: Situation, move: Move) -> list[str]:
    """What reads a relation cannot be checked until it is known with whom."""
    rules, asks = situation.table.rules, _unanswered(situation, move).values()
    if not any(inputs.Kind.named[asked.kind].sets_target for asked in asks):
        return []
    toward = {"target", *rules.every_relation}
    return [
        key
        for key in move.needs
        if any(toward & expression(each).names for each in rules.requirements[key].when)
    ]


def make(situation: Situation, move: Move, posted: Posted, *, any_stat: bool = False) -> None:
    table = situation.table
    asked = question(situation, move, any_stat=any_stat)
    # A one-tap roll posts no toggles, and gets the presets.
    presets = {field.name: field.value for field in asked.fields if field.name == "toggles"}
    answers = asked.read(table, posted if "dice" in posted else {**presets, **posted})
    needs = _needs_of_the_target(situation, move)
    inputs.take(situation, _unanswered(situation, move), answers)
    situation.require(needs)
    for checks in once_answered:
        checks(situation, move)
    play(situation, move, answers)


def play(situation: Situation, move: Move, answers: Answers, counts_as: int | None = None) -> None:
    table = situation.table
    name = _title(situation, move)
    table.headline(Event.MOVE, f"{table.name(situation.actor)} · {name}", *situation.subjects)
    inputs.note_target(situation)
    if situation.versus and _cancelled(situation, situation.versus, move):
        return
    if not move.results:
        situation.run(move.effects)
        roll_events.announce_move(situation, move)
        return
    roll = table.add(
        Roll(owner=situation.actor.id, entry=table.entry, name=name, scene=situation.kept())
    )
    table.rolled = table.rolled or roll
    roll.assisting, roll.within = situation.on_roll, table.within
    if counts_as is None:
        _take_up(situation, move, roll, answers)
    else:
        roll.modifiers = [modifiers.fixed("no roll needed", counts_as)]
    situation.run(move.effects)
    roll_events.announce_move(situation, move)
    _keep_what_was_named(situation, move, roll)
    bought = [amending.buy(table, roll, key) for key in answers.picks("boosts")]
    if counts_as is None:
        throwing.throw(table, roll, totals.dice_of(table.rules, move), answers.text("dice"))
    settling.settle(table, roll, bought)


def _keep_what_was_named(situation: Situation, move: Move, roll: Roll) -> None:
    """Its results are applied from what the roll keeps."""
    for key in {effect.let for effect in move.effects if isinstance(effect, Let)}:
        if key in situation.numbers:
            roll.scene["numbers"][key] = situation.numbers[key]
            roll.scene["words"][key] = situation.words[key]


def _title(situation: Situation, move: Move) -> str:
    """Such as "Go aggro: Foster", with any other answers in brackets."""
    aimed = [key for key, asked in move.asks.items() if inputs.Kind.named[asked.kind].sets_target]
    whom = situation.target.name if situation.target and (aimed or move.assists) else ""
    about = [
        words
        for key, asked in move.asks.items()
        if (words := situation.words.get(key)) and asked.kind != "number"
        if not (key in aimed and words == whom)
    ]
    return move.name + (f": {whom}" if whom else "") + (f" ({', '.join(about)})" if about else "")


def _take_up(situation: Situation, move: Move, roll: Roll, answers: Answers) -> None:
    """All that picking up the dice settles: what is added to them, and what that uses up."""
    profile = situation.profile
    roll.stat, first = stat_rolled(profile, situation, move, answers.text("stat"))
    bonuses = modifiers.bonuses(profile, situation.move, move, situation.versus)
    added = [*_switched_swap(situation, move, first), *(modifier for _, modifier in bonuses)]
    for modifier in added:
        modifier["on"] = not modifier["toggle"] or modifier["name"] in answers.picks("toggles")
    roll.modifiers = [first, *added]
    if one_off := answers.number("modifier"):
        roll.modifiers.append(Modifier(name="one-off", value=one_off, on=True, toggle=True))
    if edge := totals.EDGES.get(answers.text(EDGE)):
        by_hand = Modifier(name=totals.BY_HAND, value=0, on=True, toggle=True, edge=edge)
        roll.modifiers.append(by_hand)
    offers = modifiers.offers(profile, situation.move, move)
    roll.offers = [o.key for o in offers if not (o.too_dear or profile.unmet(o.needs))]
    roll.notes = list(_reminders(situation, move))
    for bonus, modifier in bonuses:
        if bonus.spent and bonus.per and modifier["on"]:
            _use_up(situation, bonus.per, whole=bool(bonus.add))
    for hears in after_the_dice:
        hears(situation, move, roll)
    roll_events.announce_stat(situation, move, roll.stat)


def _use_up(situation: Situation, track: str, *, whole: bool) -> None:
    if whole:
        tracks.empty(situation.table, situation.actor, track)
    elif track in situation.table.rules.tracks and (holder := situation.profile.holder_of(track)):
        tracks.mark(situation.table, holder, track, -1)


def stat_rolled(
    profile: Profile, situation: Situation, move: Move, override: str = ""
) -> tuple[str, Modifier]:
    stat = override or modifiers.stat_for(profile, situation.move, move, situation.versus)
    if isinstance(stat, int):
        return "", modifiers.fixed("", stat)
    if asked := move.asks.get(stat):
        if asked.kind != "approach":
            return "", modifiers.fixed(
                inputs.kind_of(situation, stat, asked).in_a_sum(), situation.numbers.get(stat, 0)
            )
        stat = situation.values.get(stat) or next(iter(asked.approaches))
    rules = situation.table.rules
    if not expression(stat).is_a_name:
        value = profile.amount(stat, situation.numbers)
        labels = {key: asked.name for key, asked in move.asks.items()}
        return "", modifiers.fixed(f"({phrases.amount(rules, stat, labels)})", value)
    return stat, modifiers.fixed(modifiers.name_of(rules, stat), modifiers.value_of(profile, stat))


def _reminders(situation: Situation, move: Move) -> Iterable[str]:
    if not modifiers.concerns(situation.table.rules.reminded_against, situation.move, move):
        return
    table = situation.table.reading()
    for sheet in table.living():
        if sheet.id == situation.actor.id:
            continue
        theirs = Situation(table, sheet)
        for feature in theirs.profile.features:
            for reminder in feature.reminders:
                concerned = modifiers.concerns(reminder.against, situation.move, move)
                if concerned and theirs.meets(reminder.when):
                    yield theirs.worded(reminder.text)


def _cancelled(situation: Situation, target: Character, move: Move) -> bool:
    for feature in Profile(situation.table, target).features:
        if modifiers.concerns(feature.cancels, situation.move, move):
            situation.table.say(
                Event.TOLD, f"Nothing comes of it: {feature.name}.", situation.actor, target
            )
            return True
    return False
