"""Undo: a new entry that reverses an old one, and all that followed from it by rule."""

from contextlib import suppress

from django.db.models import Q, QuerySet

from campaign.log import revisions, withdrawing
from campaign.models import Entry
from campaign.storage import store
from campaign.writes.registry import Act, action
from rules.engine.characters import characters
from rules.engine.core import change_lines
from rules.engine.running import boundaries
from rules.engine.state.changes import path_of, real, take_back_all
from rules.engine.state.events import Event
from rules.engine.state.invariants import clash, could_break
from rules.engine.state.pieces import Change, CustomMove, Holder, Item, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import narrowest


@action("undo", undo=Entry.Undo.NEVER)
def undo(act: Act, entry: int) -> None:
    """The steps of one answer, such as an improvement and the move picked for it, go together."""
    steps = [_undoable(act, entry)]
    while earlier := _step_before(act, steps[0]):
        steps.insert(0, earlier)
    for step in steps[:-1]:
        with suppress(Refusal):
            check(act, step)
            take_back(act, step)
            return
    take_back(act, steps[-1])


def _step_before(act: Act, entry: Entry) -> Entry | None:
    closed = [c["before"] for c in entry.changes if not c["key"] and c["before"]]
    raised_by = [prompt["entry"] for prompt in closed if prompt.get("continues")]
    earlier = live_entries(act).filter(number__in=raised_by).first() if raised_by else None
    return earlier if earlier and earlier.undoable_by(act.seat) else None


def check(act: Act, first: Entry) -> None:
    """Refuse if this entry cannot be undone. Nothing changes."""
    _reverse(act, act.table.trial(), _chain(act, first))


def take_back(act: Act, first: Entry) -> None:
    table, chain = act.table, _chain(act, first)
    session = table.game.session
    _reverse(act, table, chain)
    is_news = boundaries.tell_what_is_lifted(table, act.snapshot.table())
    table.headline(
        Event.UNDID, f"Undid: {first.title}", *first.about, to=_audience_now(table, first)
    )
    for follower in chain[1:]:
        table.say(
            Event.UNDID,
            f"With it: {follower.title}",
            *follower.about,
            to=_audience_now(table, follower),
        )
    table.lines += change_lines.value_lines(table, table.changes())
    revisions.note(act, chain)
    journal = Entry.objects.filter(campaign=act.campaign)
    journal.filter(number__in=[each.number for each in chain]).update(undone=True)
    if table.game.session < session:
        # What was played in a game session that never began comes after the one before.
        earlier = table.game.session
        journal.filter(session__gt=earlier).update(session=earlier, between=earlier > 0)
    elif first.event == Event.SESSION_ENDED:
        journal.filter(session=session, between=True).update(between=False)
    withdrawing.withdraw(act, chain)
    act.entry.undo, act.entry.undoes = Entry.Undo.NEVER, first.number
    act.entry.quiet = first.quiet and not is_news


def _chain(act: Act, first: Entry) -> list[Entry]:
    """An entry and what followed from it, if nothing else stands on any of them."""
    later = live_entries(act).filter(number__gt=first.number)
    chain = _with_followers(first, later)
    for follower in chain[1:]:
        if not follower.undoable_by(act.seat):
            mc = act.table.rules.words.mc
            raise _in_the_way(act, follower, f"followed from it. Ask the {mc}")
    numbers = [each.number for each in chain]
    for each in chain:
        others = later.filter(number__gt=each.number).exclude(number__in=numbers)
        blockers = others.filter(_builds_on(each.changes))
        if blocker := blockers.order_by("-number").first():
            raise _in_the_way(act, blocker, "builds on it. Undo that first, or set things by hand")
    return chain


def live_entries(act: Act) -> QuerySet[Entry]:
    return Entry.objects.standing().filter(campaign=act.campaign)


def _reverse(act: Act, table: Table, chain: list[Entry]) -> None:
    changes = [change for each in chain for change in each.changes]
    table.bring_back(store.old_rolls(act.campaign.pk, {change["subject"] for change in changes}))
    if not take_back_all(table, changes):
        raise Refusal(
            "undo-needs-what-is-gone",
            "This cannot be undone: something that it needs is gone. Set things by hand.",
        )
    if not could_break(changes):
        return
    characters.welcome_back(table)
    if (reason := clash(table)) and not clash(act.snapshot.table()):
        raise Refusal("invariant", f"This cannot be undone, because {reason}. Set things by hand.")


def _undoable(act: Act, number: int) -> Entry:
    entry = Entry.objects.filter(campaign=act.campaign, number=number).first()
    if entry is None or not act.seat.sees(entry.audience):
        raise Refusal("no-such-entry", "There is no such entry in your log.")
    if entry.undone:
        raise Refusal("undone-already", "That has been undone already.")
    if entry.undo == Entry.Undo.NEVER:
        raise Refusal("never-undone", "That cannot be undone.")
    if not entry.undoable_by(act.seat):
        raise Refusal("mc-only", f"Only the {act.table.rules.words.mc} can undo that.")
    return entry


def _with_followers(first: Entry, later: QuerySet[Entry]) -> list[Entry]:
    chain, newest = [first], [first]
    while newest := list(later.filter(follows__in=[entry.number for entry in newest])):
        chain += newest
    return sorted(chain, key=lambda entry: entry.number)


def _builds_on(changes: list[Change]) -> Q:
    """Entries that touched these values, removed their subjects, or used what these created."""
    # A value that an entry only relied on is not put back, so nothing can build on that.
    changes = real(changes)
    paths = {path_of(change) for change in changes}
    removals = {f"{change['subject']}/" for change in changes}
    created = {change["subject"] for change in changes if not change["key"] and change["after"]}
    found = Q(touches__overlap=sorted(paths | removals | created))
    for move in sorted(key for key in created if kind_of(key) in (CustomMove.kind, Item.kind)):
        found |= Q(changes__contains=[{"after": {"scene": {"move": move}}}])
    for learned in (change for change in changes if change["key"] == "moves"):
        for move in sorted(set(learned["after"]) - set(learned["before"])):
            made = {"move": move, "actor": learned["subject"]}
            found |= Q(changes__contains=[{"after": {"scene": made}}])
    return found


def _audience_now(table: Table, entry: Entry) -> str:
    """An open entry's title is not said again in the open once a threat that it names is secret."""
    holders = filter(None, (table.find(Holder, subject) for subject in entry.about))
    # A mark's title tells of the values that it changed, which may be secret by themselves.
    keys = [change["key"] for change in entry.changes] if entry.event == Event.MARKED else []
    audiences = (table.audience(holder, key) for holder in holders for key in ["", *keys])
    return entry.audience or narrowest(audiences)


def _in_the_way(act: Act, entry: Entry, how: str) -> Refusal:
    name = f"“{entry.title}”" if act.seat.sees(entry.audience) else "a later change"
    return Refusal("undo-blocked", f"This cannot be undone, because {name} {how}.")
