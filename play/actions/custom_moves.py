"""Moves that the MC writes in a form."""

from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core import custom_moves, questions
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.moves.tiers import typeset
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, CustomMove, Holder, Threat
from rules.engine.state.table import Table


def _effects(table: Table) -> list[Option]:
    options = [Option("", "Nothing"), Option("hold", "Gain hold")]
    if table.rules.harm:
        options += [Option("harm", "Suffer harm, less armor"), Option("heal", "Heal harm")]
    for key, track in table.rules.tracks.items():
        up, down = ("Add to", "Take from") if track.shape == "counter" else ("Mark", "Erase")
        options += [
            Option(f"mark:{key}", f"{up} {track.name}"),
            Option(f"erase:{key}", f"{down} {track.name}"),
        ]
    return options


def _tier(table: Table, form: dict[str, str], tier: str) -> list[Field]:
    def text(key: str, label: str) -> Field:
        return questions.long_text(key, label, form.get(key, ""))

    def amount(key: str, label: str) -> Field:
        return questions.number(key, label, int(form.get(key) or 1), 1, 9)

    def effect(key: str) -> Field:
        return questions.select(key, "Effect", _effects(table), form.get(key, ""))

    more = [
        text(f"{tier}:options", "Choices, one to a line"),
        amount(f"{tier}:count", "How many to choose"),
    ]
    for n in range(custom_moves.EFFECTS_PER_TIER):
        more += [effect(f"{tier}:effect{n}"), amount(f"{tier}:by{n}", "How much")]
    if tier == custom_moves.UNROLLED:
        return questions.folded_under("Choices and effects", more)
    more = questions.folded_under(f"Choices and effects on {typeset(tier)}", more)
    return [text(f"{tier}:text", f"On {typeset(tier)}"), *more]


def _writing(act: Act, move: str = "") -> Question:
    table, stats = act.table, questions.stats(act.table)
    old = table.get(CustomMove, move) if move else CustomMove(form={"roll": stats[0].key})
    characters = table.where(Character, lambda s: s.id == old.owner or not (s.step or s.retired))
    owners = [
        Option("", "The whole table"),
        *(Option(sheet.id, sheet.name, group="A character") for sheet in characters),
        *(Option(threat.id, threat.name, group="A threat") for threat in table.all(Threat)),
    ]
    rolls = [*stats, Option(custom_moves.DICE_ALONE, "Dice alone"), Option("", "No dice")]
    roll = questions.select("roll", "It rolls", rolls, old.form.get("roll", ""))
    secret = "A threat's move stays secret until you ask someone to roll it."
    fields = [
        questions.name(value=old.name),
        questions.long_text("text", "When it happens", old.form.get("text", "")),
        questions.select("owner", "Given to", owners, old.owner, hint=secret),
        roll,
    ]
    rolled = act.posted.get("roll", roll.value) != [""]
    tiers = reversed(table.rules.results) if rolled else [custom_moves.UNROLLED]
    for tier in tiers:
        fields += _tier(table, old.form, tier)
    return Question("Custom move", fields, live=True)


@action("write-move", MC_ONLY, asks=_writing)
def write_move(table: Table, answers: Answers, move: str = "") -> None:
    written = table.get(CustomMove, move) if move else table.add(CustomMove())
    written.name, written.owner = answers.text("name"), answers.text("owner")
    names = answers.given.keys() - {"name", "owner"}
    # What was not asked, such as the tiers of a move that rolls no dice now, is kept for later.
    form = written.form | {name: answers.text(name) for name in names}
    written.form = {name: text for name, text in sorted(form.items()) if text}
    owner = table.find(Holder, written.owner)
    text = f"Custom move for {owner.name if owner else 'the table'}: {written.name}"
    table.headline(Event.SETUP, text, written)


@action("remove-move", MC_ONLY)
def remove_move(table: Table, move: CustomMove) -> None:
    table.headline(Event.SETUP, f"Removed the custom move {move.name}", move)
    table.remove(move)
