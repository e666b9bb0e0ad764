"""What an open map fetches: its strokes, and its pins for an image."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_GET

from campaign.drawing.faces import face_of
from campaign.drawing.viewing import View
from campaign.pictures import keys
from campaign.seats import access
from campaign.storage import snapshots
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.state.pieces import Map
from rules.typed import whole_number
from world.maps import markers, strokes
from world.models import Layer

_COMPACT = {"separators": (",", ":"), "ensure_ascii": False}


@require_GET
@access.seated()
def strokes_since(request: HttpRequest, view: View, map_id: str) -> HttpResponse:
    """`open` and `secret` are the turns at which the page last knew each layer."""
    drawn = view.table.get(Map, map_id)
    wanted = {"open": False, "secret": True} if view.is_mc else {"open": False}
    answer = []
    with snapshots.one_moment():
        kept = Layer.objects.filter(campaign=view.campaign, map=drawn.id)
        layers = {layer.secret: layer for layer in kept}
        for name, secret in wanted.items():
            turn = max(whole_number(request.GET.get(name, "")) or 0, 0)
            answer.append(strokes.since(layers.get(secret) or Layer(secret=secret), turn))
    return JsonResponse({"layers": answer}, json_dumps_params=_COMPACT)


@require_GET
@access.seated(AT_THE_TABLE)
def pins(request: HttpRequest, view: View, map_id: str) -> HttpResponse:
    drawn = view.table.get(Map, map_id)
    listing = markers.on if request.GET.get("secrets") == "1" else markers.without_secrets
    return JsonResponse(
        {"name": drawn.name, "pins": list(map(_for_an_image, listing(view, drawn)))}
    )


def _for_an_image(marker: markers.Marker) -> dict[str, object]:
    face, countdown = face_of(marker.view, marker.figure), marker.countdown
    return {
        "name": marker.figure.name,
        "x": marker.pin.x,
        "y": marker.pin.y,
        "secret": marker.is_secret,
        "colour": face.colour,
        "dead": face.dead,
        "emblem": static(f"vendor/game-icons/{face.emblem}.svg"),
        "portrait": face.portrait and keys.address(face.portrait, "face"),
        "countdown": countdown and countdown.reading,
    }
