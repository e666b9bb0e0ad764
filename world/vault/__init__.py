"""The Journal, the cast and the recaps as a folder of linked Markdown files, which Obsidian opens.

It is written from a `View`, so it holds only what that seat may see.
"""
