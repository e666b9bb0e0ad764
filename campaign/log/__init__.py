"""The journal as people see it: the log, recaps and undo."""
