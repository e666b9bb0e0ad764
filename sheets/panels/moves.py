"""The Moves tab, and a move as a row wherever it is offered."""

from dataclasses import dataclass, replace
from functools import lru_cache

from markupsafe import Markup

from campaign.markup import to
from campaign.panels import Context, panel, template
from campaign.viewing import View
from rules.engine import inputs, modifiers, tiers
from rules.engine.custom import find_choice
from rules.engine.pieces import Sheet
from rules.engine.profile import Profile, retired_name
from rules.engine.questions import Field
from rules.engine.scene import Scene, filled
from rules.schema.effects import Ask, Hold
from rules.schema.moves import Move
from rules.typed import signed
from sheets.panels.readings import about


@dataclass(slots=True)
class MoveRow:
    key: str
    move: Move
    text: Markup
    advanced: bool
    # The action that makes it; empty if this seat cannot.
    target: str
    adds: str
    fields: list[Field]

    @property
    def stuck(self) -> str:
        """Why it cannot be made now, if a pick that it needs has no options."""
        empty = [f for f in self.fields if f.kind == "pick" and f.least and not f.options]
        return f"{empty[0].label}: nobody and nothing qualifies now." if empty else ""


def move_row(
    view: View, sheet: Sheet, key: str, on: Sheet | None = None, roll: str = ""
) -> MoveRow:
    profile = view.profile(sheet)
    move, advanced = profile.moves[key], key in sheet.advanced
    scene = Scene(view.table, sheet, on, key)
    allowed = view.controls(sheet) and not sheet.retired and (move.by == "player" or view.is_mc)
    usable = allowed and move.playable and move.assists == bool(roll)
    # Optional questions wait under "Roll with options", unless there is a form to fill anyway.
    asks = (
        move.asks
        if usable and move.results and any(not a.optional for a in move.asks.values())
        else {}
    )
    ladder = tiers.tiers(scene, move, advanced) if move.results else []
    args = {"on": roll} if roll else {}
    return MoveRow(
        key=key,
        move=move,
        text=_text(
            "\n".join([move.text, *_approaches(profile, move)]),
            tuple((tier.label, tier.result.text) for tier in reversed(ladder)),
            _options(view, ladder),
        ),
        advanced=advanced,
        target=to("roll", character=sheet.id, move=key, **args) if usable else "",
        adds=_adds(profile, key, move, on) if move.results else "",
        fields=[_only_allowed(field) for field in inputs.fields(scene, asks)],
    )


def _only_allowed(field: Field) -> Field:
    """The row offers what the rules allow. The move's dialog has the rest, with the reasons."""
    options = [option for option in field.options if not option.refusal]
    no_choice = field.least and len(options) == 1
    return replace(field, options=options, value=[options[0].key] if no_choice else field.value)


def _options(view: View, ladder: list[tiers.Tier]) -> tuple[str, ...]:
    """What "choose two" or "hold 3" offers the player."""
    keys = [
        effect.buys if isinstance(effect, Hold) else effect.ask
        for tier in ladder
        for effect in tier.result.effects
        if isinstance(effect, Ask | Hold) and effect.who == "self"
    ]
    choices = filter(None, (find_choice(view.table, key) for key in keys if key))
    return tuple(dict.fromkeys(o.name for choice in choices for o in choice.options.values()))


def _approaches(profile: Profile, move: Move) -> list[str]:
    ways = [way for asked in move.asks.values() for way in asked.approaches.items()]
    return [f"{profile.rules.name_of(stat)}: {text}" for stat, text in ways]


@lru_cache(maxsize=1024)
def _text(text: str, results: tuple[tuple[str, str], ...], options: tuple[str, ...]) -> Markup:
    worded = [(label, filled(result, {})) for label, result in results]
    names = [filled(name, {"name": "you"}) for name in options]
    return Markup(template("parts/move-text.html").render(text=text, results=worded, options=names))


def _adds(profile: Profile, key: str, move: Move, on: Sheet | None) -> str:
    stat = modifiers.stat_for(profile, key, move, on)
    if stat in move.asks:
        return "Roll"
    name = "" if isinstance(stat, int) else profile.rules.name_of(stat)
    value = signed(modifiers.value_of(profile, stat, on))
    return f"{name if stat == 'hx' else name.lower()} {value}".strip()


def suit_moves(profile: Profile) -> list[str]:
    """The moves that the Suit tab shows instead, apart from its controls."""
    rules = profile.rules.suit
    if not (rules and profile.suit):
        return []
    given = [*rules.moves, *(key for system in rules.systems.values() for key in system.moves)]
    return [key for key in given if key in profile.moves]


@panel("moves", "sheet/moves.html")
def moves_tab(view: View, sheet_id: str) -> Context:
    sheet, profile, context = about(view, sheet_id)
    rules = view.rules
    elsewhere = {*suit_moves(profile), *(rules.suit.controls if rules.suit else ())}
    shown = {
        key: move
        for key, move in profile.moves.items()
        if key not in elsewhere and move.by != "rule"
    }
    basic = next((move.group for move in shown.values()), "")

    def rank(key: str) -> int:
        """Moves of the moment, the basic ones, the character's own, and then the rest."""
        move = shown[key]
        return (
            0
            if move.common and move.when
            else 1
            if move.group == basic
            else 3
            if move.common
            else 2
        )

    groups: dict[str, list[MoveRow]] = {}
    for key in sorted(shown, key=rank):
        groups.setdefault(shown[key].group, []).append(move_row(view, sheet, key))
    return context | {
        "groups": groups,
        "retired": [retired_name(key) for key in sheet.moves if key not in rules.moves],
        "own_lists": [(key, spec) for key, spec in profile.lists.items() if spec.acts_as == "move"],
        "can_edit": any(not move.common and move.playable for move in rules.moves.values())
        or bool(sheet.moves),
    }
