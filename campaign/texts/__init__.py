"""Texts that several people write at once.

The text itself is an ordinary field of a piece, so it is journaled, undone, searched and exported
like any other. Beside it stands a CRDT document, which editors exchange their keystrokes with, and
which is brought into line whenever something else has changed the field.

To put a field on this mechanism, register a finder with `places.kind`, and draw the place that it
returns with the macro in `templates/texts/text.html`.
"""
