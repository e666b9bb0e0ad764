"""The page that everyone who knows a person or place can write on."""

from campaign.models import Seat
from campaign.texts import places
from campaign.texts.places import Place
from rules.engine.core.questions import TEXT_LIMIT
from rules.engine.state.pieces import Threat
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE


@places.kind("page")
def page_of(table: Table, seat: Seat, threat_id: str) -> Place:
    found = table.find(Threat, threat_id)
    # A secret gets the same answer as something that does not exist.
    threat = table.get(Threat, threat_id if found and (found.is_known or seat.is_mc) else "")
    return Place(
        name=f"page:{threat.id}",
        key=f"page:{threat.id}",
        title=f"{threat.name}'s page",
        piece=threat,
        attribute="page",
        limit=TEXT_LIMIT,
        readers=EVERYONE if threat.is_known else None,
    )
