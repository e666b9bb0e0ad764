"""People's words, made fit to stand in Markdown that Sitch writes."""

import re

from campaign.pictures import keys
from campaign.texts import wikilinks


def plain(text: str) -> str:
    """Text that Markdown will show as it is."""
    escaped = re.sub(r"^[-+=]", r"\\\g<0>", within_a_line(" ".join(text.split())))
    # "1." would start a numbered list.
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def within_a_line(text: str) -> str:
    return re.sub(r"[\\`*_~\[\]<>#|&]", r"\\\g<0>", text.replace("\n", " "))


def quoted(words: str) -> str:
    """Someone's own Markdown, kept from running on into what follows, and without HTML."""
    harmless = re.sub(r"(\\.)|<|!(?=\[)", lambda found: found[1] or f"\\{found[0]}", words)
    return "\n".join(f"> {line}".rstrip() for line in harmless.splitlines())


def unlinked(text: str) -> str:
    return wikilinks.rewritten(keys.as_words(text), lambda link: link.words or link.name)
