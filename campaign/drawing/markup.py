"""What templates cannot work out for themselves."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import TypeVar
from urllib.parse import urlencode

from markupsafe import Markup, escape

from rules.engine.core.questions import Option
from rules.typed import capital

T = TypeVar("T")


@lru_cache(maxsize=20_000)
def to(action: str, /, **args: object) -> str:
    """An action's address below a seat, for `data-do` and `data-ask`."""
    return f"{action}/?{urlencode(args)}" if args else f"{action}/"


def runs(items: Iterable[T], attribute: str) -> list[tuple[str, list[T]]]:
    """Group neighbours. Jinja's own `groupby` would sort them."""
    return [(key, list(run)) for key, run in groupby(items, attrgetter(attribute))]


def with_times(text: str) -> Markup:
    """Set clock times in the display face: the text face slashes its zeros."""
    return Markup(re.sub(r"\b\d{1,2}:00\b", r'<span class="time">\g<0></span>', str(escape(text))))


def with_code(text: str) -> Markup:
    """Set what stands between backticks as code. All else stays text."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def are_short(options: Iterable[Option]) -> bool:
    """Would these read well side by side?"""
    return all(len(o.name) <= 26 and not (o.text or o.refusal) for o in options)


def gist(text: str) -> str:
    """A move's first sentence, without the words that every move starts with."""
    sentence = re.split(r"(?<=[.?!])\s|\n", text.strip(), maxsplit=1)[0]
    return capital(re.sub(r"^(Roll|Use) this ", "", sentence))
