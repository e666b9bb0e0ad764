"""The MC's moves: the pack's, her own, and those of the threats behind whoever is present."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.combat import battles
from rules.engine.core import questions, tracks
from rules.engine.core.questions import Answers, Question
from rules.engine.figures import forms, scenes
from rules.engine.moves import settling, tiers
from rules.engine.running import people, staging, threats
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, CustomMove, Roll, Threat, Tie
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC, NAME_LIMIT
from rules.schema.running import McMove

# What the MC can add to, under the names that a pack's `running` gives them.
LISTS = ("moves", "agenda", "principles")
_MOST_LINES = 40


class Behind(NamedTuple):
    threat: Threat
    # Who or what brings it into the scene: perhaps itself.
    through: Threat


def listed(table: Table, which: str) -> dict[str, McMove]:
    """One of `LISTS`. The MC's own come first, as she wrote them to be used."""
    own = {}
    for line in table.game.mc_lists.get(which, "").splitlines()[:_MOST_LINES]:
        name, _, text = line.partition(": ")
        if name := name.strip()[:NAME_LIMIT].strip():
            own[f"own:{name}"] = McMove.model_construct(name=name, text=text.strip())
    return own | dict(getattr(table.rules.running, which))


def of(table: Table, threat: Threat) -> dict[str, McMove]:
    """The custom moves written for it, and then those of its type."""
    kind = forms.type_of(table.rules, threat)
    written = {
        move.id: McMove.model_construct(name=move.name, opens="roll")
        for move in table.of(CustomMove, threat.id)
    }
    return written | (kind.moves if kind else {})


def find(table: Table, key: str, threat_id: str) -> McMove:
    moves = of(table, table.get(Threat, threat_id)) if threat_id else listed(table, "moves")
    if key not in moves:
        raise Refusal("not-on-offer", "That move is not on offer any more.")
    return moves[key]


def behind(table: Table, first: str = "") -> list[Behind]:
    """Those that have moves. `first` is the id of whoever matters most, such as a roll's target."""
    here = [*scenes.others(table), *(battles.enemies(table) if table.battle else [])]
    here += filter(None, [staging.place(table)])
    here = [each for each in here if not people.is_dead(table, each)]
    here_ids = {each.id for each in here}
    found: dict[str, Behind] = {}
    for through in sorted(here, key=lambda each: each.id != first):
        for threat in _behind_one(table, through):
            is_active = not (threat.archived or people.is_dead(table, threat))
            if is_active and threat.id not in found and of(table, threat):
                found[threat.id] = Behind(threat, threat if threat.id in here_ids else through)
    return list(found.values())


def _behind_one(table: Table, person: Threat) -> Iterator[Threat]:
    yield person
    for boss in threats.above(table, person)[:1]:
        yield boss
        # A front has no moves but its threats'. One of those does not speak for the others.
        if forms.of(table.rules, boss).groups and threats.is_plain(table.rules, person):
            yield from (each for each in threats.ordered(table) if each.front == boss.id)
    for tie in table.where(Tie, lambda tie: person.id in (tie.owner, tie.other)):
        if other := table.find(Threat, tie.other if tie.owner == person.id else tie.owner):
            yield other


def is_invited_by(table: Table, roll: Roll) -> bool:
    """Is this a miss on which the MC makes a move?"""
    if roll.grade != "miss":
        return False
    try:
        situation, move = settling.as_rolled(table, roll)
    except Refusal:
        return False
    ladder = tiers.tiers(situation, move, advanced=False)
    miss = next((tier for tier in ladder if tier.label == roll.tier), ladder[0]).result
    return not (move.plain or miss.effects) if miss.mc_moves is None else miss.mc_moves


def note(table: Table, move: McMove, threat_id: str, roll_id: str) -> None:
    threat, roll = table.find(Threat, threat_id), table.find(Roll, roll_id)
    text = f"{threat.name if threat else 'Your move'}: {move.name}"
    if roll:
        text += f", on {table.get(Character, roll.owner).name}'s miss"
    table.say(Event.MC_MOVE, text, threat, roll, to=MC)


def let_go(table: Table, roll: Roll) -> None:
    who = table.get(Character, roll.owner).name
    table.headline(Event.MC_MOVE, f"Let {who}'s miss go", roll, to=MC)


def writing(table: Table) -> Question:
    hint = "One to a line, such as “Cut the power: the lights go, and then the doors”."
    written = table.game.mc_lists
    fields = [
        questions.long_text(key, key.title(), written.get(key, ""), hint=hint * (key == "moves"))
        for key in LISTS
    ]
    return Question("Your own lists", fields, "They stand beside the game's. Only you see them.")


def write(table: Table, answers: Answers) -> None:
    was = dict(table.game.mc_lists)
    for key in LISTS:
        lines = [line for line in answers.text(key).splitlines() if line.strip()]
        if len(lines) > _MOST_LINES:
            raise Refusal("too-long", f"“{key.title()}” holds at most {_MOST_LINES} lines.")
        tracks.put(table.game.mc_lists, key, "\n".join(lines))
    if table.game.mc_lists != was:
        table.headline(Event.SETUP, "Edited your own moves, agenda and principles", to=MC)
