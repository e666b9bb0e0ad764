"""Numbers and text: reading them as people really type them, and putting them into words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_DASHES = str.maketrans("−–—‐‑", "-----")
# Postgres cannot store NUL or a lone surrogate, and the other control codes are never meant.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff]")


def plain_signs(text: str) -> str:
    """Turn typographic minus signs and full-width digits into their ASCII forms."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def whole_number(text: str) -> int | None:
    squeezed = re.sub(r"(?<=[+-])\s+", "", plain_signs(one_line(text)))
    return int(squeezed) if re.fullmatch(r"[+-]?[0-9]{1,15}", squeezed) else None


def lines(text: str) -> str:
    return _UNPRINTABLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(lines(text).split()))


def folded(text: str) -> str:
    """The form in which two spellings of one name compare equal."""
    return one_line(text).casefold()


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def plain_figure(number: int) -> str:
    return str(number).replace("-", "−")


def clamp(number: int, least: int, most: int) -> int:
    return max(least, min(number, most))


def plural(noun: str, count: int) -> str:
    if count == 1:
        return noun
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def listed(words: list[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def tallied(lines: Iterable[str]) -> list[str]:
    """Each line once, where it first stood, with "×3" after one that came three times."""
    return [line if n == 1 else f"{line} ×{n}" for line, n in Counter(lines).items()]


# Spellings that do not start as they sound, and letters whose own names start with a vowel.
_SOUNDS_A = re.compile(r"eu|ewe|once|one\b|uni(?![dmn])|u[bkrstv][aeiou]|u(?![a-z])")
_SOUNDS_AN = re.compile(r"[aeiou8]|heir|hour|honou?r|honest|1[18](?![0-9])|[fhlmnrsx](?![a-z])")


def with_article(name: str) -> str:
    """A name behind "a" or "an", as it is spoken: an Argonauts move, a uniform, an NPC."""
    first = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    first = first.lstrip("\"'([ ").partition(" ")[0]
    if first.lower() in ("a", "an", "the") and " " in name:
        return name
    spelt_out = (first.isupper() and len(first) <= 3) or not re.search("(?i)[aeiouy]", first)
    sound = first[0].lower() if spelt_out and first[:1].isalpha() else first.lower()
    return f"an {name}" if _SOUNDS_AN.match(sound) and not _SOUNDS_A.match(sound) else f"a {name}"
