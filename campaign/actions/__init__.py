"""Every module of `campaign` that registers actions."""

from campaign.actions import marks, threats
from campaign.log import undo
from campaign.seats import actions as seats
from campaign.talk import actions as talk
from campaign.talk import notes
from campaign.texts import editing, tasks, versions

__all__ = ["editing", "marks", "notes", "seats", "talk", "tasks", "threats", "undo", "versions"]
