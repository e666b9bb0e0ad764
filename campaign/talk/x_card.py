"""The X-card. Nothing records who raised it."""

from campaign.models import Entry
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.state.events import Event
from rules.engine.state.table import Table


@action("x-card", undo=Entry.Undo.MC)
def x_card(act: Act) -> None:
    act.entry.seat = act.entry.actor = ""
    act.table.game.x_card = True
    act.table.headline(Event.X_CARD, "The X-card is up")


@action("lower-x-card", MC_ONLY)
def lower_x_card(table: Table) -> None:
    if table.game.x_card:
        table.game.x_card = False
        table.headline(Event.X_CARD, "Play goes on")
