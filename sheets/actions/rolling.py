"""Making moves, changing a roll afterwards, and spending hold."""

from campaign.talk import threads
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.combat import attacks
from rules.engine.core import questions, trades
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Field, Option, Question, first
from rules.engine.moves import amending, holds, inputs, roll_calls, rolls, settling
from rules.engine.state.pieces import Character, CustomMove, Roll, Threat
from rules.engine.state.refusal import Refusal, Remedy
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, among, held_within, seats_in
from rules.schema.moves import Input, Move


def _started(act: Act, character: Character, move: str, on: str) -> tuple[Situation, Move]:
    if move not in act.table.rules.moves:
        # A threat's move is the MC's secret, and must not answer to its id.
        rolls.move_for(act.seen, move)
    if on:
        act.seen.get(Roll, on)
    situation, found = rolls.start(act.table, character, move, on)
    situation.by_mc = act.seat.is_mc
    if character.step or character.retired:
        act.table.check_in_play(character)
    if found.by != "player" and not act.seat.is_mc:
        raise Refusal("mc-only", f"“{found.name}” is up to the {act.table.rules.words.mc}.")
    return situation, found


def _rolling(act: Act, character: Character, move: str, on: str = "") -> Question:
    situation, found = _started(act, character, move, on)
    # Before a player fills anything in. The MC can overrule it afterwards.
    if not act.seat.is_mc:
        rolls.check_able(situation, found)
    asked = rolls.question(situation, found, any_stat=act.seat.is_mc)
    # Help is as private as the roll that it is made on.
    if not on:
        asked.fields.append(_who_sees(act, bool(found.results)))
    return asked


def move_question(act: Act, character: Character, move: str, on: str = "") -> Question:
    return rolls.question(*_started(act, character, move, on), any_stat=act.seat.is_mc)


def _who_sees(act: Act, has_dice: bool) -> Field:
    mc = act.table.rules.words.mc
    others = [seat for seat in threads.players(act.snapshot) if seat.key != act.seat.key]
    options = [Option(MC, "Me" if act.seat.is_mc else f"The {mc}")]
    options += [Option(seat.key, seat.name) for seat in others]
    always = "You always see it." if act.seat.is_mc else f"You and the {mc} always see it."
    hint = f"Tick nobody, and it is {'rolled' if has_dice else 'made'} in the open. {always}"
    section = rolls.MORE if has_dice else "Who sees it"
    return questions.any_of("to", "In private, with", options, hint=hint, section=section)


def audience_meant(act: Act) -> str:
    return threads.chosen(
        act.snapshot, act.seat, [*act.posted.get("to", []), *act.args.get("to", [])]
    )


@action("roll", asks=_rolling)
def roll(act: Act, character: Character, move: str, on: str = "", warned: bool = False) -> None:
    """Posts the answers to its questions, and perhaps the seats that it is rolled `to`."""
    act.table.within = audience_meant(act)
    situation, found = _started(act, character, move, on)
    rolls.check(situation, found)
    warning = roll_calls.rolled_already(situation, found) or trades.waste(situation, found.effects)
    if warning and not (warned or found.asks):
        again = {"character": character.id, "move": move, "warned": "1"}
        if dice := first(act.posted, "dice"):
            again["dice"] = dice
        if act.table.within:
            again["to"] = act.table.within
        raise Refusal("wasteful", warning, remedy=Remedy(f"{found.name} anyway", again))
    posted = {"dice": act.args["dice"]} if "dice" in act.args else act.posted
    roll_calls.make_unasked(situation, found, posted, any_stat=act.seat.is_mc)


def _for_the_table(table: Table, move: str) -> tuple[Situation, Move]:
    situation = Situation(table, table.game, move=move, by_mc=True)
    found = situation.profile.moves.get(move)
    if not (found and found.is_the_mcs_for_the_table):
        raise Refusal("move-unavailable", "The table has no such move now.")
    situation.require(found.needs)
    return situation, found


def _asking_for_the_table(table: Table, move: str) -> Question:
    return rolls.question(*_for_the_table(table, move))


@action("table-move", MC_ONLY, asks=_asking_for_the_table)
def table_move(act: Act, move: str) -> None:
    rolls.make(*_for_the_table(act.table, move), act.posted)


@action("toggle")
def toggle(table: Table, roll: Roll, name: str, on: bool) -> None:
    amending.toggle(table, roll, name, on)


@action("boost")
def boost(table: Table, roll: Roll, boost: str) -> None:
    amending.boost(table, roll, boost)


def _spending(table: Table, character: Character, hold: str) -> Question:
    return holds.spending(table, character, hold)


@action("spend-hold", asks=_spending)
def spend_hold(act: Act, character: Character, hold: str) -> None:
    if not act.seat.sees(held_within(hold)):
        raise Refusal("no-hold", f"{character.name} has no hold left for that.")
    holds.spend(act.table, character, hold, act.posted)


@action("attack")
def attack(table: Table, character: Character, weapon: str) -> None:
    attacks.fire(table, character, weapon)


def _callable(table: Table, sheets: list[Character]) -> list[Option]:
    moves = {
        key: move for key, move in table.rules.moves.items() if move.common or move.by == "rule"
    }
    for sheet in sheets:
        moves |= Profile(table, sheet).moves
    options = [
        Option(key, m.name, group=m.group)
        for key, m in moves.items()
        if m.results and not m.assists
    ]
    for custom in table.all(CustomMove):
        if threat := table.find(Threat, custom.owner):
            options.append(Option(custom.id, custom.name, group=threat.name))
    for key, stat in table.rules.stats.items():
        options.append(Option(settling.BARE + key, stat.name, group="A bare stat"))
    return options


def _mc_says(table: Table, move: str) -> dict[str, Input]:
    """What the MC, and not the player, answers when asking for a roll."""
    asks = rolls.move_for(table, move).asks
    return {key: asked for key, asked in asks.items() if asked.kind == "severity"}


def request_question(act: Act, party: list[Character]) -> Question:
    table = act.table
    if not party:
        raise Refusal("nobody-to-pick", "There is nobody to ask yet.")
    chosen = [sheet for sheet in party if sheet.id in act.posted.get("who", [])]
    moves = questions.select("move", "Move", _callable(table, chosen), first(act.posted, "move"))
    fields = [
        questions.pick("who", "Who", questions.named(party), most=99),
        moves,
        *inputs.fields(Situation(table, party[0]), _mc_says(table, moves.value[0])),
        questions.text("note", "What for", hint="Optional. Whoever sees the roll can read it."),
    ]
    return Question("Ask for a roll", fields, live=True)


def _asking(act: Act) -> Question:
    asked = request_question(act, act.table.living())
    asked.fields.append(questions.tick("private", "In private: only you and they see it"))
    return asked


@action("ask-roll", MC_ONLY, asks=_asking)
def ask_roll(table: Table, answers: Answers) -> None:
    key = answers.text("move")
    situations = [
        Situation(table, table.get(Character, who), move=key) for who in answers.picks("who")
    ]
    if answers.ticked("private") or table.within != EVERYONE:
        asked = (table.get(Character, who).seat for who in answers.picks("who"))
        table.within = among([*filter(None, asked), *seats_in(table.within)])
    for situation in situations:
        inputs.take(situation, _mc_says(table, key), answers)
    roll_calls.ask(table, situations, answers.text("note"))
