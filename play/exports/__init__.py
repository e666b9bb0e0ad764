"""Campaigns and characters as files, out and in. docs/exports.md describes the formats."""
