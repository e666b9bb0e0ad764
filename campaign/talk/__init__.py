"""Notes, private messages, plain dice, the X-card and search."""
