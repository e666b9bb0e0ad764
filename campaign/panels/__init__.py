"""Every module of `campaign` that registers panels."""

from campaign.log import panel as log
from campaign.pages import panels as pages
from campaign.panels import meters

__all__ = ["log", "meters", "pages"]
