"""Every module of `campaign` that registers actions."""

from campaign.actions import marks, threats
from campaign.log import undo
from campaign.pages import actions as pages
from campaign.seats import actions as seats
from campaign.talk import actions as talk
from campaign.texts import editing, tasks, versions

__all__ = ["editing", "marks", "pages", "seats", "talk", "tasks", "threats", "undo", "versions"]
