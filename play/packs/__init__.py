"""A campaign's own rules: its reference, and the packs that the MC uploads."""
