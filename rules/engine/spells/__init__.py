"""Spells: learning them, preparing them, casting them, and those that last."""
