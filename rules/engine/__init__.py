"""The rules engine: state, an action and dice go in, and changes come out. It imports no Django.

`table.Table` holds the state, and each other module is one mechanism. Import `mechanisms` before
running anything, so that every effect and prompt is registered.
"""
