"""No field of a pack goes undescribed or unread."""

from rules.manual import fields


def test_the_field_reference_is_what_the_schema_says():
    assert fields.FILE.read_text("utf-8") == fields.reference(), "Run bin/pack-reference."
