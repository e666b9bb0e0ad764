"""A game mentions nothing that it does not have, on any page or in any dialog."""

import re
from functools import partial
from html import unescape
from urllib.parse import urljoin

import pytest

from campaign.drawing.panels import Page
from rules import library
from rules.engine.state.pieces import Threat
from tests.table import Game
from tests.visitors import SCRIPT, Visitor, forget_rates, later_for, roots_for, view_for

BARE = """\
format: 2
key: bare
name: Tea at Four
words: {mc: Host, playbook: station}
stats: {poise: {name: Poise}}
results: {10+: {text: Splendid.}, 7-9: {text: Passable.}, 6-: {text: Dreadful.}}
moves:
  pour:
    name: Pour
    common: true
    roll: poise
    results: {7+: {text: Not a drop.}, 6-: {text: On the cloth.}}
playbooks: {guest: {name: Guest}, aunt: {name: Aunt}}
"""
_DOWNLOADS = re.compile("export|download|zip")
OF_OTHER_GAMES = re.compile(
    r"(?i)\b(highlight|go-round|battle|harm|unharmed|hx\b|armou?r|weapon|(walking)?suit\b|mission"
    r"|barter|debilit|improve|mc\b|playbook|apocalypse|impulse|worksheet)"
)


def panels_of(seat):
    """Those that are drawn at once, and those that they would fetch later."""
    view, roots = view_for(seat), roots_for(seat)
    at_once = "".join(Page(root).whole(view) for root in roots)
    later = [key for key in later_for(seat) if ":" in key or f'"{key}"' in at_once]
    return at_once + "".join(Page(key).whole(view) for key in later)


def everything_shown(seat):
    """By where it is: each page that can be reached, its panels, and each dialog on those."""
    visitor, panels = Visitor(seat), panels_of(seat)
    shown, waiting = {}, [("panels", panels)]
    while waiting:
        place, html = waiting.pop()
        shown[place] = html
        for kind, target in re.findall(r'(href|data-ask)="([^"#]+)', html):
            base = visitor.address("" if kind == "href" else "ask/")
            address = urljoin(base, unescape(target))
            # One page or dialog stands for those that differ only in whom they are about.
            sort = re.sub(r"-[0-9]+", "", address.removeprefix(visitor.address()))
            if address.startswith(base) and sort not in shown and not _DOWNLOADS.search(sort):
                forget_rates()
                is_a_link, shown[sort] = kind == "href", ""
                fetch = visitor.get if is_a_link else partial(visitor.post, headers=SCRIPT)
                waiting.append((sort, fetch(address, follow=is_a_link).text))
    return shown


def words_in(html):
    """With what is only read out, or shown in an empty box."""
    labels = re.findall(r'(?:aria-label|placeholder|title)="([^"]*)', html)
    text = re.sub(r"(?s)<script.*?</script>|<code>.*?</code>|<[^>]*>", " ", html)
    return " ".join(unescape(" ".join([text, *labels])).split())


@pytest.fixture
def game(db):
    library.checked(BARE).save()
    library.forget()
    yield Game("bare")
    library.forget()


def test_no_seat_is_told_of_what_the_game_lacks(game):
    ada, _, late = game.player("Ada", "guest"), game.player("Bea", "aunt"), game.join("Cy")
    game.start_session()
    game.mc.do("add-person", {"line": "Mrs Pell, the cook"})
    for form in game.table.rules.forms:
        game.threat(f"Thing {len(game.table.all(Threat))}", form)
    ada.roll("pour", "1 1")

    found, places = {}, set()
    for person in (game.mc, ada, late, game.screen()):
        for place, html in everything_shown(person.seat).items():
            places.add(place.partition("?")[0])
            words = words_in(html)
            for match in OF_OTHER_GAMES.finditer(words):
                found[words[max(0, match.start() - 30) : match.end() + 30]] = place
    assert {"rules/", "packs/", "ask/end-session/", "ask/edit-character/"} <= places
    assert found == {}
