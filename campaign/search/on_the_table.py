"""Every piece that a seat sees, as words to find it by and a link to it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

from campaign.drawing.viewing import View
from campaign.pages import notes
from campaign.recaps import story
from campaign.texts.markdown import as_read
from rules.engine.core import derived
from rules.engine.core.hooks import Hook
from rules.engine.figures import forms
from rules.engine.relations import ties
from rules.engine.running import recaps
from rules.engine.state.pieces import (
    Boundary,
    Character,
    CustomMove,
    Game,
    Holder,
    Item,
    Jotting,
    Kit,
    Letter,
    Note,
    Threat,
    Tie,
    Walkingsuit,
)
from rules.typed import capital


@dataclass
class Found:
    where: str
    title: str
    texts: list[str]
    link: str
    excerpt: str = ""
    owner: str = ""


# What the apps above this one keep.
more_to_search: Hook[Callable[[View], Iterable[Found]]] = Hook()


def everything(view: View) -> Iterator[Found]:
    table = view.table
    for sheet in table.all(Character):
        about = [view.profile(sheet).playbook.name if sheet.playbook else "", sheet.trigger]
        texts = [*about, sheet.pronouns, *sheet.details.values(), *sheet.blanks.values()]
        yield Found("Character", table.name(sheet), texts, _link(view, sheet))
    for threat in table.all(Threat):
        story = [threat.text, *threat.fields.values(), *threat.labels, *threat.segments]
        texts = [threat.about, threat.pronouns, threat.status, as_read(threat.page), *story]
        texts.append(threat.tags)
        yield Found(forms.of(view.rules, threat).name, threat.name, texts, _link(view, threat))
    if view.rules.table and (table.game.name or table.game.details):
        shared = list(table.game.details.values())
        yield Found(view.rules.table.name, table.name(table.game), shared, "?tab=table")
    if table.game.scene:
        yield Found("Scene", table.game.scene, [], "?tab=table")
    yield from _recaps(view)
    yield from _belongings(view)
    yield from _custom_moves(view)
    for more in more_to_search:
        yield from more(view)
    yield from _letters_and_session_zero(view)
    for key, text in table.game.mc_lists.items():
        for line in text.splitlines():
            yield Found(f"Your {key}", line, [], "?tab=table")
    for tie in table.all(Tie):
        ends = ties.keeper(table, tie) or table.get(Holder, tie.owner)
        yield Found("Tie", ties.sentence(table, tie), [], _link(view, ends))
    for note in table.all(Note):
        where = "Page" if note.name else "Notes"
        yield Found(where, notes.title(table, note), [as_read(note.text)], notes.address(note))


def _recaps(view: View) -> Iterator[Found]:
    table = view.table
    for session in range(table.game.session, 0, -1):
        heading, link = recaps.heading(table, session), f"log/?session={session}"
        if (written := recaps.of(table, session)).id:
            yield Found("Recap", heading, [as_read(written.summary), written.cliffhanger], link)
        for each in story.stars_and_wishes(view, session):
            title = f"{each.name}'s star and wish"
            yield Found(heading, title, [each.star, each.wish], link)


def _belongings(view: View) -> Iterator[Found]:
    table, rules = view.table, view.rules

    def held(piece: Kit | Item | Walkingsuit, kind: str, title: str, texts: list[str]) -> Found:
        owner = table.find(Holder, piece.owner)
        where = f"{table.name(owner)} · {capital(kind)}" if owner else capital(kind)
        link = _link(view, owner, "suit" if piece.kind == "suit" else "")
        return Found(where, title, texts, link, owner=owner.name if owner else "")

    for item in table.all(Item):
        kind = rules.lists[item.group].name if item.group in rules.lists else "Gear"
        yield held(item, kind, item.name, [item.text])
    for gear in table.all(Kit):
        kit = rules.kits[gear.kit].name if gear.kit in rules.kits else ""
        picked = [option.name for option in derived.picked_options(rules, gear)]
        tags = derived.tag_names(rules, derived.kit_tags(rules, gear))
        texts = [kit if kit != gear.name else "", gear.text, *picked, ", ".join(tags)]
        yield held(gear, "Gear", gear.name or kit, texts)
    for suit in table.all(Walkingsuit):
        if rules.suit:
            systems = [system.name for system in derived.fitted_systems(rules, suit)]
            yield held(suit, "Gear", rules.suit.name, systems)


def _custom_moves(view: View) -> Iterator[Found]:
    # A player who was asked to roll a threat's move still may not read its other results.
    for move in view.table.where(CustomMove, lambda move: view.seat.sees(move.audience())):
        texts = [text for key, text in move.form.items() if key.endswith(("text", ":options"))]
        owner = view.table.find(Holder, move.owner)
        for_all = "?tab=setup" if view.is_mc else "?tab=moves"
        link = _link(view, owner, "moves") if owner else for_all
        yield Found("Custom move", move.name, texts, link)


def _letters_and_session_zero(view: View) -> Iterator[Found]:
    table = view.table
    for letter in table.all(Letter):
        reader = table.get(Character, letter.owner)
        texts = [text for key, text in letter.form.items() if key.endswith(("text", "options"))]
        link = "?tab=setup" if view.is_mc else _link(view, reader, "sheet")
        yield Found(f"{reader.name} · Love letter", letter.name, texts, link, owner=reader.name)
    for boundary in table.all(Boundary):
        yield Found("Veil" if boundary.is_veil else "Line", boundary.text, [], "?tab=table")
    for jotting in table.where(Jotting, lambda each: each.part != "tick"):
        yield Found("Worksheet", jotting.name, [jotting.text, *jotting.places], "?tab=threats")


def _link(view: View, holder: Holder | None, tab: str = "") -> str:
    match holder:
        case Character():
            return "?" + urlencode({"character": holder.id} | ({"tab": tab} if tab else {}))
        case Threat() if forms.listed_as(view.rules, holder):
            return f"?tab=world&person={holder.id}"
        case Threat():
            return "?tab=threats" if view.is_mc else "?tab=table"
        case Game():
            return "?tab=table"
    return ""
