"""The sums and conditions that packs write, such as `min(level, 1d8)`."""
