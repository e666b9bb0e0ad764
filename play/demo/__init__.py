"""The demo campaigns, played into being through the real actions."""
