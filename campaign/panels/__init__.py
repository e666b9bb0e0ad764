"""Every module of `campaign` that registers panels."""

from campaign.log import panel as log
from campaign.pages import panels as pages
from campaign.panels import meters
from campaign.pictures import panels as pictures
from campaign.recaps import panels as recaps

__all__ = ["log", "meters", "pages", "pictures", "recaps"]
