"""Making, showing and locking maps, and pinning things to them."""

from collections.abc import Iterable

from campaign.actions import slips
from campaign.models import Entry
from campaign.pictures import holders
from campaign.writes.registry import MC_ONLY, Act, action
from campaign.writes.writing import after_saving
from rules import typed
from rules.engine.core.questions import Answers, Question
from rules.engine.running import maps, people, pins
from rules.engine.state.pieces import Change, Figure, Map, Pin, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MAP_REACH
from world.maps import access
from world.models import Layer


def address(drawn: Map) -> str:
    return f"?tab=world&part=map&map={drawn.id}"


def start(act: Act, drawn: Map) -> Map:
    """Add a map, and turn its maker's page to it."""
    drawn.name = drawn.name or maps.unused_name(act.seen)
    drawn.author = "" if act.seat.is_mc else act.seat.key
    act.entry.leads_to = address(maps.add(act.table, drawn))
    return drawn


def _new(act: Act) -> Question:
    return maps.question(act.seen, Map(), is_mc=act.seat.is_mc)


@action("add-map", asks=_new)
def add_map(act: Act, answers: Answers) -> None:
    name, place = answers.text("name"), answers.text("place")
    start(act, Map(name=name, place=place, hidden=answers.ticked("hidden")))


def _editing(act: Act, map_id: str) -> Question:
    seen = act.seen
    return maps.question(seen, access.to_edit(seen, act.seat, map_id), is_mc=act.seat.is_mc)


@action("edit-map", asks=_editing)
def edit_map(act: Act, map_id: str, answers: Answers) -> None:
    drawn = access.to_edit(act.table, act.seat, map_id)
    maps.write(act.table, drawn, answers, act.seen.get(Map, map_id))


@action("map-picture")
def map_picture(act: Act, map_id: str = "", picture: str = "") -> None:
    """With no picture, the map is blank again. With no map, the picture starts one."""
    if map_id:
        drawn = access.to_edit(act.table, act.seat, map_id)
        maps.lay_picture(act.table, drawn, picture and holders.take(act, picture))
    else:
        start(act, Map(picture=picture and holders.take(act, picture)))


@holders.holding.register
def _backgrounds(table: Table) -> Iterable[str]:
    return (each.picture for each in table.all(Map))


@action("delete-map")
def delete_map(act: Act, map_id: str) -> None:
    maps.delete(act.table, access.to_edit(act.table, act.seat, map_id))


@after_saving.register
def _keep_what_is_drawn(act: Act, changes: list[Change], changed_rows: bool) -> None:
    """Strokes are not in the journal, so undo cannot see that they build on a map's making."""
    if not act.entry.undoes:
        return
    removed = [change["subject"] for change in changes if not (change["key"] or change["after"])]
    gone = [piece_id for piece_id in removed if kind_of(piece_id) == Map.kind]
    if gone and Layer.objects.filter(campaign=act.campaign, map__in=gone, standing__gt=0).exists():
        reason = "the map has been drawn on. Delete the map instead"
        raise Refusal("undo-blocked", f"This cannot be undone, because {reason}.")


@after_saving.register
def _undo_only_where_one_may_draw(act: Act, changes: list[Change], changed_rows: bool) -> None:
    """The log is no way round a lock, nor onto a map that has been hidden."""
    if not act.entry.undoes or act.seat.is_mc:
        return
    before = act.snapshot.table()
    for line in Entry.objects.get(campaign=act.campaign, number=act.entry.undoes).told:
        for subject in line["about"]:
            if before.find(Map, subject):
                access.to_draw_on(before, act.seat, subject)


@action("show-map", MC_ONLY)
def show_map(act: Act, map_id: str, shown: bool) -> None:
    drawn = act.table.get(Map, map_id)
    maps.show(act.table, drawn, shown)
    if not shown:
        slips.take_back_reveal(act, drawn, "hidden")


@action("lock-map", MC_ONLY)
def lock_map(table: Table, map_id: str, locked: bool) -> None:
    maps.lock(table, table.get(Map, map_id), locked)


@action("map-on-screen", MC_ONLY)
def map_on_screen(act: Act, map_id: str, on: bool) -> None:
    drawn = act.table.get(Map, map_id)
    act.entry.quiet = not drawn.hidden
    maps.put_on_screen(act.table, drawn, on)


@action("call-to-map", MC_ONLY)
def call_to_map(act: Act, map_id: str, view: str = "") -> None:
    """`view` is the left, top, right and bottom of what to show. Without it, that is everything."""
    drawn = act.table.get(Map, map_id)
    act.entry.quiet = not drawn.hidden
    maps.call_everyone(act.table, drawn, _box(view) if view else [])


def _box(text: str) -> list[int]:
    numbers = [typed.whole_number(each) for each in text.split()]
    box = [max(-MAP_REACH, min(each, MAP_REACH)) for each in numbers if each is not None]
    if len(numbers) != 4 or len(box) != 4 or box[0] >= box[2] or box[1] >= box[3]:
        raise Refusal("bad-request", "That is no part of a map. Reload the page.")
    return box


def _pinning(act: Act, map_id: str) -> Question:
    seen = act.seen
    access.to_draw_on(seen, act.seat, map_id)
    return pins.question(seen, is_mc=act.seat.is_mc)


@action("add-pin", asks=_pinning, quiet=True)
def add_pin(act: Act, map_id: str, x: int, y: int, answers: Answers) -> None:
    drawn = act.table.get(Map, map_id)
    typed_in = people.read(answers.text("line")) if answers.text("line") else None
    hidden = answers.ticked("hidden") or bool(typed_in and typed_in.hidden)
    access.check_layer(act.table, act.seat, hidden)
    figure = _to_pin(act, answers.text("figure"), typed_in, secretly=hidden or drawn.hidden)
    # A place that is new and hidden is its pin's only secret, so both are revealed at once.
    is_new = act.snapshot.table().find(Figure, figure.id) is None
    act.entry.quiet = not is_new
    pins.place(act.table, drawn, figure, x, y, hidden=hidden and not is_new)


def _to_pin(act: Act, chosen: str, typed_in: people.Typed | None, *, secretly: bool) -> Figure:
    if typed_in is None:
        if not chosen:
            raise Refusal("needs-answer", "Choose who or what to pin, or name a new place.")
        return act.table.get(Figure, chosen)
    if known := pins.called(act.seen, typed_in.name):
        return act.table.get(Figure, known.id)
    typed_in.hidden = secretly
    return pins.new_place(act.table, typed_in, "" if act.seat.is_mc else act.seat.key)


@action("move-pin", quiet=True)
def move_pin(act: Act, pin: str, x: int, y: int) -> None:
    pins.move(act.table, access.to_move(act.table, act.seat, pin), x, y)


def _stepping(act: Act, pin: str) -> Question:
    seen = act.seen
    return pins.moving(seen, access.to_move(seen, act.seat, pin))


@action("step-pin", asks=_stepping, quiet=True)
def step_pin(act: Act, pin: str, answers: Answers) -> None:
    pins.step(act.table, access.to_move(act.table, act.seat, pin), answers)


@action("hide-pin", MC_ONLY, quiet=True)
def hide_pin(act: Act, pin: str, hidden: bool) -> None:
    pinned = act.table.get(Pin, pin)
    pins.hide(act.table, pinned, hidden)
    if hidden:
        slips.take_back_reveal(act, pinned, "hidden")


@action("remove-pin", quiet=True)
def remove_pin(act: Act, pin: str) -> None:
    pins.remove(act.table, access.to_move(act.table, act.seat, pin))
