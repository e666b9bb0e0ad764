"""A pack's expressions in play: what they come to, how their dice fall, and how they read."""
