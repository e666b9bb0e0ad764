"""Keeping strokes, and telling pages of them. Whoever writes here holds the campaign's lock.

Nothing that a new stroke does depends on how many the map has.
"""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import F, Q, QuerySet, Sum

from campaign.live import signals
from campaign.storage.snapshots import Snapshot
from campaign.writes.registry import Act
from rules.engine.state.pieces import Map
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import MC
from world.maps.shapes import Shape, weight_of
from world.models import Layer, Stroke

PANEL = "map"
# On each layer of a map.
MOST_STROKES = 20_000
LAYER_BYTES = 10_000_000
CAMPAIGN_BYTES = 50_000_000
PING_MS = 4000
_PINGS_KEPT = 8
# A stroke goes to a page as a list of these.
SENT = ("key", "flips", "made", "seat", "shape", "ink", "size", "points", "pressures", "text")
# Of an erased one, only the first few: it may have been erased before its map was shown.
_SENT_IF_ERASED = 3


def now() -> int:
    return time.time_ns() // 1_000_000


def layer_of(campaign_id: int, drawn: Map, secret: bool) -> Layer:
    return Layer.objects.get_or_create(campaign_id=campaign_id, map=drawn.id, secret=secret)[0]


def has_landed(layer: Layer, key: str) -> bool:
    return layer.strokes.filter(key=key).exists()


def add(act: Act, drawn: Map, layer: Layer, shape: Shape) -> None:
    weight = weight_of(shape.points, shape.pressures, shape.text)
    _check_count(layer, 1)
    _make_room(act, layer, weight)
    turn = _next_turn(layer)
    stroke = Stroke(layer=layer, seat=act.seat.key, made=turn, turn=turn, **vars(shape))
    stroke.save()
    layer.standing, layer.weight = layer.standing + 1, layer.weight + weight
    _finish(act, drawn, layer, turn, [stroke])


def flip(act: Act, drawn: Map, layer: Layer, seen: Mapping[str, int]) -> None:
    """Erase strokes, or bring them back: each only if it has still been flipped as often as `seen`.

    So a tap that comes twice, or after someone else's, does nothing.
    """
    found = [each for each in layer.strokes.filter(key__in=seen) if each.flips == seen[each.key]]
    if not found:
        return
    gained = sum(1 if each.flips % 2 else -1 for each in found)
    _check_count(layer, gained)
    turn = _next_turn(layer)
    Stroke.objects.filter(pk__in=[each.pk for each in found]).update(
        flips=F("flips") + 1, turn=turn
    )
    for each in found:
        each.flips += 1
    layer.standing += gained
    _finish(act, drawn, layer, turn, found)


def last_erased(campaign_id: int, drawn: Map) -> list[Stroke]:
    """All that one sweep of an eraser took."""
    erased = Stroke.objects.filter(_erased(), layer__campaign=campaign_id, layer__map=drawn.id)
    last = erased.order_by("-turn").first()
    return list(erased.filter(layer=last.layer_id, turn=last.turn)) if last else []


def ping(act: Act, drawn: Map, layer: Layer, x: int, y: int) -> None:
    at = max([now(), *(each["at"] + 1 for each in layer.pings)])
    made = {"at": at, "x": x, "y": y, "seat": act.seat.key, "name": act.seat.name}
    layer.pings = [*layer.pings, made][-_PINGS_KEPT:]
    layer.save(update_fields=["pings"])
    _signal(act.snapshot, drawn, layer, {"pings": [made]})


def standing(layer: Layer) -> QuerySet[Stroke]:
    return layer.strokes.exclude(_erased())


def labels(campaign_id: int, maps: Collection[str], *, with_secrets: bool) -> list[tuple[str, str]]:
    """Each one's map and words."""
    layers = Layer.objects.filter(campaign=campaign_id, map__in=maps, secret__lte=with_secrets)
    found = Stroke.objects.filter(layer__in=layers, shape="label").exclude(_erased())
    return list(found.order_by("layer", "made").values_list("layer__map", "text"))


def since(layer: Layer, turn: int) -> dict[str, Any]:
    """What a page lacks that knew the layer at this turn. With 0, it gets all that stands."""
    # A backup has been restored.
    turn = 0 if turn > layer.turn else turn
    rows = []
    if turn < layer.turn:
        changed = layer.strokes.filter(turn__gt=turn) if turn else standing(layer)
        rows = list(map(_as_sent, changed.values_list(*SENT)))
    fresh = [each for each in layer.pings if each["at"] > now() - PING_MS]
    return {**_counts(layer), "since": turn, "strokes": rows, "pings": fresh}


def audience_of(drawn: Map, secret: bool) -> str:
    return MC if secret else drawn.audience()


def _as_sent(row: Sequence[Any]) -> Sequence[Any]:
    return row[:_SENT_IF_ERASED] if row[SENT.index("flips")] % 2 else row


def _erased() -> Q:
    return Q(flips__gt=F("flips") / 2 * 2)


def _next_turn(layer: Layer) -> int:
    """By the clock, so that a restored backup does not use the turns again that it has lost."""
    return max(now(), layer.turn + 1)


def _counts(layer: Layer) -> dict[str, Any]:
    return {"secret": layer.secret, "turn": layer.turn, "standing": layer.standing}


def _finish(act: Act, drawn: Map, layer: Layer, turn: int, changed: list[Stroke]) -> None:
    before, layer.turn = layer.turn, turn
    layer.save(update_fields=["turn", "standing", "weight"])
    rows = [_as_sent([getattr(each, name) for name in SENT]) for each in changed]
    news = {**_counts(layer), "since": before, "strokes": rows}
    _signal(act.snapshot, drawn, layer, news if signals.fits(news) else _counts(layer))


def _signal(snapshot: Snapshot, drawn: Map, layer: Layer, news: dict[str, Any]) -> None:
    signal = {"map": drawn.id, "secret": layer.secret, **news}
    signals.send(snapshot, PANEL, audience_of(drawn, layer.secret), signal)


def _check_count(layer: Layer, more: int) -> None:
    if more > 0 and layer.standing + more > MOST_STROKES:
        advice = "Erase some, or start another map."
        raise Refusal("at-limit", f"A map holds at most {MOST_STROKES:,} strokes. {advice}")


def _make_room(act: Act, layer: Layer, weight: int) -> None:
    """What is erased or deleted is kept for an undo until its room is needed."""
    if layer.weight + weight > LAYER_BYTES:
        _forget_erased(layer)
    if layer.weight + weight > LAYER_BYTES:
        raise _full("map", LAYER_BYTES, "Erase some, or start another map.")
    others = Layer.objects.filter(campaign=layer.campaign_id).exclude(pk=layer.pk)

    def overflows() -> bool:
        elsewhere: int = others.aggregate(total=Sum("weight", default=0))["total"]
        return elsewhere + layer.weight + weight > CAMPAIGN_BYTES

    if overflows():
        others.exclude(map__in=[each.id for each in act.table.all(Map)]).delete()
        for each in (layer, *others):
            _forget_erased(each)
        if overflows():
            raise _full("campaign", CAMPAIGN_BYTES, "Erase some, or delete a map.")


def _forget_erased(layer: Layer) -> None:
    erased = layer.strokes.filter(_erased())
    layer.weight -= sum(
        weight_of(*row) for row in erased.values_list("points", "pressures", "text")
    )
    erased.delete()
    layer.save(update_fields=["weight"])


def _full(what: str, most: int, advice: str) -> Refusal:
    return Refusal("at-limit", f"A {what} holds at most {most // 10**6} MB of strokes. {advice}")
