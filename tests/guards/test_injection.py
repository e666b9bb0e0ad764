"""Users' text stays text."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from campaign.texts.markdown import as_html
from campaign.writes.registry import registry
from rules.engine.state.pieces import Prompt
from tests.dungeon.helpers import DW
from tests.guards.taps import sound_arguments
from tests.table import AW, EPU
from tests.visitors import OpenPages, Visitor
from tests.worlds import restored, saved_world

# Breaks out of text, either kind of quote, no quotes, a textarea, a title or a panel's mark.
ATTACK = "\"' hx-x=1 </textarea></title><x-x><!--panel log-->{{7*7}}"
PROSE = {"name", "title", "text", "body", "actor", "status", "stakes", "cast", "dark_future"}
PROSE |= {"tags", "scarcity", "trigger", "trigger_aim", "working", "note", "look"}


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.words = [], [], []
        self.feed(html)
        self.text = "".join(self.words)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self.attributes += attrs

    def handle_data(self, data):
        self.words.append(data)


def elsewhere(address):
    return any(urlsplit(address)[:2])


def faults(html):
    """What the attack added, and whatever else the Content-Security-Policy would block."""
    found = Markup(html)
    return [
        *(tag for tag, has in found.tags if tag in ("x-x", "style")),
        *(tag for tag, has in found.tags if tag == "script" and "src" not in has),
        *(name for name, _ in found.attributes if re.match("hx-x|hx-on|on[a-z]{4}|style$", name)),
        *(value for name, value in found.attributes if name == "class" and "hx-x" in value),
        *(value for name, value in found.attributes if name == "src" and elsewhere(value)),
    ]


def attacked(value, name=""):
    """A file with the attack in all of its prose."""
    if isinstance(value, dict):
        if str(value.get("id")).startswith("pack-"):
            return value | {"text": value["text"].replace("Spit in its eye", json.dumps(ATTACK))}
        return {
            key: item if key in ("changes", "scene") else attacked(item, key)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [attacked(item, "text" if name in ("segments", "chosen") else "") for item in value]
    return f"{value[:12]} {ATTACK}" if isinstance(value, str) and name in PROSE else value


@pytest.mark.parametrize("key", [AW, EPU, DW])
def test_no_name_note_or_message_adds_markup_to_any_page_or_dialog(key):
    game = restored(json.dumps(attacked(json.loads(saved_world(key)))))
    game.people = {name.split()[0]: person for name, person in game.people.items()}
    mc, pages = Visitor(game.mc.seat), {}
    for person in (game.mc, game.people["Rook"], game.people["Table"]):
        pages[person.seat.role] = OpenPages(person.seat).html
    for path in ("", "log/", "search/", "rules/", "packs/", "import-character/"):
        pages[path] = mc.open(path, q="hx-x", tab=ATTACK).text
    invitation = f"/join/{game.snapshot.campaign.invitation}/"
    for path in ("/", invitation, f"/seat/{game.mc.seat.token}/"):
        pages[path] = mc.get(path).text
    for path in (invitation, "/start/", mc.address("import-character/")):
        pages[f"POST {path}"] = mc.post(path, {"name": ATTACK * 2, "game": ATTACK}).text
    for action, args in sound_arguments(game).items():
        if registry[action].asks:
            pages[action] = mc.ask(action, {"name": ATTACK, "text": ATTACK}, **args).text
    for prompt in game.table.all(Prompt):
        pages[prompt.id] = mc.ask("answer", prompt=prompt.id).text
    pages["refusal"] = mc.tap("dice", {"formula": ATTACK}).text
    assert {where: found for where, html in pages.items() if (found := faults(html))} == {}
    for where in ("mc", "player", "screen", "log/", "search/", "/", "refusal"):
        assert ATTACK in Markup(pages[where]).text, where


@pytest.mark.parametrize(
    "text",
    [
        ATTACK,
        "<script>alert(1)</script><a hx-post=/ data-do=x-card/>x</a>",
        "[x](javascript:alert(1)) [x](JaVaScRiPt&colon;alert(1)) <javascript:alert(1)>",
        '[x](/ "a\\" onclick=\\"b") [x](data:text/html,x)',
        "![x](https://tracker.example/x.png)",
        '```" hx-x="1\nx\n```\n\n|a|\n|-:|\n|b|',
    ],
)
def test_markdown_in_a_note_makes_only_plain_markup(text):
    found = Markup(as_html(text))
    assert {name for name, _ in found.attributes} <= {"href", "rel", "title"}
    assert all(value.startswith(("/", "https:")) for n, value in found.attributes if n == "href")
    assert not {tag for tag, _ in found.tags} & {"script", "img", "x-x"}
    assert "<!--" not in as_html(text)


@pytest.mark.parametrize(
    "text",
    [
        "<b>x</b> &amp; [a](b) ![c](d) <https://e.example>",
        "**a** _b_ `c` ~~d~~ \\ | e\\",
        "# a #",
        "1. a",
        "- - -",
        "+ a",
        "> a",
        "```",
    ],
)
def test_the_markdown_log_keeps_users_text_as_text(game, mc, text):
    player = game.join(text)
    mc.do("rename-campaign", {"name": text})
    player.do("message", {"text": f"{text}\n\n{text}"})
    game.threat(text)
    log = Visitor(mc.seat).open("log.md").text
    shown = Markup(MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(log))
    tags = [tag for tag, _ in shown.tags]
    assert set(tags) <= {"h1", "h2", "ul", "li", "strong"}
    assert (tags.count("li"), tags.count("strong")) == (4, 4)
    # The heading, the arrival, the new name, the message twice and its sender, and the threat.
    assert shown.text.count(text) == 7


def test_a_campaigns_name_cannot_break_a_download_header(mc):
    mc.do("rename-campaign", {"name": '../"Å"; filename=x.exe\r\nSet-Cookie: a'})
    header = Visitor(mc.seat).open("log.md")["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''%C3%A5-filenamexexe-set-cookie-a-log.md"
