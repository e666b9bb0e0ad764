"""The journal as people see it: the log and undo. Recaps are in `campaign.recaps`."""
