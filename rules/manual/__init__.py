"""What the schema says of itself: the shape of each field, and the field reference."""
