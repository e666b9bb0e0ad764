"""What is on show, and the cover in Setup."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.models import Picture


@panel("showing", "pictures/showing.html", shared=True)
def showing(view: View) -> Context:
    game = view.table.game
    # The X-card may be about this very picture.
    return {"key": "" if game.x_card else game.showing, "shown_in": game.shown_in}


@panel("cover", "pictures/cover.html")
def cover(view: View) -> Context:
    return {"cover": view.table.game.cover}


def uncropped(view: View, key: str) -> str:
    """What to crop a portrait from again. Only whoever cropped it may see what was cut away."""
    pictures = Picture.objects.filter(campaign=view.campaign)
    source = pictures.filter(key=key, seat=view.seat.key).values("source")
    return pictures.filter(key__in=source).values_list("key", flat=True).first() or key
