"""The rules engine: state, an action and dice go in, and changes come out. It imports no Django.

docs/architecture.md has a map of its packages. Import `mechanisms` before running anything.
"""
