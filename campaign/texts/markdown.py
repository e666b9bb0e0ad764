"""Users' Markdown as HTML, in bounded time and memory.

A few characters can ask for thousands of table cells, or send the parser back over the same words
again and again. Text that would cost too much to format is shown as it was typed.
"""

import re
import sys
import time
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any, NamedTuple

import nh3
from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup, escape

from campaign.pictures import keys, markup
from campaign.pictures.keys import Size
from campaign.texts import wikilinks
from campaign.texts.addresses import WordByWord
from campaign.texts.tasks import fingerprints
from campaign.texts.wikilinks import Link

# A full note of lists or tables stays well within all of these.
MOST_TOKENS = 50_000
MOST_SECONDS = 1.0
MOST_DEPTH = 30
MOST_HTML = 1_000_000
MOST_PICTURES = 200
CACHE_BYTES = 16_000_000

_AS_TYPED = Markup(
    '<p class="soft">This is too intricate to format, so it is shown as typed.</p>'
    '<p class="as-typed">{}</p>'
)
_MARKS = re.compile(
    r"""
    ^[ \t>#|:*+-]+(\[[ xX]\])?      # what opens a line: a quote, heading, list, task or rule
    | \]\([^()\s]*\)                # a link's address
    | [*~`\[\]] | \b_{1,3} | _{1,3}\b
    """,
    re.MULTILINE | re.VERBOSE,
)
_BOX = Markup('<input type="checkbox"')
# Where a link leads depends on the reader, so the cache holds only its place.
_LINK_PLACE = re.compile(r'<data value="(\d+)"></data>')
_PICTURE_PLACE = re.compile(r'<data value="picture (\d+)"></data>')
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"input", "label"},
    attributes={
        "a": {"href", "title"},
        "data": {"value"},
        "ol": {"start"},
        "input": {"type", "checked", "aria-label", "data-task"},
    },
    allowed_classes={"li": {"task-list-item"}},
)


class _TooMuch(Exception):
    pass


class _Budget:
    def __init__(self) -> None:
        self.tokens = 0
        # Of this thread's own work, so that a busy machine does not change what is drawn.
        self.deadline = time.thread_time() + MOST_SECONDS

    def check(self, more_tokens: int = 0) -> None:
        if self.tokens + more_tokens > MOST_TOKENS or time.thread_time() > self.deadline:
            raise _TooMuch


class _Counted(list[Token]):
    """The table rule makes all of its cells in one call, so they are counted as they come."""

    def append(self, token: Token) -> None:
        if len(self) > MOST_TOKENS:
            raise _TooMuch
        super().append(token)


def _count_blocks(state: StateCore) -> None:
    state.tokens = _Counted()


def _check_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    state.env["budget"].check()
    if state.level > MOST_DEPTH:
        raise _TooMuch
    return False


def _check_inline(state: StateInline, silent: bool) -> bool:
    state.env["budget"].check(len(state.tokens))
    return False


def _parse_inlines(state: StateCore) -> None:
    budget = state.env["budget"]
    budget.tokens = len(state.tokens)
    for token in state.tokens:
        if token.type == "inline":
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])
            budget.tokens += len(token.children)
            if any(child.level > MOST_DEPTH for child in token.children):
                raise _TooMuch


def _wikilink(state: StateInline, silent: bool) -> bool:
    # Only a search for the end of an ordinary link's words is silent, and those hold no links.
    if silent or state.linkLevel or len(state.env["links"]) >= wikilinks.MOST_LINKS:
        return False
    match = wikilinks.LINK.match(state.src, state.pos, state.posMax)
    if not (match and (link := wikilinks.read(match))):
        return False
    token = state.push("wikilink", "data", 0)
    token.content, token.meta = link.words or link.name, {"number": len(state.env["links"])}
    state.env["links"].append(link)
    state.pos = match.end()
    return True


def _picture(state: StateInline, silent: bool) -> bool:
    pictures = state.env["pictures"]
    if silent or state.linkLevel or len(pictures) >= MOST_PICTURES:
        return False
    if not (match := keys.IN_TEXT.match(state.src, state.pos, state.posMax)):
        return False
    token = state.push("picture", "data", 0)
    token.content, token.meta = match["words"], {"number": f"picture {len(pictures)}"}
    pictures.append((match["key"], match["words"]))
    state.pos = match.end()
    return True


def _place(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: OptionsDict, env: EnvType
) -> str:
    return f'<data value="{tokens[at].meta["number"]}"></data>'


def _list_item(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: OptionsDict, env: EnvType
) -> str:
    opening, token = renderer.renderToken(tokens, at, options, env), tokens[at]
    if "checked" not in token.meta or not token.map:
        return opening
    task = env["tasks"].get(token.map[0], "")
    words = tokens[at + 2].children or []
    name = "".join(word.content for word in words)[:80] or "Task"
    about = Markup('aria-label="{}" data-task="{}"').format(name, task)
    checked = " checked" if token.meta["checked"] else ""
    return f"{opening}<label>{_BOX} {about}{checked}></label>"


def _parser() -> MarkdownIt:
    options: dict[str, Any] = {"html": False, "breaks": True, "linkify": True, "tasklists": True}
    # Past `maxNesting` the parser drops words, so the budget's own depth comes first.
    parser = MarkdownIt("commonmark", options | {"maxNesting": MOST_DEPTH + 5})
    parser.enable(["table", "strikethrough", "linkify"])
    # A link defined once and used thousands of times would make a note megabytes long.
    parser.disable(["image", "reference"])
    parser.linkify = WordByWord()
    parser.core.ruler.before("block", "count", _count_blocks)
    parser.core.ruler.at("inline", _parse_inlines)
    parser.block.ruler.before("table", "budget", _check_block)
    parser.inline.ruler.before("text", "budget", _check_inline)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.before("link", "picture", _picture)
    parser.add_render_rule("wikilink", _place)
    parser.add_render_rule("picture", _place)
    parser.add_render_rule("list_item_open", _list_item)
    return parser


_PARSER = _parser()


class _Drawn(NamedTuple):
    # The cache holds on to the text, and must count it.
    text: str
    html: Markup
    links: Sequence[Link] = ()
    # Each one's key and words.
    pictures: Sequence[tuple[str, str]] = ()


def _cost(drawn: _Drawn) -> int:
    parts = [part for each in (*drawn.links, *drawn.pictures) for part in (each, *each)]
    return sum(map(sys.getsizeof, (*drawn, *parts))) + 500


@cached(LRUCache(CACHE_BYTES, getsizeof=_cost), lock=Lock())
def _drawn(text: str) -> _Drawn:
    budget, links, pictures = _Budget(), list[Link](), list[tuple[str, str]]()
    tasks = fingerprints(re.split(r"\r\n?|\n", text))
    env = {"budget": budget, "links": links, "pictures": pictures, "tasks": tasks}
    try:
        with WordByWord.checking(budget.check):
            html = _PARSER.render(text, env)
        if len(html) > MOST_HTML:
            raise _TooMuch
    except _TooMuch:
        return _Drawn(text, _AS_TYPED.format(text))
    return _Drawn(text, Markup(_CLEANER.clean(html)), links, pictures)


def _words_of(link: Link) -> Markup:
    return escape(link.words or link.name)


def _picture_of(key: str, words: str, size: Size | None) -> Markup:
    return markup.drawn(key, words, size) if size else escape(keys.in_words(words))


def as_html(
    text: str,
    tickable: bool = False,
    draw_link: Callable[[Link], Markup] | None = None,
    picture_size: Size | None = None,
) -> Markup:
    """Without `draw_link`, a `[[link]]` is only its words. So is a picture, without a size."""
    _, html, links, pictures = _drawn(text)
    # Users' quotes and angle brackets are escaped, so only a real link or box can match.
    if links:
        draw = draw_link or _words_of
        html = Markup(_LINK_PLACE.sub(lambda place: draw(links[int(place[1])]), str(html)))
    if pictures:
        drawn = [_picture_of(key, words, picture_size) for key, words in pictures]
        html = Markup(_PICTURE_PLACE.sub(lambda place: drawn[int(place[1])], str(html)))
    return html if tickable else html.replace(_BOX, _BOX + Markup(" disabled"))


def as_phrases(text: str) -> Markup:
    """For inside a paragraph that keeps its line breaks: emphasis and links, and no blocks."""
    html = str(as_html(text)).replace("<li>", "• ").replace("</p>", "\n")
    return Markup(nh3.clean(html, tags={"a", "code", "em", "s", "strong"}).strip())


def as_read(text: str) -> str:
    """Roughly the words that a reader sees, in linear time: for searching many texts at once."""
    return " ".join(_MARKS.sub("", keys.as_words(text)).replace("|", " ").split())
