"""The rules, laid out to be read."""
