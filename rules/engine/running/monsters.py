"""Monsters typed in one line: "Goblin x3, horde, spear d6, 3 HP, 1 armor"."""

import re
from dataclasses import replace
from itertools import count

from rules.engine.core import questions
from rules.engine.core.questions import LINE_LIMIT
from rules.engine.damage import hit_points
from rules.engine.figures import stat_lines
from rules.engine.running import people, staging, threats
from rules.engine.running.people import Typed
from rules.engine.state.events import Event
from rules.engine.state.pieces import Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC, NAME_LIMIT
from rules.typed import capital, listed, one_line

MOST_AT_ONCE = 12
_BRACKETS = re.compile(r"\(([^()]*)\)")
_SEVERAL = re.compile(r"(.+?) ?[ (][x×] ?([0-9]{1,3})\)?|([0-9]{1,3}) ?[x×] (.+)", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]{1,3}) (.+?)( of .+)?")
# The first that fits. A wrong guess costs only a renaming.
_PLURALS = (
    (r"(?<=[lr])ves$|(?<=ie)ves$", "f"),
    (r"(?<=omb)ies$|(?<=ix)ies$|(?<=aer)ies$", "ie"),
    (r"ies$", "y"),
    (r"(ch|sh|ss|x)es$", r"\1"),
    (r"men$", "man"),
    (r"(?<![su])s$", ""),
)


def with_its_comma(table: Table, line: str) -> str:
    """Numbers that no comma parts from the name would be a part of it, for all to read."""
    rules, line = table.rules, one_line(line)
    if not (rules.damage and rules.damage.form):
        return line
    name_ends = people.end_of_name(line)
    number = stat_lines.first_number(line)
    for bracket in _BRACKETS.finditer(line):
        at = bracket.start()
        if 0 < at < name_ends and (number is None or at < number):
            rest = f"{bracket[1]}, {line[bracket.end() :].lstrip(' ,')}".rstrip(" ,")
            is_cut = bracket.end() > name_ends and stat_lines.read(rules, rest)
            if is_cut or stat_lines.read(rules, bracket[1]):
                return f"{line[:at]}, {rest}"
    if number is not None and number < name_ends:
        return f"{line[:number]}, {line[number:]}"
    return line


def parted(table: Table, typed: Typed) -> tuple[Typed, str]:
    """The line without its stat line, and that. It may stand before the slashes or after them."""
    rules = table.rules
    if rules.damage and rules.damage.form:
        if stat_lines.read(rules, typed.about):
            return replace(typed, about=""), typed.about
        if stat_lines.read(rules, typed.secret):
            return replace(typed, secret=""), typed.secret
    return typed, ""


def add(table: Table, typed: Typed, line: str, *, present: bool) -> list[Threat]:
    """A name that a monster has already gets a number, and anyone else gets the stat line."""
    line = questions.within_limit(line[0].lower() + line[1:], "A stat line", LINE_LIMIT)
    name, many = _how_many(typed.name)
    known = people.called(table, name, "person", is_mc=True) if many == 1 else None
    if known and not isinstance(known, Threat):
        raise Refusal("name-taken", f"{known.name} is a character. Choose another name.")
    if isinstance(known, Threat) and _takes_a_stat_line(table, known):
        people.add_to(table, known, typed, is_mc=True)
        _write(table, known, line)
        if present and not typed.hidden:
            people.bring_on(table, known, typed)
            staging.set_present(table, known, True)
        return [known]
    numbered = (f"{name[: NAME_LIMIT - 4]} {n}" for n in count(2 if known else 1))
    unused = (each for each in numbered if not people.named(table, each, is_mc=True))
    names = [next(unused) for _ in range(many)] if known or many > 1 else [name]
    made = [_new(table, replace(typed, name=each), line, present) for each in names]
    for each in made:
        each.emblem = made[0].emblem
    title = f"{'New, hidden' if typed.hidden else 'New'}: {listed(names)}"
    title += f" · {typed.about}" if typed.about else ""
    table.lines[:-1] = []
    table.headline(Event.EDITED if typed.hidden else Event.MET, title, *made)
    return made


def _takes_a_stat_line(table: Table, threat: Threat) -> bool:
    has_room = stat_lines.field_of(table.rules, threat) and not stat_lines.of(table.rules, threat)
    return bool(has_room and not threat.dead)


def _how_many(name: str) -> tuple[str, int]:
    found = _SEVERAL.fullmatch(name)
    if found:
        name, many = (found[1] or found[4]).strip(), int(found[2] or found[3])
    elif (found := _COUNTED.fullmatch(name)) and _is_a_kind(found[2]):
        many = int(found[1])
        name = capital((_singular(found[2]) if many > 1 else found[2]) + (found[3] or ""))
    else:
        return name, 1
    if not 1 <= many <= MOST_AT_ONCE:
        raise Refusal("bad-number", f"One line adds from 1 to {MOST_AT_ONCE} of a kind.")
    return name, many


def _is_a_kind(words: str) -> bool:
    """Such as "goblins", where "3 Fingered Jack" is a name."""
    return words.islower() or _singular(words) != words


def _singular(words: str) -> str:
    for plural, singular in _PLURALS:
        if re.search(plural, words):
            return re.sub(plural, singular, words)
    return words


def _new(table: Table, typed: Typed, line: str, present: bool) -> Threat:
    threat = threats.blank(table.rules, hit_points.rules_of(table).form or "")
    threat.name, threat.about, threat.text = typed.name, typed.about, typed.secret
    threat.pronouns, threat.visibility = typed.pronouns, "hidden" if typed.hidden else "shown"
    _write(table, threats.add(table, threat), line)
    staging.move(table, threat, present)
    return threat


def _write(table: Table, threat: Threat, line: str) -> None:
    threat.fields[stat_lines.field_of(table.rules, threat)] = line
    hit_points.follow_stat_line(table, threat, 0)
    table.say(Event.EDITED, f"{threat.name}: {stat_lines.of(table.rules, threat)}", threat, to=MC)
