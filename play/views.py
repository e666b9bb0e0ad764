from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.drawing.viewing import View
from campaign.models import Role
from campaign.seats import access
from campaign.views import live_page
from rules.engine.state.pieces import Character


@require_safe
@access.seated()
def table(request: HttpRequest, view: View) -> HttpResponse:
    """A seat's own page, or with `?character=` any character's sheet."""
    if view.seat.role == Role.SCREEN:
        return live_page(request, view, "screen", view.campaign.name)
    if sheet := view.table.find(Character, request.GET.get("character", "")):
        return live_page(request, view, f"character:{sheet.id}", view.campaign.name)
    return live_page(request, view, "dashboard" if view.is_mc else "character", view.campaign.name)
