"""What every demo does again and again."""

from datetime import timedelta
from typing import Any

from django.db.models import F

from campaign.models import Entry
from campaign.seats import joining
from play.demo.sitter import Sitter
from rules.engine.running import people
from rules.engine.state.pieces import Character, Note, Threat


def seat_player(mc: Sitter, name: str, **answers: Any) -> Sitter:
    seat = joining.join(mc.snapshot.campaign, name)
    player = Sitter(seat, mc.table.where(Character, lambda sheet: sheet.seat == seat.key)[0].id)
    player.create(name=name, **answers)
    return player


def add_threat(mc: Sitter, form: str, marked: int = 0, **answers: Any) -> str:
    mc.do("add-threat", answers, form=form)
    threat = mc.table.all(Threat)[-1].id
    mc.do("mark", holder=threat, track="countdown", to=marked)
    return threat


def add_person(mc: Sitter, line: str, listing: str = "person", place: str = "", **face: str) -> str:
    mc.do("add-person", {"line": line, "as": listing}, offstage=1)
    # The worksheet may have made them already.
    person = mc.table.where(Threat, lambda each: each.name == people.read(line).name)[0].id
    mc.do("edit-person", {"place": place} if place else {}, person=person)
    mc.do("choose-face", face, who=person)
    return person


def add_tie(mc: Sitter, owner: str, other: str, text: str, readers: str = "open") -> None:
    mc.do("add-tie", {"owner": owner, "other": other, "text": text, "readers": readers})


def set_scene(mc: Sitter, name: str, place: str, *others: str) -> None:
    there = [*(sheet.id for sheet in mc.table.party()), *others]
    mc.do("set-scene", {"name": name, "place": place, "present": there}, anew=1)


def roll(player: Sitter, move: str, dice: str, **answers: Any) -> None:
    player.do("roll", {"dice": dice, **answers}, character=player.character, move=move)


def start_session(mc: Sitter) -> None:
    present = [sheet.id for sheet in mc.table.party()]
    mc.do("start-session", {"present": present}, seen=mc.table.game.session)


def end_session_weeks_ago(mc: Sitter, players: list[Sitter], **written: str) -> None:
    """Its questions are waved away, and all that has been played so far moves into the past."""
    mc.do("end-session", {"clear": ["prompts", "holds", "forwards"], **written}, seen=1)
    for sitter in (mc, *players):
        for prompt in sitter.prompts():
            mc.do("dismiss", prompt=prompt.id)
    played = Entry.objects.filter(campaign=mc.seat.campaign_id)
    played.update(created=F("created") - timedelta(weeks=3, hours=1))


def add_page(writer: Sitter, title: str, *lines: str, readers: str = "table") -> None:
    writer.do("add-page", {"name": title, "readers": readers})
    writer.do("write-note", {"text": "\n".join(lines)}, book=writer.table.all(Note)[-1].id)
