"""Sends a campaign's open talk, rolls and recaps to a Discord channel."""
