"""The MC's fronts, threats, cast and free countdowns."""

from rules.engine.belongings import suits
from rules.engine.core import questions, tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.core.prompts import Notice
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import THREAT_FORMS, VISIBILITY, Fighter, Holder, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.schema import effects
from rules.schema.parts import SEGMENTS
from rules.schema.ruleset import Ruleset
from rules.typed import capital

_NONE = Option("", "None")
_TEXTS = (
    "name",
    "visibility",
    "front",
    "impulse",
    "scarcity",
    "text",
    "dark_future",
    "stakes",
    "cast",
    "status",
    "tags",
)


def ordered(table: Table) -> list[Threat]:
    return sorted(table.all(Threat), key=lambda threat: threat.order)


def impulses(rules: Ruleset) -> list[Option]:
    return [
        Option(key, f"{kind.name}: {impulse.name}", impulse.text, group=kind.name)
        for kind in rules.threats.types.values()
        for key, impulse in kind.impulses.items()
    ]


def question(table: Table, threat: Threat) -> Question:
    if threat.form not in THREAT_FORMS:
        raise Refusal("There is no such kind of threat.")
    seen = [Option(key, name) for key, name in VISIBILITY.items()]
    fields = [questions.name(value=threat.name)]
    if threat.form in ("npc", "gang", "vehicle"):
        fields += _fighting(table, threat)
    fields.append(questions.select("visibility", "Players see it", seen, threat.visibility))
    fields += _story(table, threat)
    fields += _countdown(threat)
    if threat.form == "threat":
        # A warlord fights, but a plague does not.
        fields += questions.folded_under("In a fight", _fighting(table, threat))
    if threat.id:
        return Question(f"Edit {threat.name}", fields)
    form = THREAT_FORMS[threat.form]
    return Question(f"New {form if form.isupper() else form.lower()}", fields)


def _countdown(threat: Threat) -> list[Field]:
    fields = []
    if threat.form != "countdown":
        hint = (
            "Unticking it erases its marks, and keeps the texts for later."
            if threat.has_countdown
            else "Writing a segment's text starts one too."
        )
        ticked = threat.has_countdown
        fields.append(questions.tick("has_countdown", "It has a countdown", ticked, hint=hint))
    texts = dict(enumerate(threat.segments))
    for n, time in enumerate(tracks.TIMES[1:]):
        fields.append(questions.text(f"segment{n}", f"At {time}", texts.get(n, "")))
    return questions.folded_under("Countdown", fields)


def _fighting(table: Table, threat: Threat) -> list[Field]:
    harm = table.rules.harm
    if harm is None:
        hint = "Such as pinned, or fled"
        return [questions.text("status", "Status", threat.status, most=80, hint=hint)]
    fields = [
        questions.number("harm", "Harm it deals", threat.harm, 0, 20),
        questions.number("armor", "Armor", threat.armor, 0, 20),
        questions.text("tags", "Weapon tags", threat.tags, most=200, hint="Such as far, ap"),
    ]
    if threat.form in ("gang", "threat"):
        sizes = [Option(str(n), capital(size)) for n, size in enumerate(harm.sizes)]
        fields.append(questions.select("size", "Size", sizes, str(threat.size)))
    return fields


def _story(table: Table, threat: Threat) -> list[Field]:
    rules = table.rules
    fields = []
    if threat.form == "front":
        if rules.threats.scarcities:
            scarcities = [_NONE, *(Option(s, s) for s in rules.threats.scarcities)]
            fields.append(questions.select("scarcity", "Scarcity", scarcities, threat.scarcity))
        fields.append(questions.long_text("dark_future", "Dark future", threat.dark_future))
        fields.append(questions.long_text("stakes", "Stakes", threat.stakes))
    else:
        if fronts := [each for each in ordered(table) if each.form == "front"]:
            options = [_NONE, *questions.named(fronts)]
            fields.append(questions.select("front", "Front", options, threat.front))
        if threat.form != "countdown" and (kinds := impulses(rules)):
            options = [Option(o.key, f"{o.name} ({o.text})", group=o.group) for o in kinds]
            options.insert(0, _NONE)
            fields.append(questions.select("impulse", "Kind and impulse", options, threat.impulse))
    hint = "Players never see these."
    notes = questions.long_text("text", "Your notes on it", threat.text, hint=hint)
    if threat.form in ("front", "threat"):
        return [*fields, questions.long_text("cast", "Cast", threat.cast), notes]
    return questions.folded_under("More", [*fields, notes])


def blank(form: str) -> Threat:
    size = 1 if form == "gang" else 0
    return Threat(form=form, has_countdown=form in ("threat", "countdown"), size=size)


def write(table: Table, threat: Threat, answers: Answers) -> None:
    was_seen = threat.visibility
    for name in answers.given.keys() & _TEXTS:
        setattr(threat, name, answers.text(name))
    for name in answers.given.keys() & {"harm", "armor", "size"}:
        setattr(threat, name, answers.number(name))
    _write_countdown(threat, answers)
    verb = "Edited" if threat.id else "Added"
    if not threat.id:
        add(table, threat)
    if _revealed(threat, was_seen):
        table.headline(Event.REVEALED, f"Revealed: {threat.name}", threat.id)
    else:
        table.headline(Event.EDITED, f"{verb} {threat.name}", threat, to=MC)


def _write_countdown(threat: Threat, answers: Answers) -> None:
    texts = [answers.text(f"segment{n}") for n in range(SEGMENTS)]
    new_text = any(text and text not in threat.segments for text in texts)
    started = new_text and not threat.has_countdown
    threat.has_countdown = threat.form == "countdown" or answers.ticked("has_countdown") or started
    threat.segments = texts if any(texts) else []
    if not threat.has_countdown:
        threat.tracks.pop(tracks.COUNTDOWN, None)


def _revealed(threat: Threat, was: str) -> bool:
    return was == "hidden" and threat.visibility != "hidden" and not threat.archived


def add(table: Table, threat: Threat) -> Threat:
    threat.order = max((other.order for other in table.all(Threat)), default=0) + 1
    return table.add(threat)


def show(table: Table, threat: Threat, visibility: str) -> None:
    if visibility not in VISIBILITY:
        raise Refusal("A threat is hidden, shown by name only, or shown.")
    was, threat.visibility = threat.visibility, visibility
    if _revealed(threat, was):
        table.headline(Event.REVEALED, f"Revealed: {threat.name}", threat.id)
    elif visibility != was:
        table.headline(
            Event.EDITED, f"{threat.name} is now {VISIBILITY[visibility].lower()}", threat, to=MC
        )


def move(table: Table, threat: Threat, step: int) -> None:
    """Swap places with the neighbour that is listed beside it."""

    def shelf(each: Threat) -> tuple[bool, str, bool]:
        return each.form == "front", each.front, each.archived

    row = [other for other in ordered(table) if shelf(other) == shelf(threat)]
    place = row.index(threat) + (1 if step > 0 else -1)
    if 0 <= place < len(row):
        threat.order, row[place].order = row[place].order, threat.order
        table.headline(
            Event.EDITED, f"Moved {threat.name} {'down' if step > 0 else 'up'}", threat, to=MC
        )


def archive(table: Table, threat: Threat, archived: bool) -> None:
    if threat.archived != archived:
        threat.archived = archived
        table.headline(
            Event.EDITED, f"{'Archived' if archived else 'Restored'} {threat.name}", threat, to=MC
        )
        for fighter in table.of(Fighter, threat.id):
            table.remove(fighter)


def delete(table: Table, threat: Threat) -> None:
    table.headline(Event.EDITED, f"Deleted {threat.name}", threat, to=MC)
    for member in table.where(Threat, lambda other: other.front == threat.id):
        member.front = ""
    table.remove(threat)


@apply.register
def _bring_in(effect: effects.BringIn, situation: Situation, subject: Holder) -> None:
    table = situation.table
    npc = add(table, Threat(name=situation.worded(effect.npc), impulse=effect.impulse or ""))
    if effect.suit and table.rules.suit:
        suits.fit_standard(table, suits.give(table, npc))
    news = f"“{npc.name}” is among your threats, to name and reveal."
    Notice.leave(table, subject, {"text": f"{subject.name} called in an NPC: {news}"}, for_mc=True)
