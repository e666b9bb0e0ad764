"""What each file says. They are made and packed one at a time."""

import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO

from django.utils import timezone

from campaign.drawing.viewing import View
from campaign.pages import links, panels
from campaign.pages.links import Target
from campaign.recaps import markdown
from campaign.recaps.sessions import GameSession
from campaign.texts.escaping import plain, quoted
from rules.engine.core import tracks
from rules.engine.figures import forms
from rules.engine.relations import ties
from rules.engine.running import people
from rules.engine.state.pieces import Character, Holder, HxLink, Note, Threat
from rules.typed import signed
from world.panels import card
from world.vault.linking import Files
from world.vault.naming import safe

Blocks = Iterator[str]
# JSON is YAML but for these, which YAML forbids or takes for the end of a line.
_NOT_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufffe\uffff]")


def as_zip(view: View, file: IO[bytes]) -> None:
    files, top = Files(view), safe(view.campaign.name)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, blocks in _files(files):
            text = "\n\n".join(filter(None, blocks)).rstrip() + "\n"
            packed.writestr(f"{top}/{path}.md", text)
        for path, content in files.pictures.files():
            packed.writestr(f"{top}/{path}", content, zipfile.ZIP_STORED)


def _files(files: Files) -> Iterator[tuple[str, Blocks]]:
    yield files.index, _contents(files)
    for key, target in files.known.targets.items():
        yield f"{files.folder(target)}/{files.names[key]}", _about(files, target)
    for played in files.played:
        yield f"Sessions/{files.names[played.number]}", _session(files, played)


def _front_matter(**properties: object) -> str:
    lines = [f"{key}: {json.dumps(v, ensure_ascii=False)}" for key, v in properties.items() if v]
    return _NOT_IN_YAML.sub(" ", "\n".join(["---", *lines, "---"]))


def _secret(text: str, heading: str = "Secret") -> str:
    """Obsidian draws this as a callout, and anything else as a quotation."""
    return f"> [!warning] {heading}\n{quoted(text)}".rstrip()


def _list(heading: str, items: Iterable[str]) -> str:
    listed = "\n".join(f"- {item}" for item in items)
    return listed and f"## {heading}\n\n{listed}"


def _marked(text: str, is_secret: object) -> str:
    return f"{text} (Secret)" if is_secret else text


def _contents(files: Files) -> Blocks:
    yield f"# {plain(files.view.campaign.name)}"
    yield files.pictures.shown(files.view.table.game.cover, "Cover", top="")
    if files.view.is_mc:
        yield _secret("This copy holds secrets. Download the player-safe one to pass on.")
    yield _list("Sessions", (files.link(each.number, each.heading) for each in files.played))
    folders: dict[str, list[str]] = {"Journal": [], "Characters": []}
    for target in sorted(files.known.targets.values(), key=lambda t: files.title(t).casefold()):
        link = _marked(files.link(target.id, files.title(target)), links.readers_of(target))
        folders.setdefault(files.folder(target), []).append(link)
    yield from (_list(folder, listed) for folder, listed in folders.items())


def _about(files: Files, target: Target) -> Blocks:
    title = files.title(target)
    aliases = [title] if title != files.names[target.id] else []
    if isinstance(target, Note):
        return _page(files, target, aliases)
    if isinstance(target, Character):
        return _character(files, target, aliases)
    return _person(files, target, aliases)


def _page(files: Files, page: Note, aliases: list[str]) -> Blocks:
    yield _front_matter(type="Page", aliases=aliases, secret=bool(page.readers))
    if page.readers:
        yield _secret("", f"Secret: {plain(panels.for_whom(files.view, page))}")
    yield files.relinked(page.text, page.id)


def _character(files: Files, sheet: Character, aliases: list[str]) -> Blocks:
    view, table = files.view, files.view.table
    seat = view.snapshot.seats.get(sheet.seat)
    yield _front_matter(
        type="Character",
        aliases=aliases,
        playbook=view.profile(sheet).playbook.name,
        pronouns=sheet.pronouns,
        player=seat and seat.name,
        status="retired" if sheet.retired else table.is_out(sheet) and "dead",
    )
    yield files.pictures.shown(sheet.portrait, sheet.name)
    for key, detail in view.rules.details.items():
        if text := sheet.details.get(key):
            yield f"**{plain(detail.name)}:** {plain(text)}"
    yield _ties(files, sheet)
    for note in (each for each in table.of(Note, sheet.id) if each.text):
        yield f"## Notes\n\n{files.relinked(note.text, note.id)}"


def _person(files: Files, threat: Threat, aliases: list[str]) -> Blocks:
    view, table = files.view, files.view.table
    place = table.find(Threat, threat.place)
    yield _front_matter(
        type=forms.of(view.rules, threat).name,
        aliases=aliases,
        pronouns=threat.pronouns,
        place=place and files.to(place),
        status=people.fate(table, threat) or threat.status,
        archived=threat.archived,
        secret=not threat.is_known,
    )
    if view.is_mc and not threat.is_known:
        yield _secret("", "Secret: hidden from the players")
    elif view.is_mc and threat.visibility == "named":
        yield _secret("", "Secret: players know only the name, and what the table has written")
    yield files.pictures.shown(threat.portrait, threat.name)
    yield plain(threat.about)
    secrets = [files.relinked(threat.text)]
    if place and not place.is_known:
        secrets.append(f"At {files.to(place)}")
    if front := table.find(Threat, threat.front):
        secrets.append(f"In the cast of {files.to(front)}")
    for name, text, is_secret in card.fields(view, threat):
        if is_secret:
            secrets.append(f"**{plain(name)}:** {files.relinked(text)}")
        else:
            yield f"**{plain(name)}:** {files.relinked(text)}"
    if any(secrets):
        yield _secret("\n\n".join(filter(None, secrets)))
    yield _list("Countdown", _segments(threat))
    yield _ties(files, threat)
    seen_in = [each for each in files.played if str(each.number) in threat.sessions]
    yield _list("Seen in", (files.link(each.number, each.heading) for each in seen_in))
    if threat.page:
        yield f"## What the table knows\n\n{files.relinked(threat.page, threat.id)}"


def _segments(threat: Threat) -> Iterator[str]:
    marked = tracks.value(threat, tracks.COUNTDOWN)
    is_open = not (threat.audience() or threat.is_secret(tracks.ITS_COUNTDOWN))
    for number, text in enumerate(threat.segments, 1):
        if text:
            line = f"[{'x' if number <= marked else ' '}] {plain(text)}"
            yield _marked(line, number > marked or not is_open)


def _ties(files: Files, holder: Holder) -> str:
    table, lines = files.view.table, []
    for tie in ties.of(table, holder.id):
        ends = (files.to(table.get(Holder, end)) for end in (tie.owner, tie.other))
        line = f"{' → '.join(ends)}: {plain(ties.words(table, tie))}"
        lines.append(_marked(line, table.audience(tie)))
    for link in (each for each in table.of(HxLink, holder.id) if each.settled):
        other = files.to(table.get(Holder, link.other))
        lines.append(f"{plain(table.rules.hx_name)} with {other}: {signed(link.value)}")
    return _list("Ties", lines)


def _session(files: Files, played: GameSession) -> Blocks:
    made: set[str] = set()

    def link(holder: Holder) -> str:
        made.add(written := files.to(holder))
        return written

    date = played.began and timezone.localdate(played.began).isoformat()
    yield _front_matter(type="Session", session=played.number, title=played.title, date=date)
    recap = markdown.recap(files.view, played.number, what_followed=True, link=link)
    yield files.relinked(recap, done=made)
