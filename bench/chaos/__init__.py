"""Play while things go wrong, and the reckoning of what was lost or doubled."""
