"""Equipment: items whose tags add up to numbers, and the wares that a game lists."""

from typing import Annotated

from pydantic import Field

from rules.schema.base import Int, ListKey, Text
from rules.schema.features import Feature
from rules.schema.parts import Described


class TagRules(Described):
    """A tag on equipment. Its key is a number: the total of that tag on all that is in use.

    An item counts as the number beside the tag, or else as its uses, or else as 1.
    """

    best: bool = False
    """Only the highest counts, and to it are added those written with a sign: “+1 armor”."""
    carried: bool = False
    """It counts even on what is not in use, as weight does."""
    runs_out: bool = False
    """The sheet has − and + for its number, and the item is gone at 0. `uses` always does."""
    in_use: bool = False
    """An item that has it can be put away, and then counts for nothing but `carried` tags."""


class Ware(Feature):
    """Something to buy or be given. Its passive rules apply while an item of it is in use."""

    tags: Text = ""
    """Such as “close, +1 damage, 2 weight”."""
    price: Annotated[Int, Field(ge=0)] | None = None
    """Left out, it is not for sale, and only an effect gives it."""
    group: Text = ""
    """The heading that it is offered under."""
    into: ListKey | None = None
    """The list that it goes in. Left out, the first that acts as equipment."""
