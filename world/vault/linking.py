"""Which file each thing goes in, and links between those files."""

import re
from collections.abc import Collection

from campaign.drawing.viewing import View
from campaign.pages import links
from campaign.pages.links import Links, Target
from campaign.pictures import keys
from campaign.recaps import sessions, story
from campaign.texts import wikilinks
from campaign.texts.escaping import plain
from campaign.texts.wikilinks import Link
from rules.engine.figures import forms
from rules.engine.state.pieces import Character, Holder, Note
from world.vault.naming import Names
from world.vault.pictures import Pictures

_FOLDERS = {"person": "People", "place": "Places", "group": "Groups"}


class Files:
    def __init__(self, view: View) -> None:
        self.view, self.known, names = view, Links(view.table), Names()
        self.index = names.take("Contents")
        self.pictures = Pictures(view.campaign.pk)
        self.played = sessions.listed(view)
        if story.of(view, 0).scenes:
            self.played.insert(0, sessions.numbered(view, 0))
        # By id or by a game session's number. Who has a link's name in Sitch gets it here too.
        self.names: dict[str | int, str] = {
            key: names.take(self.title(each)) for key, each in self.known.targets.items()
        }
        self.names |= {each.number: names.take(each.heading) for each in self.played}

    def title(self, target: Target) -> str:
        return links.name_of(self.view.table, target)

    def folder(self, target: Target) -> str:
        if isinstance(target, Note | Character):
            return "Journal" if isinstance(target, Note) else "Characters"
        return _FOLDERS.get(forms.listed_as(self.view.rules, target) or "", "Threats")

    def link(self, key: str | int, words: str, bar: str = "|") -> str:
        """Only the words, for something that has no file."""
        if key not in self.names:
            return plain(words)
        name, words = self.names[key], " ".join(re.sub(r"[\[\]|\\`<]", " ", words).split())
        return str(Link(name, "" if words == name else words, bar))

    def to(self, holder: Holder) -> str:
        return self.link(holder.id, holder.name)

    def relinked(self, text: str, source_id: str = "", done: Collection[str] = ()) -> str:
        """Someone's Markdown, with each link and picture led to its file, or else as words."""

        def rewrite(link: Link) -> str | None:
            if str(link) in done:
                return None
            target = self.known.target(link.key, source_id)
            if target is None:
                return plain(link.words or link.name)
            return self.link(target.id, self.known.words(link, target), link.bar)

        return keys.rewritten(wikilinks.rewritten(text, rewrite), self.pictures.shown)
