"""The format of rules, for the bundled fixtures and for uploaded packs alike."""
