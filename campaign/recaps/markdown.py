"""A recap as Markdown."""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import groupby

from django.utils import timezone

from campaign.drawing.viewing import View
from campaign.recaps import sessions, story
from campaign.recaps.moments import Kind, Moment
from campaign.recaps.story import Story
from campaign.texts.escaping import plain, quoted, unlinked, within_a_line
from rules.engine.running import recaps
from rules.engine.state.pieces import Holder

Link = Callable[[Holder], str]


def day(moment: datetime) -> str:
    local = timezone.localtime(moment)
    return f"{local.day} {local:%B %Y}"


def _name(holder: Holder) -> str:
    return plain(holder.name)


def recap(
    view: View,
    session: int,
    *,
    level: int = 1,
    numbers: bool = True,
    dated: bool = True,
    what_followed: bool = False,
    link: Link | None = None,
) -> str:
    """All that this view may see of one game session, under its heading and date.

    Without a `link`, there is nowhere for a `[[Name]]` to lead, and it becomes its words.
    """
    played = sessions.numbered(view, session)
    events, between = story.with_what_followed(view, session)
    blocks = [f"{'#' * level} {plain(played.heading)}"]
    blocks += [f"*{day(played.began)}*"] if played.began and dated else []
    blocks += [quoted(played.summary)] if played.summary else []
    blocks += told(events, level=level + 1, link=link or _name)
    blocks += ["**Cliffhanger**", quoted(played.cliffhanger)] if played.cliffhanger else []
    blocks += _stars_and_wishes(view, session, level + 1)
    blocks += _numbers(events, level + 1) if numbers else []
    if what_followed and between.scenes:
        blocks.append(f"{'#' * (level + 1)} Between sessions")
        blocks += told(between, level=level + 2, link=link or _name)
    text = "\n\n".join(blocks) + "\n"
    return text if link else unlinked(text)


def told(played: Story, *, level: int, link: Link = _name) -> Iterator[str]:
    """Its scenes, as blocks to set apart with empty lines."""
    for scene in played.scenes:
        if scene.heading:
            yield f"{'#' * level} {plain(scene.heading)}"
        for is_narration, run in groupby(scene.moments, lambda each: each.kind == Kind.NARRATION):
            if is_narration:
                yield from (quoted(_mark(each) + each.text) for each in run)
            else:
                yield "\n".join(_item(each, link) for each in run)


def _mark(moment: Moment) -> str:
    return "(Secret) " if moment.secret else ""


def _item(moment: Moment, link: Link = _name) -> str:
    first, *rest = moment.words
    words = [within_a_line(word) if isinstance(word, str) else link(word) for word in rest]
    opening = plain(first) + " " * first.endswith(" ") if isinstance(first, str) else link(first)
    return f"- {_mark(moment)}{opening}{''.join(words)}"


def _stars_and_wishes(view: View, session: int, level: int) -> Iterator[str]:
    if given := story.stars_and_wishes(view, session):
        yield f"{'#' * level} Stars and wishes"
        yield "\n".join(
            f"- {plain(each.name)}'s {kind}: {plain(words)}"
            for each in given
            for kind, words in (("star", each.star), ("wish", each.wish))
            if words
        )
        yield f"*{recaps.CREDIT}*"


def _numbers(played: Story, level: int) -> Iterator[str]:
    if played.numbers:
        yield f"{'#' * level} The numbers"
        yield "\n".join(map(_item, played.numbers))
