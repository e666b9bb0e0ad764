"""Merging a change that came as a text before and after, by replaying it on a CRDT."""

import re

from campaign.texts import splices
from campaign.texts.documents import Document
from campaign.texts.splices import Splice

# These stand around words that may end up against someone else's. No stored text holds either.
_SPACE, _NEW_LINE = "\x00", "\x01"
_WORDS_MEET = re.compile(r"(?<=\w)[\x00\x01](?=\w)|(?<=[^\s\x00\x01])[\x00\x01]{2,}+(?=\S)")


def merge(base: str, mine: str, theirs: str) -> str:
    """Both sets of changes to `base`. Where they collide, the new words stand side by side."""
    if theirs in (base, mine):
        return mine
    their_edits = splices.between(base, theirs)
    made_already = set(their_edits)
    my_edits = [edit for edit in splices.between(base, mine) if edit not in made_already]
    sides = [_set_apart(base, their_edits, my_edits), _set_apart(base, my_edits, their_edits)]
    # At one spot the earlier writer goes first, and the end of a half-typed word belongs there.
    endings = [[edit for edit in side if _ends_a_word(base, edit)] for side in sides]
    the_rest = [[edit for edit in side if not _ends_a_word(base, edit)] for side in sides]

    merged = Document.seeded(base)
    seed = merged.state
    for number, edits in enumerate([*endings, *the_rest]):
        writer = Document(seed, client=2**32 + number)
        writer.splice(edits)
        merged.take_in(writer)
    parted = _WORDS_MEET.sub(lambda marks: "\n" if _NEW_LINE in marks[0] else " ", merged.text)
    return parted.replace(_SPACE, "").replace(_NEW_LINE, "")


def _set_apart(base: str, edits: list[Splice], others: list[Splice]) -> list[Splice]:
    contested = {position for other in others for position in _span(other)}
    marked = []
    for edit in edits:
        if edit.inserted and not contested.isdisjoint(_span(edit)):
            after = _NEW_LINE if edit.at == len(base) else _SPACE
            before = "" if _ends_a_word(base, edit) else after
            edit = edit._replace(inserted=before + edit.inserted + after)
        marked.append(edit)
    return marked


def _span(edit: Splice) -> range:
    return range(edit.at, edit.at + len(edit.removed) + 1)


def _ends_a_word(base: str, edit: Splice) -> bool:
    return base[edit.at - 1 : edit.at].isalnum() and edit.inserted[:1].isalnum()
