"""Every module of `campaign` that registers actions."""

from campaign.actions import marks, threats
from campaign.log import undo
from campaign.pages import actions as pages
from campaign.pictures import actions as pictures
from campaign.recaps import actions as recaps
from campaign.seats import actions as seats
from campaign.talk import dice, saying, x_card
from campaign.texts import editing, tasks, versions

__all__ = [
    "dice",
    "editing",
    "marks",
    "pages",
    "pictures",
    "recaps",
    "saying",
    "seats",
    "tasks",
    "threats",
    "undo",
    "versions",
    "x_card",
]
