"""Text in Discord's Markdown. It looks as it does in Sitch, and whatever else it holds is escaped.

Text is made into short pieces that each close their own marks, so a message may end after any.
"""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from campaign.texts.markdown import as_html

# Even with every character escaped, a piece fits in a message.
_PIECE = re.compile(r"\s*\S.{0,300}(?:\s+|$)|.{1,300}", re.DOTALL)
_ADDRESS = re.compile(r"(https?://[^\s<>]{1,900})")
# What has a meaning anywhere, and what has one at the start of a line.
_SPECIAL = re.compile(r"[\\*_~`|\[\]<]|^[>#+-]|(?<=[0-9])\.(?= )", re.MULTILINE)
_MARKS = {"strong": "**", "em": "*", "s": "~~", "th": "**"} | {f"h{n}": "**" for n in range(1, 7)}
_ENDS_A_LINE = {"p", "li", "tr", "pre", *(f"h{n}" for n in range(1, 7))}
_CUT = "\n… The rest is in Sitch."


def escaped(text: str) -> str:
    """Angle brackets keep an address whole, and Discord from fetching a preview of it."""
    parts = enumerate(_ADDRESS.split(text))
    return "".join(f"<{part}>" if n % 2 else _SPECIAL.sub(r"\\\g<0>", part) for n, part in parts)


def plain(text: str, mark: str = "") -> Iterator[str]:
    for line in text.splitlines(keepends=True):
        for piece in _PIECE.findall(line):
            words = piece.strip()
            before, _, after = piece.partition(words) if words else (piece, "", "")
            shown = words if mark.endswith("`") else escaped(words)
            marked = f"{mark}{shown}{mark[::-1]}" if words else ""
            yield f"{before[:1]}{marked}{chr(10) if chr(10) in after else after[:1]}"


def formatted(markdown: str) -> list[str]:
    converter = _Converter()
    converter.feed(as_html(markdown))
    converter.close()
    return converter.pieces


def split(pieces: Iterable[str], length: int, most: int) -> list[str]:
    """Into at most so many texts. Discord counts code points, as Python does."""
    texts: list[str] = []
    text = ""
    for piece in pieces:
        is_last = len(texts) == most - 1
        if len(text) + len(piece) > length - (len(_CUT) if is_last else 0):
            if is_last:
                return [*texts, text.strip() + _CUT]
            # At the end of a line, if there is one late enough.
            end = text.rfind("\n", length // 2) + 1 or len(text)
            end = end if len(text) - end + len(piece) + len(_CUT) <= length else len(text)
            texts.append(text[:end].strip())
            text = text[end:]
        text += piece
    return list(filter(None, [*texts, text.strip()]))


class _Converter(HTMLParser):
    """Reads the HTML that the log shows, which has been made in bounded time and cleaned."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.open: list[str] = []
        # For each open list, its next number, or None for bullets.
        self.lists: list[int | None] = []
        self.bullet = self.link = self.link_text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in ("br", "hr", "ul", "ol", "li"):
            self._end_line()
        if tag in ("ul", "ol"):
            self.lists.append(int(given.get("start") or 1) if tag == "ol" else None)
        elif tag == "li":
            self._begin_item()
        elif tag == "a":
            self.link, self.link_text = given.get("href") or "", ""
        elif tag == "input":
            self._add("☑ " if "checked" in given else "☐ ")
        elif tag in ("td", "th") and not self._at_line_start():
            self._add(" · ")
        if tag not in ("br", "hr", "input"):
            self.open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        self.open.pop()
        if tag in ("ul", "ol"):
            self.lists.pop()
        elif tag == "a":
            self._end_link()
        elif tag in _ENDS_A_LINE:
            self._end_line()
        if not self.open and not tag.startswith("h"):
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if "a" in self.open:
            self.link_text += data
            return
        if "\n" in data and not data.strip():
            return
        marks = "".join(dict.fromkeys(_MARKS[tag] for tag in self.open if tag in _MARKS))
        is_code = "code" in self.open and "`" not in data
        for piece in plain(data.removeprefix("\n"), marks + "`" * is_code):
            self._add(piece)

    def _end_link(self) -> None:
        """Its address is shown, so that no link can pass for another."""
        is_open = _ADDRESS.fullmatch(self.link)
        if not (is_open and self.link.endswith(self.link_text)):
            self.handle_data(self.link_text + (" " if is_open else ""))
        if is_open:
            self._add(f"<{self.link}>")

    def _begin_item(self) -> None:
        number = self.lists[-1]
        self.bullet = "  " * (len(self.lists) - 1) + ("- " if number is None else f"{number}. ")
        self.lists[-1] = None if number is None else number + 1

    def _add(self, piece: str) -> None:
        if self._at_line_start():
            piece = ("> " if "blockquote" in self.open else "") + self.bullet + piece
            self.bullet = ""
        self.pieces.append(piece)

    def _end_line(self) -> None:
        if not self._at_line_start():
            self.pieces.append("\n")

    def _at_line_start(self) -> bool:
        return not self.pieces or self.pieces[-1].endswith("\n")
