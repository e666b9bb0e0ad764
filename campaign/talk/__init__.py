"""Talk in the log: saying, private threads, plain dice, names as links, and the X-card."""
