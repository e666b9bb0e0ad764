from campaign.models.journal import Entry
from campaign.models.pictures import Picture
from campaign.models.pieces import HolderRow, PieceRow
from campaign.models.table import Campaign, Claim, Presence, Receipt, Role, Seat
from campaign.models.texts import SharedText

__all__ = [
    "Campaign",
    "Claim",
    "Entry",
    "HolderRow",
    "Picture",
    "PieceRow",
    "Presence",
    "Receipt",
    "Role",
    "Seat",
    "SharedText",
]
