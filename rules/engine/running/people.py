"""People and places: made in one typed line, and described as play goes on."""

import re
from dataclasses import dataclass

from rules.engine.combat import casualties
from rules.engine.core import questions, tracks
from rules.engine.core.questions import LINE_LIMIT, TEXT_LIMIT, Answers, Field, Option, Question
from rules.engine.figures import forms, scenes, stat_lines
from rules.engine.running import threats
from rules.engine.state.events import Event
from rules.engine.state.pieces import HIT_POINTS, Character, Figure, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, NAME_LIMIT
from rules.schema.world import Listing
from rules.searching import fold
from rules.typed import capital, one_line

# Not the slashes of an address.
_SECRET = re.compile(r"(?<!http:)(?<!https:)//|\uff0f\uff0f")
_AFTER_THE_NAME = re.compile(r"[,;\uff0c\u3001\u060c]|: | [-\u2013\u2014] |\u2014")
_PRONOUN = r"(?:he|she|they|it|xe|ze|any)"
# In brackets, or else alone between commas. "Fixes any/all engines" has none.
_PRONOUNS = re.compile(
    rf" ?\(({_PRONOUN}|\w+(?: ?/ ?\w+){{1,2}})\)|, ?({_PRONOUN}(?: ?/ ?\w+){{1,2}}) ?(?=,|$)",
    re.IGNORECASE,
)


@dataclass
class Typed:
    """What `Foster, Dremmer's envoy // stalling` says."""

    name: str
    about: str = ""
    secret: str = ""
    pronouns: str = ""
    hidden: bool = False


def read(line: str) -> Typed:
    """A line that starts with the slashes is secret through and through."""
    line = questions.within_limit(one_line(line), "A new person or place", 3 * LINE_LIMIT)
    hidden = bool(_SECRET.match(line))
    known, secret = [*_SECRET.split(line[2:] if hidden else line, maxsplit=1), ""][:2]
    pronouns = _PRONOUNS.search(known)
    known = _PRONOUNS.sub("", known, count=1)
    name, about = [*_AFTER_THE_NAME.split(known, maxsplit=1), ""][:2]
    if not name.strip():
        raise Refusal("needs-answer", "Start with a name, as in “Foster, the envoy”.")
    if len(name.strip()) > NAME_LIMIT:
        advice = "Put a comma after the name, and then the rest."
        raise Refusal("too-long", f"A name holds at most {NAME_LIMIT} characters. {advice}")
    return Typed(
        name.strip(),
        questions.within_limit(capital(about.strip(" ,")), "What everyone knows", LINE_LIMIT),
        capital(secret.strip()),
        (pronouns[1] or pronouns[2]).lower().replace(" ", "")[:NAME_LIMIT] if pronouns else "",
        hidden,
    )


def end_of_name(line: str) -> int:
    """Slashes that open the line are passed over."""
    ends = (_SECRET.search(line, 2), _AFTER_THE_NAME.search(line))
    return min((end.start() for end in ends if end), default=len(line))


def listed(table: Table, *listings: Listing) -> list[Threat]:
    """By name, without the archived."""
    found = table.where(
        Threat, lambda each: not each.archived and forms.listed_as(table.rules, each) in listings
    )
    return sorted(found, key=lambda each: fold(each.name))


def is_dead(table: Table, threat: Threat) -> bool:
    """By hand or by harm."""
    return threat.dead or casualties.is_finished(table, threat)


def fate(table: Table, threat: Threat) -> str:
    """Such as "Dead" or "Destroyed", and nothing for the living."""
    if not is_dead(table, threat):
        return ""
    is_person = forms.listed_as(table.rules, threat) == "person" or stat_lines.of(
        table.rules, threat
    )
    return (
        "Dead" if is_person else "Gone" if threat.dead else capital(casualties.state(table, threat))
    )


def unused_names(table: Table) -> list[str]:
    taken = {fold(each.name) for each in (*table.all(Threat), *table.all(Character))}
    return [name for name in table.rules.names if fold(name) not in taken]


def named(table: Table, name: str, *, is_mc: bool) -> list[Threat]:
    """Those of that name whom the asker knows of, the likeliest first."""

    def has_it(each: Threat) -> bool:
        is_listed = forms.listed_as(table.rules, each) and (is_mc or each.is_known)
        return bool(is_listed) and _spelling(each.name) == _spelling(name)

    found = table.where(Threat, has_it)
    return sorted(found, key=lambda each: (each.archived, is_dead(table, each), not each.is_known))


def called(table: Table, name: str, listing: Listing, *, is_mc: bool) -> Figure | None:
    """Whom a line means, if they are there already. It refuses to make a twin of anything else."""
    for sheet in table.living():
        if _spelling(sheet.name) == _spelling(name):
            return sheet
    found = named(table, name, is_mc=is_mc)
    for each in found:
        is_alike = (forms.listed_as(table.rules, each) == "place") == (listing == "place")
        if is_alike and each.archived:
            raise Refusal("name-taken", f"{each.name} is in the archive, under Threats.")
        if is_alike:
            return each
    if found:
        what = "someone's name" if listing == "place" else "a place"
        raise Refusal("name-taken", f"{found[0].name} is {what} already. Choose another name.")
    return None


def _spelling(name: str) -> str:
    """Such a name as "?" folds to nothing."""
    return "".join(fold(name).split()) or name


def add(table: Table, typed: Typed, listing: Listing, author: str = "") -> Threat:
    """`author` is a player's seat, or empty for the MC."""
    threat = threats.blank(table.rules, forms.for_listing(table.rules, listing))
    threat.name, threat.about, threat.pronouns = typed.name, typed.about, typed.pronouns
    threat.text, threat.author = typed.secret, author
    threat.visibility = "hidden" if typed.hidden else "shown"
    threats.add(table, threat)
    if listing == "place":
        scenes.appear(table, threat)
    table.headline(Event.EDITED if typed.hidden else Event.MET, _introduced(threat), threat)
    return threat


def _introduced(threat: Threat) -> str:
    new = "New" if threat.is_known else "New, hidden"
    return f"{new}: {threat.name}" + (f" · {threat.about}" if threat.about else "")


def add_to(table: Table, threat: Threat, typed: Typed, *, is_mc: bool) -> None:
    """A line about someone who is there already loses nothing of what was written."""
    was = threat.about, threat.page, threat.text, threat.pronouns
    if (typed.hidden and threat.is_known) or (threat.about and not threat.is_known):
        threat.text = with_line(threat.text, typed.about)
    elif not threat.about and (is_mc or threat.visibility == "shown"):
        threat.about = typed.about
    elif threat.visibility == "named" or fold(typed.about) not in fold(threat.about):
        threat.page = with_line(threat.page, typed.about)
    threat.text = with_line(threat.text, typed.secret)
    threat.pronouns = threat.pronouns or typed.pronouns
    if was != (threat.about, threat.page, threat.text, threat.pronouns):
        table.say(Event.WROTE, f"Noted about {threat.name}", threat.id, to=_told(threat, is_mc))


def bring_on(table: Table, threat: Threat, typed: Typed) -> None:
    """Show someone who was prepared in secret, as the line describes them now."""
    if not threat.is_known:
        if typed.about and typed.about != threat.about:
            threat.text, threat.about = with_line(threat.text, threat.about), typed.about
        threat.countdown_hidden = threat.has_countdown
        threats.show(table, threat, "shown")
    add_to(table, threat, typed, is_mc=True)


def _told(threat: Threat, is_mc: bool) -> str:
    return MC if is_mc or not threat.is_known else EVERYONE


def with_line(text: str, line: str) -> str:
    if not line or line in text.splitlines():
        return text
    return questions.within_limit(f"{text}\n\n{line}".strip(), "Its page or secret", TEXT_LIMIT)


def place_options(table: Table, without: Threat | None = None) -> list[Option]:
    places = [place for place in listed(table, "place") if not without or place.id != without.id]
    return [Option("", "Nowhere in particular"), *questions.named(places)]


def may_describe(threat: Threat, seat: str, is_mc: bool) -> bool:
    """Anyone can write on a page. The rest is for the MC, and the player who added them."""
    return is_mc or (threat.author == seat and threat.visibility == "shown")


def question(table: Table, threat: Threat, *, is_mc: bool) -> Question:
    listing = forms.listed_as(table.rules, threat)
    fields: list[Field] = [questions.name(value=threat.name)]
    fields.append(questions.text("about", "What everyone knows", threat.about))
    if is_mc:
        hint = "Players never see this."
        fields.append(questions.long_text("text", "Your secret", threat.text, hint=hint))
    if listing == "person":
        fields.append(questions.text("pronouns", "Pronouns", threat.pronouns, most=NAME_LIMIT))
    if len(places := place_options(table, threat)) > 1:
        label = "Part of" if listing == "place" else "Where they are found"
        fields.append(questions.select("place", label, places, threat.place))
    if is_mc:
        fields += questions.folded_under("Something else", [_form_field(table, threat)])
    return Question(f"Edit {threat.name}", fields)


def _form_field(table: Table, threat: Threat) -> Field:
    known = {key: form for key, form in table.rules.forms.items() if form.listed_as}
    offered = known | {threat.form: forms.of(table.rules, threat)}
    options = [Option(key, form.name) for key, form in offered.items()]
    return questions.select("form", "What it is", options, threat.form, hint="Nothing is lost.")


def write(table: Table, threat: Threat, answers: Answers, seen: Threat, *, is_mc: bool) -> None:
    """`seen` is what the writer saw of it. What they left as it was stays, seen or not."""
    was_called = threat.name
    changed = {name for name in answers.given if answers.text(name) != getattr(seen, name)}
    for name in changed:
        setattr(threat, name, answers.text(name))
    if "name" in changed:
        if _spelling(threat.name) in (_spelling(sheet.name) for sheet in table.living()):
            raise Refusal("name-taken", f"{threat.name} is a character. Choose another name.")
        table.headline(Event.EDITED, f"{was_called} is now called {threat.name}", threat)
    elif changed:
        table.headline(Event.EDITED, f"Edited {threat.name}", threat.id, to=_told(threat, is_mc))


def set_dead(table: Table, threat: Threat, dead: bool) -> None:
    if dead == is_dead(table, threat):
        return
    threat.dead = dead
    if stat_lines.of(table.rules, threat).hp:
        tracks.put(threat.tracks, HIT_POINTS, int(not dead))
    if dead:
        scenes.appear(table, threat)
        table.headline(Event.FELL, f"{threat.name} is dead", threat)
    else:
        table.headline(Event.RETURNED, f"{threat.name} is alive after all", threat)
        if casualties.is_finished(table, threat):
            tracks.set_track(table, threat, tracks.DAMAGE, 0)
