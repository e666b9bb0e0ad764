"""Making one of the MC's moves, and the two mechanisms that only those open."""

from campaign.writes.registry import MC_ONLY, Act, Action, action, registry
from rules.engine.core import questions, tracks
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.figures import forms
from rules.engine.running import countdowns, mc_moves, taking_gear, threats
from rules.engine.state.events import Event
from rules.engine.state.pieces import Roll, Threat
from rules.engine.state.table import Table

_OPENS = {
    "harm": "deal-harm",
    "gear": "take-gear",
    "countdown": "advance-countdown",
    "roll": "ask-roll",
}
_NEW = "new"


def _mechanism(table: Table, move: str, threat: str) -> Action | None:
    opens = mc_moves.find(table, move, threat).opens
    if opens == "harm" and table.rules.damage:
        return registry["deal-damage"]
    return registry[_OPENS[opens]] if opens and (opens != "harm" or table.rules.harm) else None


def _making(act: Act, move: str, threat: str = "") -> Question:
    made, mechanism = mc_moves.find(act.table, move, threat), _mechanism(act.table, move, threat)
    asked = mechanism.question(act) if mechanism else Question("")
    asked.title, asked.text = made.name, made.text or asked.text
    return asked


@action("mc-move", MC_ONLY, asks=_making)
def mc_move(act: Act, move: str, threat: str = "", roll: str = "") -> None:
    """The move and what its mechanism does are one entry, and are undone together."""
    made = mc_moves.find(act.table, move, threat)
    if missed := act.table.find(Roll, roll):
        act.table.within = missed.within
    if mechanism := _mechanism(act.table, move, threat):
        mechanism.apply(act)
    mc_moves.note(act.table, made, threat, roll)


action("let-miss-go", MC_ONLY)(mc_moves.let_go)


@action("write-mc-lists", MC_ONLY, asks=mc_moves.writing)
def write_mc_lists(table: Table, answers: Answers) -> None:
    mc_moves.write(table, answers)


def _taking(act: Act) -> Question:
    return taking_gear.question(act.table, act.posted)


@action("take-gear", MC_ONLY, asks=_taking)
def take_gear(table: Table, answers: Answers) -> None:
    taking_gear.take(table, answers)


def _advancing(act: Act) -> Question:
    options = [
        Option(threat.id, threat.name, countdowns.next_step(threat))
        for threat in threats.ordered(act.table)
        if threat.has_countdown and not threat.archived
        if tracks.value(threat, tracks.COUNTDOWN) < threat.length
    ]
    options.append(Option(_NEW, "Start a new countdown", "It is hidden until you show it."))
    chosen = questions.first(act.posted, "countdown") or options[0].key
    fields = [questions.pick("countdown", "Mark one segment of", options, [chosen])]
    fields += [questions.name()] if chosen == _NEW else []
    return Question("Advance a countdown", fields, live=True)


@action("advance-countdown", MC_ONLY, asks=_advancing)
def advance_countdown(table: Table, answers: Answers) -> None:
    if answers.text("countdown") == _NEW:
        form = forms.for_countdown(table.rules)
        threat = threats.blank(table.rules, form)
        threat.name, threat.has_countdown = answers.text("name"), True
        table.headline(Event.EDITED, f"Added {threat.name}", threats.add(table, threat))
    else:
        threat = table.get(Threat, answers.text("countdown"))
    tracks.mark(table, threat, tracks.COUNTDOWN)
