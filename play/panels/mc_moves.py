"""The MC's moves: offered on a miss, and otherwise at a tap."""

from typing import NamedTuple

from campaign.drawing.markup import to
from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from play.panels.screen import latest_rolls
from rules.engine.combat import harm
from rules.engine.core import tracks
from rules.engine.figures import forms
from rules.engine.running import mc_moves
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, CustomMove, Roll, Threat, kind_of, serial_of
from rules.schema.running import McMove
from rules.typed import with_article
from sheets.panels.tray import roll_card

# After this many newer rolls, play has moved on from a miss.
_FRESH_ROLLS = 4


class Chip(NamedTuple):
    move: McMove
    target: str
    asks: bool


def open_miss(view: View) -> Roll | None:
    """The newest miss that calls for a move, unless the log has answered it or a later one."""
    answered, logged = 0, set()
    for entry in view.log:
        if entry.undone:
            continue
        if entry.event == Event.SESSION_ENDED:
            break
        logged.add(entry.number)
        for line in entry.told:
            about = line["about"] if line["event"] == Event.MC_MOVE else ()
            answered = max(
                [answered, *(serial_of(key) for key in about if kind_of(key) == Roll.kind)]
            )
    fresh = reversed(view.table.all(Roll)[-_FRESH_ROLLS:])
    waiting = (roll for roll in fresh if serial_of(roll.id) > answered and roll.entry in logged)
    return next((roll for roll in waiting if mc_moves.is_invited_by(view.table, roll)), None)


@panel("mc-moves", "dashboard/mc-moves.html")
def offer(view: View) -> Context:
    """It reads the log, and so is drawn at every tap. Its parts are panels of their own."""
    miss = open_miss(view)
    return {"miss": miss.id if miss else ""}


@panel("miss", "dashboard/miss.html")
def miss(view: View, roll_id: str) -> Context:
    roll = view.table.get(Roll, roll_id)
    sheet = view.table.get(Character, roll.owner)
    is_usual = roll.text in [result.text for result in view.rules.results.values()]
    return {"card": roll_card(view, roll, sheet), "is_usual": is_usual}


@panel("other-rolls", "table/latest-rolls.html")
def other_rolls(view: View, roll_id: str) -> Context:
    return {"cards": [card for card in latest_rolls(view)["cards"] if card.roll.id != roll_id]}


@panel("moves-on-offer", "dashboard/moves-on-offer.html")
def moves_on_offer(view: View, roll_id: str) -> Context:
    table = view.table
    roll = table.get(Roll, roll_id) if roll_id else None
    behind = mc_moves.behind(table, roll.scene["target"] if roll else "")
    return {
        "threats": [
            (
                _heading(view, *each),
                _chips(view, mc_moves.of(table, each.threat), roll, each.threat),
            )
            for each in behind
        ],
        "own": _chips(view, mc_moves.listed(table, "moves"), roll),
        "lists": {key: mc_moves.listed(table, key).values() for key in ("agenda", "principles")},
        "missed": roll is not None,
    }


def _heading(view: View, threat: Threat, through: Threat) -> str:
    """Such as "Dremmer, a warlord, through Foster"."""
    kind = forms.type_of(view.rules, threat)
    words = [threat.name]
    if kind:
        name = kind.name.lower()
        words.append(name if name.endswith("s") else with_article(name))
    return ", ".join(words + [f"through {through.name}"] * (through.id != threat.id))


def _chips(
    view: View, moves: dict[str, McMove], roll: Roll | None, threat: Threat | None = None
) -> list[Chip]:
    chips = []
    for key, move in moves.items():
        args = {"move": key, "threat": threat and threat.id, "roll": roll and roll.id}
        args |= _presets(view, key, move, roll, threat)
        given = {name: value for name, value in args.items() if value}
        chips.append(Chip(move, to("mc-move", **given), asks=bool(move.opens)))
    return chips


def _presets(
    view: View, key: str, move: McMove, roll: Roll | None, threat: Threat | None
) -> dict[str, str]:
    """What its dialog opens with: whoever missed, and the threat's own harm or countdown."""
    who = roll.owner if roll else ""
    if move.opens == "harm" and view.rules.harm:
        aim = who and harm.aimed_at(view.table, view.table.get(Character, who)).id
        return {"with_targets": aim, "with_source": threat.id if threat and threat.harm else ""}
    if move.opens == "harm" and view.rules.damage:
        foe = threat.id if threat else roll.scene["target"] if roll else ""
        return {"with_targets": who, "with_attackers": foe if kind_of(foe) == Threat.kind else ""}
    if move.opens == "countdown" and threat:
        runs = threat.has_countdown and tracks.value(threat, tracks.COUNTDOWN) < threat.length
        return {"with_countdown": threat.id if runs else "new"}
    if move.opens in ("gear", "roll"):
        return {"with_who": who, "with_move": key if kind_of(key) == CustomMove.kind else ""}
    return {}
