"""What the MC does to the table as a whole."""
