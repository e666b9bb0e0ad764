"""What players and the MC do to characters."""
