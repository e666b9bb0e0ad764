import re
import time
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension

from campaign.drawing import dials, faces, folds, markup, panels
from campaign.pictures import keys
from campaign.pictures.panels import uncropped
from campaign.texts.markdown import as_html
from rules import typed


class Unindented(Extension):
    """Drops a template's indentation as it is compiled, so that no page or frame carries it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        flat = re.sub(r"^ +", "", source, flags=re.MULTILINE)
        # A break before an end tag would widen a button. In a comment, it keeps the line numbers.
        return flat.replace("\n</", "{#\n#}</")


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own is a ChainMap, which costs more to copy than a small panel does to draw."""
        return {**self.globals, **(d or {})}


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def emblem_address(key: str) -> str:
    return static(f"vendor/game-icons/{key}.svg") + "#emblem"


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "extensions": [Unindented]}
    env = _Environment(**options)
    env.globals |= {
        "static": lru_cache(maxsize=None)(static),
        "url": lru_cache(maxsize=4096)(url),
        "to": markup.to,
        "panel": panels.child,
        "wedges": dials.wedges,
        "emblem_address": lru_cache(maxsize=None)(emblem_address),
        "face_of": faces.face_of,
        "picture_address": keys.address,
        "picture_shape": keys.shape,
        "uncropped": uncropped,
        "now": time.time,
    }
    env.filters |= {
        "signed": typed.signed,
        "capital": typed.capital,
        "plural": typed.plural,
        "markdown": as_html,
        "gist": markup.gist,
        "runs": markup.runs,
        "first_few": folds.first_few,
        "the_rest": folds.the_rest,
        "code": markup.with_code,
        "times": markup.with_times,
    }
    env.tests["short"] = markup.are_short
    return env
