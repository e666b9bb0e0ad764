"""Making a move: its inputs, dice, tiers and choices. Other mechanisms plug in by hooks."""
