"""Every module of `campaign` that registers panels."""

from campaign.log import panel as log
from campaign.panels import meters
from campaign.talk import panel as talk

__all__ = ["log", "meters", "talk"]
