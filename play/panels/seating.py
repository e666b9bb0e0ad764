"""The invitation and the seats, for the MC."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.models import Role
from campaign.seats import links


@panel("invitation", "dashboard/invitation.html")
def invitation(view: View, place: str) -> Context:
    base = links.base_for(view.origin)
    address = links.invitation_link(base, view.campaign)
    return {
        "place": place,
        "base": base,
        "address": address,
        "qr": links.qr_code(address),
        "local_only": links.only_this_computer(base),
    }


@panel("seats", "dashboard/seats.html")
def seats(view: View) -> Context:
    base, every = links.base_for(view.origin), view.snapshot.seats.values()
    return {
        "seats": [(s, links.seat_link(base, s), s.key in view.present) for s in every],
        "has_screen": any(seat.role == Role.SCREEN for seat in every),
    }
