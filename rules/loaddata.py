"""Lets `manage.py loaddata` take a rules file as it is written."""

from collections.abc import Iterator
from typing import IO, Any

from django.core.serializers import base, pyyaml

from rules import library
from rules.engine.state.refusal import Refusal
from rules.packs.files.decoding import decode

Serializer = pyyaml.Serializer


def Deserializer(source: IO[bytes] | str, **options: Any) -> Iterator[base.DeserializedObject]:
    try:
        fixture = library.checked(source if isinstance(source, str) else decode(source.read()))
    except Refusal as refusal:
        raise base.DeserializationError(refusal.message) from None
    yield base.DeserializedObject(fixture)
    library.forget()
