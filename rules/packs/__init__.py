"""From the bytes of a pack to a checked ruleset."""
