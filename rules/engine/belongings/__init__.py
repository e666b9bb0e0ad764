"""What characters have: lists, kits, suits and gigs."""
