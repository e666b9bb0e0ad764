"""What the MC does about Discord."""

from webhooks.actions import connecting

__all__ = ["connecting"]
