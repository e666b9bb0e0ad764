from dataclasses import dataclass, field


@dataclass(frozen=True)
class Remedy:
    """A move that would clear the way, offered as a button beside a refusal."""

    label: str
    args: dict[str, str] = field(default_factory=dict)


class Refusal(Exception):
    """Something cannot be done.

    The code names the kind of cause, for programs and tests. The message is for the person who
    tried, in the game's terms, and may be reworded at any time.
    """

    def __init__(
        self, code: str, message: str, *, remedy: Remedy | None = None, by_rule: bool = False
    ):
        super().__init__(message)
        self.code = code
        self.message = message
        self.remedy = remedy
        # Only a rule of the game stands in the way, so the MC may do it anyway.
        self.by_rule = by_rule
