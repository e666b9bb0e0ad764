"""What taps and pages know of a campaign's webhook. It is on the campaign's row, and no secret."""

from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

from campaign.models import Campaign
from webhooks.models import Kind

SWITCHES = {
    Kind.TALK: ("Talk", "What is said and narrated in the open."),
    Kind.ROLLS: ("Rolls", "Open rolls, kept up to date."),
    Kind.RECAPS: ("Recaps", "The group's copy, as a session ends."),
    Kind.NUDGES: ("Nudges", "That something waits on an absent player, but not what."),
}


class Trouble(StrEnum):
    """The values are stored."""

    UNREACHABLE = "unreachable"
    REDIRECTED = "redirected"
    LIMITED = "limited"
    DELETED = "deleted"
    FORBIDDEN = "forbidden"
    FORUM = "forum"
    THREAD = "thread"
    REFUSED = "refused"
    DEMO_SPENT = "demo-spent"


EXPLAINED: dict[str, str] = {
    Trouble.UNREACHABLE: "Discord is not answering. Messages wait, and Sitch keeps trying.",
    Trouble.REDIRECTED: (
        "Something on the way to Discord points elsewhere, and Sitch will not follow. "
        "Messages wait, and Sitch keeps trying."
    ),
    Trouble.LIMITED: "Discord has told Sitch to slow down. Messages wait until it allows more.",
    Trouble.DELETED: "The Discord webhook has been deleted, so nothing is sent. Paste a new one.",
    Trouble.FORBIDDEN: (
        "Discord does not accept the webhook's address, so nothing is sent. Copy it again, whole."
    ),
    Trouble.FORUM: (
        "The Discord channel is a forum, so nothing is sent. "
        "Paste its address again with ?thread_id= and a post's id at the end."
    ),
    Trouble.THREAD: "The Discord thread is gone or locked, so nothing is sent. Choose another.",
    Trouble.REFUSED: "Discord refused the first message, so nothing is sent. Try a new webhook.",
    Trouble.DEMO_SPENT: "This demo has sent all that it may to Discord. Start a campaign for more.",
}


@dataclass(frozen=True)
class Status:
    # The id of its `Webhook` row, for as long as there is one.
    webhook: int = 0
    sends: list[str] = field(default_factory=lambda: [kind.value for kind in SWITCHES])
    works: bool = False
    trouble: str = ""

    @property
    def has_stopped(self) -> bool:
        return bool(self.trouble and not self.webhook)


def of(campaign: Campaign) -> Status:
    return Status(**campaign.webhook)


def update(campaign: Campaign, **changed: Any) -> None:
    campaign.webhook = asdict(replace(of(campaign), **changed))
