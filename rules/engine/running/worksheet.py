"""The first session's worksheet, and turning what is on it into threats and fronts."""

import re

from rules.engine.core import questions, tracks
from rules.engine.core.questions import LINE_LIMIT, Answers, Field, Option, Question
from rules.engine.figures import forms
from rules.engine.running import fronts, people, threats
from rules.engine.state.events import Event
from rules.engine.state.pieces import Jotting, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.schema.running import Worksheet
from rules.typed import capital, folded, one_line

_BETWEEN_PLACES = re.compile(r" *(?:[/,&+]| and ) *")


def rules_of(table: Table) -> Worksheet:
    if table.rules.running.worksheet is None:
        raise Refusal("not-on-offer", "This game has no worksheet.")
    return table.rules.running.worksheet


def jotted(table: Table, part: str) -> list[Jotting]:
    return table.where(Jotting, lambda each: each.part == part)


def jot(table: Table, line: str) -> None:
    """`Thirst: Dremmer, holds the only well` is an entry. What ends in "?" is an open question."""
    ring = {folded(place): place for place in rules_of(table).ring}
    line = questions.within_limit(one_line(line), "A line of the worksheet", LINE_LIMIT)
    lead, colon, rest = line.partition(":")
    named = list(dict.fromkeys(_BETWEEN_PLACES.split(folded(lead).strip())))
    places = [ring[name] for name in named] if colon and set(named) <= set(ring) else []
    if len(places) > 2:
        raise Refusal("wrong-count", "An entry stands at one place on the ring, or between two.")
    if line.endswith(("?", "\uff1f")) and not places:
        jotting = Jotting(part="question", name=capital(line))
    else:
        typed = people.read(rest if places else line)
        text = ". ".join(filter(None, [typed.about, typed.secret]))
        jotting = Jotting(name=typed.name, text=text, places=places)
    table.headline(Event.SETUP, f"On the worksheet: {jotting.name}", table.add(jotting))


def tick(table: Table, item: str, on: bool) -> None:
    checklist = rules_of(table).checklist
    if item not in checklist:
        raise Refusal("dropped-from-rules", "The checklist no longer has that.")
    ticks = [each for each in jotted(table, "tick") if each.name == item]
    if on == bool(ticks):
        return
    if on:
        table.add(Jotting(part="tick", name=item))
    for each in ticks:
        table.remove(each)
    table.headline(Event.SETUP, f"{'Done' if on else 'Not done'}: {checklist[item].name}", to=MC)


def editing(table: Table, jotting: Jotting) -> Question:
    sheet = rules_of(table)
    if jotting.part == "entry":
        ring = [Option(place, place) for place in sheet.ring]
        at = [place for place in jotting.places if place in sheet.ring]
        fields = [
            questions.name(value=jotting.name),
            questions.text(
                "text",
                "What it is, and what it has",
                jotting.text,
                most=2 * LINE_LIMIT,
                suggestions=list(sheet.resources),
            ),
            questions.pick(
                "places", "On the ring, at one or between two", ring, at, least=0, most=2
            ),
        ]
    else:
        fields = [questions.text("name", "Question", jotting.name, needed=True)]
    return Question("On the worksheet", [*fields, questions.tick("remove", "Remove it")])


def edit(table: Table, jotting: Jotting, answers: Answers) -> None:
    written = answers.text("name"), answers.text("text"), answers.picks("places")[:2]
    if answers.ticked("remove"):
        table.headline(Event.SETUP, f"Off the worksheet: {jotting.name}", jotting)
        table.remove(jotting)
    elif written != (jotting.name, jotting.text, jotting.places):
        jotting.name, jotting.text, jotting.places = written
        table.headline(Event.SETUP, f"On the worksheet: {jotting.name}", jotting)


def outcome(table: Table, jotting: Jotting) -> Threat | None:
    return table.find(Threat, jotting.became)


def _threat_for(table: Table, entry: Jotting) -> Threat:
    """Whoever or whatever has its name already, or else a new one, not yet on the table."""
    known = (each for each in people.named(table, entry.name, is_mc=True) if not each.archived)
    if found := outcome(table, entry) or next(known, None):
        return found
    threat = threats.blank(table.rules, rules_of(table).threat)
    threat.name = entry.name
    return threat


def _turn(table: Table, entry: Jotting) -> Threat:
    """Players learn nothing: a new threat is hidden, and the entry's words are its secret."""
    threat = _threat_for(table, entry)
    if not threat.id:
        threats.add(table, threat)
    if entry.became != threat.id:
        threat.text = people.with_line(threat.text, entry.text)
        entry.became = threat.id
    return threat


def making_a_threat(table: Table, entry: Jotting) -> Question:
    if entry.part != "entry":
        raise Refusal("not-on-offer", "Only an entry on the ring can become a threat.")
    threat, fields = _threat_for(table, entry), []
    if key := threats.impulse_key(table.rules, threat):
        spec = forms.of(table.rules, threat).fields[key]
        fields += threats.form_field(table.rules, key, spec, threat.fields.get(key, ""))
    fields += threats.front_field(table, threat)
    return Question(f"Make {entry.name} a threat", fields, "The players are told nothing of this.")


def make_threat(table: Table, entry: Jotting, answers: Answers) -> None:
    threat = _turn(table, entry)
    is_plain = threats.is_plain(table.rules, threat)
    key = threats.impulse_key(table.rules, threat)
    if is_plain and key and not answers.text(key):
        raise Refusal("needs-answer", "Choose a kind and impulse.")
    if key:
        tracks.put(threat.fields, key, answers.text(key))
    if "front" in answers.given:
        threat.front = answers.text("front")
    if table.changes():
        table.headline(Event.EDITED, f"{threat.name} is now a threat", threat, to=MC)


def unclaimed(table: Table) -> list[Jotting]:
    """The entries that are in no front yet."""
    entries = jotted(table, "entry")
    return [each for each in entries if not ((made := outcome(table, each)) and made.front)]


def making_a_front(table: Table, place: str) -> Question:
    sheet = rules_of(table)
    if place not in sheet.ring:
        raise Refusal("not-on-offer", "The ring has no such place.")
    entries = sorted(unclaimed(table), key=lambda each: place not in each.places)
    here = [each for each in entries if place in each.places]
    if not here:
        raise Refusal("nobody-to-pick", f"Nothing under {place} is left to make a front of.")
    options = [Option(each.id, each.name, ", ".join(each.places)) for each in entries]
    fields: list[Field] = [
        questions.name(value=place),
        questions.pick("entries", "Its threats", options, [each.id for each in here], most=99),
    ]
    still_open = [each for each in jotted(table, "question") if not outcome(table, each)]
    if still_open:
        options = [Option(each.id, each.name) for each in still_open]
        fields.append(questions.any_of("questions", "What is at stake in it", options))
    name = forms.of(table.rules, Threat(form=sheet.front)).name.lower()
    return Question(f"New {name}: {place}", fields, "It stays hidden until you show it.")


def make_front(table: Table, place: str, answers: Answers) -> None:
    sheet = rules_of(table)
    front = threats.add(table, threats.blank(table.rules, sheet.front))
    front.name = answers.text("name")
    asked = [table.get(Jotting, key) for key in answers.picks("questions")]
    for question in asked:
        question.became = front.id
    for key, text in (
        (sheet.ring_field, place),
        (sheet.questions_field, "\n".join(each.name for each in asked)),
    ):
        if key in forms.of(table.rules, front).fields:
            tracks.put(front.fields, key, text)
        else:
            front.text = people.with_line(front.text, text)
    table.headline(Event.EDITED, f"From the worksheet: {front.name}", front)
    for key in answers.picks("entries"):
        fronts.take_in(table, front, _turn(table, table.get(Jotting, key)))
