"""Finding words whatever their case, accents, punctuation and order.

static/js/searching.js does the same in the browser, and a test holds the two together.
"""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate

MAX_QUERY = 100

# Letters that people type as plain ones, though Unicode does not take them apart.
_PLAIN = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ψ": "psi"}
    | dict(zip("øłđðħıς", "olddhiσ", strict=True))
)
# Accents, the optional vowel points of Hebrew and Arabic, and emoji's variation selectors. In other
# scripts a mark is part of the spelling.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u1dc0-\u1dff\ufe00-\ufe0f]")
_APOSTROPHES = re.compile("['’‘`´ʼʻ′]")
# Shorter parts than this, as in "X-card" or "9:00", are found almost anywhere on their own.
_SHORTEST_PART = 3


def _is_kept(sign: str) -> bool:
    category = unicodedata.category(sign)
    return category[0] in "LNM" or category == "So"


def fold_sign(sign: str) -> str:
    if sign.isspace():
        return " "
    if _APOSTROPHES.match(sign):
        return ""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", sign).lower()).translate(_PLAIN)
    return "".join(filter(_is_kept, unicodedata.normalize("NFC", bare)))


class _Folds(dict[int, str]):
    """For `str.translate`. It remembers the first plane only, so that it stays small."""

    def __missing__(self, point: int) -> str:
        folded = fold_sign(chr(point))
        if point <= 0xFFFF:
            self[point] = folded
        return folded


_folds = _Folds()


def fold(text: str) -> str:
    """Plain small letters, digits and spaces: "O’Brien's **Réalta**" is "obriens realta"."""
    return unicodedata.normalize("NFC", text).translate(_folds)


def _terms(typed: str) -> list[list[str]]:
    terms = []
    for word in unicodedata.normalize("NFC", _APOSTROPHES.sub("", typed)).split():
        # Punctuation within a word parts it.
        parts = "".join(fold(sign) or _gap(sign) for sign in word).split()
        if all(len(part) >= _SHORTEST_PART for part in parts):
            terms += [[_singular(part)] for part in parts]
        else:
            terms.append(parts)
    return terms


def _gap(sign: str) -> str:
    return "" if _ACCENTS.match(sign) else " "


def _singular(word: str) -> str:
    """So that "tables" finds a table, and "Dremmer's" finds Dremmer."""
    return word[:-1] if re.search("...[^s]s$", word) else word


class Query:
    """What someone typed. A text matches if it has every term, even within a longer word."""

    def __init__(self, typed: str) -> None:
        # A term's parts stand together, with or without a space.
        self.terms = _terms(typed[:MAX_QUERY])
        self._patterns = [re.compile(" *+".join(parts)) for parts in self.terms]
        self._phrase = re.compile(" *+".join(f"{each.pattern}s?+" for each in self._patterns))

    def __bool__(self) -> bool:
        return bool(self.terms)

    def matches(self, folded: str) -> bool:
        return bool(self) and all(pattern.search(folded) for pattern in self._patterns)

    def rank(self, name: str, folded: str) -> tuple[bool, ...]:
        """Lowest first: that very name, a name with the words, then the words side by side."""
        name = fold(name).strip()
        together = self._phrase.search(folded)
        return not self._phrase.fullmatch(name), not self.matches(name), not together

    def place_in(self, text: str) -> int:
        """Where the words stand together in a text that is not folded, or else the first does."""
        signs = [_folds[ord(sign)] for sign in text]
        folded = "".join(signs)
        found = self._phrase.search(folded) or self._patterns[0].search(folded)
        return bisect_right(list(accumulate(map(len, signs))), found.start()) if found else 0
