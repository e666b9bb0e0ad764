"""Who threatens, and who is in whose cast. Players learn nothing of either."""

import re

from rules.engine.core import questions, tracks
from rules.engine.core.questions import Answers, Posted, Question
from rules.engine.figures import forms
from rules.engine.running import countdowns, monsters, people, threats
from rules.engine.running.people import Typed
from rules.engine.state.events import Event
from rules.engine.state.pieces import Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC, NAME_LIMIT
from rules.typed import capital, one_line

# The field in which the first release kept a cast, as free text.
WRITTEN_CAST = "cast"
_BETWEEN_NAMES = re.compile(r"(?:,? and |, *)(?![^()]*\))")
_AFTER_A_NAME = re.compile(r"[,(]|: | [-\u2013\u2014] |\u2014|//")


def making(table: Table, threat: Threat, posted: Posted) -> Question:
    form, key = forms.of(table.rules, threat), threats.impulse_key(table.rules, threat)
    if form.listed_as is None:
        raise Refusal("not-on-offer", f"{threat.name} is no person, place or group.")
    fields = threats.front_field(table, threat)
    clock = countdowns.fields(form, threat, posted)
    if key:
        chosen = threat.fields.get(key, "")
        fields = threats.form_field(table.rules, key, form.fields[key], chosen) + fields
    else:
        # With no impulses in the game, only a countdown makes a threat.
        clock = questions.folded_under("", [each for each in clock if each.name != "has_countdown"])
    text = "The players are told nothing of this."
    return Question(f"Make {threat.name} a threat", fields + clock, text, live=True)


def make(table: Table, threat: Threat, answers: Answers) -> None:
    if key := threats.impulse_key(table.rules, threat):
        _keep_its_listing(table, threat)
        tracks.put(threat.fields, key, answers.text(key))
    else:
        answers = Answers(answers.given | {"has_countdown": ["yes"]})
    if "front" in answers.given:
        threat.front = answers.text("front")
    countdowns.write(forms.of(table.rules, threat), threat, answers)
    if not threats.threatens(table.rules, threat):
        raise Refusal("needs-answer", "Choose a kind and impulse, or give it a countdown.")
    table.headline(Event.EDITED, f"{threat.name} is now a threat", threat, to=MC)


def unmake(table: Table, threat: Threat) -> None:
    if forms.of(table.rules, threat).listed_as is None:
        raise Refusal("not-on-offer", f"{threat.name} is nothing but a threat. Archive it instead.")
    if not threats.threatens(table.rules, threat):
        return
    key = threats.impulse_key(table.rules, threat)
    _keep_its_listing(table, threat)
    threat.fields.pop(key, None)
    countdowns.end(threat)
    threats.release_cast(table, threat)
    table.headline(Event.EDITED, f"{threat.name} is no longer a threat", threat, to=MC)


def _keep_its_listing(table: Table, threat: Threat) -> None:
    """A warlord who is a person only by his impulse stays one without it."""
    threat.form = forms.as_players_see(table.rules, threat)


def cast(table: Table, threat: Threat) -> list[Threat]:
    """Those of a front's members that are listed as threats are not its cast."""
    members = table.where(Threat, lambda each: each.front == threat.id)
    is_front = forms.of(table.rules, threat).groups
    return [
        each
        for each in members
        if not each.archived and (threats.is_plain(table.rules, each) or not is_front)
    ]


def could_join(table: Table, threat: Threat) -> list[Threat]:
    barred = {threat.id, *(each.id for each in threats.above(table, threat))}
    everyone = people.listed(table, "person", "group", "place")
    return [each for each in everyone if each.id not in barred and each.front != threat.id]


def taking_in(table: Table, threat: Threat) -> Question:
    if not (others := could_join(table, threat)):
        raise Refusal("not-on-offer", "There is nobody else yet. Type a name to add someone.")
    others.sort(key=lambda each: forms.listed_as(table.rules, each) != "person")
    who = questions.select("who", "Who", questions.named(others))
    return Question(f"Add to the cast of {threat.name}", [who], "They leave any other cast.")


def take_in(table: Table, threat: Threat, member: Threat) -> None:
    if member.front == threat.id:
        return
    if member.id in (threat.id, *(each.id for each in threats.above(table, threat))):
        raise Refusal("not-on-offer", f"{member.name} cannot be in their own cast.")
    member.front = threat.id
    text = f"{member.name} is in the cast of {threat.name}"
    table.headline(Event.EDITED, text, member, threat, to=MC)


def drop(table: Table, member: Threat) -> None:
    if threat := table.find(Threat, member.front):
        member.front = ""
        text = f"{member.name} is out of the cast of {threat.name}"
        table.headline(Event.EDITED, text, member, threat, to=MC)


def add(table: Table, threat: Threat, typed: Typed) -> None:
    """Someone new is hidden. Someone whom the players know stays known."""
    typed.hidden = True
    if (parts := monsters.parted(table, typed))[1]:
        for each in monsters.add(table, *parts, present=False):
            take_in(table, threat, each)
        return
    member = people.called(table, typed.name, "person", is_mc=True)
    if member is None:
        member = people.add(table, typed, "person")
    elif isinstance(member, Threat):
        people.add_to(table, member, typed, is_mc=True)
    else:
        raise Refusal("not-on-offer", f"{member.name} is a player's character, and in no cast.")
    take_in(table, threat, member)


def cast_from_text(table: Table, threat: Threat) -> None:
    """All that was written was secret, so what follows a name becomes that person's secret."""
    entries = _entries(threat.fields.pop(WRITTEN_CAST, ""))
    if entries:
        table.headline(Event.EDITED, f"Made people of the cast of {threat.name}", threat, to=MC)
    with table.unsaid():
        for entry in entries:
            try:
                add(table, threat, _as_typed(entry))
            except Refusal:
                # Such as a character's name. No words are lost.
                threat.text = f"{threat.text}\n{entry}".strip()


def _entries(text: str) -> list[str]:
    """One to a line. On a single line, a capital after a comma starts the next."""
    lines = [one_line(line).lstrip("-*•, ") for line in re.split(r"[\n;]", text)]
    lines = [line for line in lines if line]
    if len(lines) != 1:
        return lines
    entries: list[str] = []
    for part in filter(None, _BETWEEN_NAMES.split(lines[0])):
        if entries and part[0].islower():
            entries[-1] += f", {part}"
        else:
            entries.append(part)
    return entries


def _as_typed(entry: str) -> Typed:
    name, rest = [*_AFTER_A_NAME.split(entry, maxsplit=1), ""][:2]
    if not 0 < len(name.strip()) <= NAME_LIMIT:
        return Typed(entry[:NAME_LIMIT].strip(), secret=entry)
    unclosed = rest.count(")") > rest.count("(")
    return Typed(name.strip(), secret=capital(rest.replace(")", "", unclosed).strip()))
