import re
from html import unescape

from campaign.drawing import panels
from rules.engine.state.pieces import Note, Threat
from tests.visitors import view_for


def new_page(person, title, text="", readers="table"):
    person.do("add-page", {"name": title, "readers": readers})
    page = person.game.table.all(Note)[-1].id
    write(person, page, text)
    return page


def write(person, page, text):
    base = person.game.table.get(Note, page).text
    person.do("write-note", {"base": base, "text": text}, book=page)


def new_person(mc, line, **more):
    mc.do("add-person", {"line": line, **more})
    return mc.game.table.all(Threat)[-1].id


def rename(mc, piece_id, name):
    if piece_id.startswith("note"):
        mc.do("rename-page", {"name": name}, page=piece_id)
    else:
        mc.do("edit-person", {"name": name}, person=piece_id)


def drawn(person, panel_id):
    return panels.Page(panel_id).whole(view_for(person.seat))


def links_in(person, panel_id):
    """The words of each link in a panel's text, and the id that it leads to, if any."""
    prose = drawn(person, panel_id).partition('class="prose"')[2].partition("</div>")[0]
    found = re.findall(r"<(?:a|button) ([^>]*)>([^<]*)", prose)
    ids = [re.search(r"(?:page|person)=([\w-]+)", attributes) for attributes, _ in found]
    return [(unescape(words), to and to[1]) for (_, words), to in zip(found, ids, strict=True)]


def linked_from(person, panel_id):
    section = drawn(person, panel_id).partition("Linked from")[2]
    titles = re.findall(r"<a [^>]*>(.*?)</a>", section, re.DOTALL)
    return [unescape(re.sub(r"<.*?>|Secret: ", "", title)).strip() for title in titles]
