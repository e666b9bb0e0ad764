"""Everything that a seat can be shown, found by following its links and opening its dialogs."""

import re
from functools import partial
from html import unescape
from urllib.parse import urljoin

from campaign.drawing.panels import Page
from tests.visitors import SCRIPT, Visitor, forget_rates, later_for, roots_for, view_for

_DOWNLOADS = re.compile("export|download|zip")


def mentions(pattern, *people):
    """Each match with the words around it, and where it is; and all the places that were read."""
    found, places = {}, set()
    for person in people:
        for place, html in everything_shown(person.seat).items():
            places.add(place.partition("?")[0])
            words = words_in(html)
            for match in re.finditer(pattern, words):
                found[words[max(0, match.start() - 30) : match.end() + 30]] = place
    return found, places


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
