"""The one write path, and the registry of the actions that take it."""
