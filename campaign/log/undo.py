"""Undo: a new entry that reverses an old one, and all that followed from it by rule."""

from django.db.models import Q, QuerySet

from campaign import store
from campaign.actions import Act, action
from campaign.log import wording
from campaign.models import Entry
from rules.engine.changes import path_of, take_back_all
from rules.engine.clashes import clash
from rules.engine.pieces import Change, CustomMove, Holder, Item, kind_of
from rules.engine.refusal import Refusal
from rules.engine.table import Table


@action("undo", undo=Entry.Undo.NEVER)
def undo(act: Act, entry: int) -> None:
    table = act.table
    first = _undoable(act, entry)
    later = Entry.objects.filter(campaign=act.campaign, number__gt=entry, undone=False, undoes=None)
    chain = _with_followers(first, later)
    numbers = [each.number for each in chain]
    changes: list[Change] = [change for each in chain for change in each.changes]
    for follower in chain[1:]:
        if not follower.undoable_by(act.seat):
            raise _in_the_way(act, follower, f"followed from it. Ask the {table.rules.words.mc}")
    for each in chain:
        others = later.filter(number__gt=each.number).exclude(number__in=numbers)
        blockers = others.filter(_builds_on(each.changes))
        if blocker := blockers.order_by("-number").first():
            raise _in_the_way(act, blocker, "builds on it. Undo that first, or set things by hand")

    table.bring_back(store.old_rolls(act.campaign.pk, {change["subject"] for change in changes}))
    if not take_back_all(table, changes):
        raise Refusal("This cannot be undone: something that it needs is gone. Set things by hand.")
    if (reason := clash(table)) and not clash(act.snapshot.table()):
        raise Refusal(f"This cannot be undone, because {reason}. Set things by hand.")
    table.headline(f"Undid: {first.title}", _audience_now(table, first))
    for follower in chain[1:]:
        table.say(f"With it: {follower.title}", _audience_now(table, follower))
    table.lines += wording.value_lines(table, table.changes())
    Entry.objects.filter(campaign=act.campaign, number__in=numbers).update(undone=True)
    act.entry.undoes, act.entry.quiet, act.reread = first.number, first.quiet, True


def _undoable(act: Act, number: int) -> Entry:
    entry = Entry.objects.filter(campaign=act.campaign, number=number).first()
    if entry is None or not act.seat.sees(entry.audience):
        raise Refusal("There is no such entry in your log.")
    if entry.undone:
        raise Refusal("That has been undone already.")
    if entry.undo == Entry.Undo.NEVER:
        raise Refusal("That cannot be undone.")
    if not entry.undoable_by(act.seat):
        raise Refusal(f"Only the {act.table.rules.words.mc} can undo that.")
    return entry


def _with_followers(first: Entry, later: QuerySet[Entry]) -> list[Entry]:
    chain, newest = [first], [first]
    while newest := list(later.filter(follows__in=[entry.number for entry in newest])):
        chain += newest
    return sorted(chain, key=lambda entry: entry.number)


def _builds_on(changes: list[Change]) -> Q:
    """Entries that touched these values, removed their subjects, or used what these created."""
    paths = {path_of(change) for change in changes}
    removals = {f"{change['subject']}/" for change in changes}
    created = {change["subject"] for change in changes if not change["key"] and change["after"]}
    found = Q(touches__overlap=sorted(paths | removals | created))
    for move in sorted(key for key in created if kind_of(key) in (CustomMove.kind, Item.kind)):
        found |= Q(changes__contains=[{"after": {"scene": {"move": move}}}])
    return found


def _audience_now(table: Table, entry: Entry) -> str:
    """An open entry's title is not said again in the open once a threat that it names is secret."""
    for change in entry.changes:
        if holder := table.find(Holder, change["subject"]):
            secret = table.audience(holder)
            if secret and table.name(holder) in entry.title:
                return entry.audience or secret
    return entry.audience


def _in_the_way(act: Act, entry: Entry, how: str) -> Refusal:
    name = f"“{entry.title}”" if act.seat.sees(entry.audience) else "a later change"
    return Refusal(f"This cannot be undone, because {name} {how}.")
