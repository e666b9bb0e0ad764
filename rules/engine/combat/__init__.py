"""Weapons, harm and wounds, and battles."""
