"""No field of a pack goes undescribed or unread."""

from rules.manual import fields
from rules.manual.shapes import every_part
from rules.schema.effects import VERBS


def test_the_field_reference_is_what_the_schema_says():
    assert fields.FILE.read_text("utf-8") == fields.reference(), "Run bin/pack-reference."


def test_every_part_and_field_is_described():
    parts = [*every_part(), *VERBS.values()]
    bare = [part.__name__ for part in parts if not part.__doc__]
    bare += [
        f"{part.__name__}.{name}"
        for part in parts
        for name, field in part.model_fields.items()
        if not field.description and VERBS.get(name) is not part
    ]
    assert bare == [], "Give each a docstring, for the field reference."
