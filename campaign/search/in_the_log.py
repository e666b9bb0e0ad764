"""Searching a log of any length.

Postgres sifts the entries as they are stored, by patterns that allow for every spelling that
folding would: so there is no index to keep true when an entry is reworded, hidden or imported.
"""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from django.db.models import BooleanField
from django.db.models.expressions import RawSQL

from campaign.drawing.viewing import View
from campaign.log.views import visible_entries
from campaign.models import Entry
from rules.engine.state.values import AND, EVERYONE, MC, ONLY
from rules.searching import Query, fold, fold_sign

BATCH = 100
# Postgres keeps only so many patterns compiled. Any further terms are checked here.
MOST_PATTERNS = 12
# The lines that this seat may not see play no part, even in how long a search takes.
_SAYS = """(
    title || ' ' || voice || ' ' || coalesce(roll ->> 'text', '') || ' ' ||
    jsonb_path_query_array(lines, '$[*] ? (@.audience == $seen[*]).text', %s::jsonb)::text
) ~ ALL(%s::text[])"""
# What folding may drop between two letters, and between two parts. JSON writes a break as \n.
_DROPPED = "[^a-zA-Z0-9 ]*"
_SPACED = r"(?:[^a-zA-Z0-9]|\\[nt])*"
# Past the mathematical alphabets and the enclosed letters, folding changes nothing.
_LAST_FOLDED = 0x1FBFF


def texts_of(view: View, entry: Entry) -> list[str]:
    return [entry.title, entry.voice, entry.roll.get("text", ""), *entry.lines_for(view.seat)]


def entries_with(view: View, query: Query) -> Iterator[Entry]:
    """Newest first."""
    threads = visible_entries(view).filter(audience__contains=AND).order_by()
    audiences = [EVERYONE, MC, ONLY + view.seat.key, *view.snapshot.seats]
    audiences += threads.values_list("audience", flat=True).distinct()
    seen = json.dumps({"seen": list(filter(view.seat.sees, audiences))})
    # The longest first, as the least likely to be there.
    patterns = sorted(map(_pattern, query.terms), key=len, reverse=True)[:MOST_PATTERNS]
    says = RawSQL(_SAYS, [seen, patterns], output_field=BooleanField())
    likely = visible_entries(view).filter(says, quiet=False)
    batch = list(likely[:BATCH])
    while batch:
        yield from (e for e in batch if query.matches(fold(" ".join(texts_of(view, e)))))
        if len(batch) < BATCH:
            return
        batch = list(likely.filter(number__lt=batch[-1].number)[:BATCH])


def _pattern(parts: list[str]) -> str:
    """Matches any text that has the term once it is folded, and hardly any other."""
    spellings = _spellings()
    spelt = _SPACED.join(
        _DROPPED.join(f"[{letter}{spellings.get(letter, '')}]" for letter in part) for part in parts
    )
    # A sign such as ß stands for several letters, and may be any stretch of the term.
    term = "".join(parts)
    several = "".join(
        signs for letters, signs in spellings.items() if len(letters) > 1 and _meet(letters, term)
    )
    return f"{spelt}|[{several}]" if several else spelt


def _meet(letters: str, term: str) -> bool:
    return letters in term or term[0] in letters or term[-1] in letters


@cache
def _spellings() -> dict[str, str]:
    """The other signs that fold to each letter, or to each run of letters."""
    found: dict[str, str] = defaultdict(str)
    for sign in map(chr, range(_LAST_FOLDED + 1)):
        may_change = sign.lower() != sign.upper() or unicodedata.decomposition(sign)
        if may_change and (folded := fold_sign(sign)) not in ("", " ", sign):
            found[folded] += sign
    return dict(found)
