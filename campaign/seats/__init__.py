"""Who is at a table: invitations, seats and their links."""
