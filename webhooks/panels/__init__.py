"""What the MC sees of Discord."""

from webhooks.panels import setup

__all__ = ["setup"]
