"""A character's life: creation, improvements, missions, and leaving play."""
