"""Private threads. A thread is nothing but an audience: the MC and some players."""

from campaign.models import Role, Seat
from campaign.storage.snapshots import Snapshot
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import AND, EVERYONE, MC, among, seats_in
from rules.typed import listed


def players(snapshot: Snapshot) -> list[Seat]:
    """Revoked ones too: their threads must stay private."""
    return [seat for seat in snapshot.seats.values() if seat.role == Role.PLAYER]


def chosen(snapshot: Snapshot, seat: Seat, to: list[str]) -> str:
    """The audience that a seat means by some seats' keys, or `mc`. With none, it is everyone."""
    named = {key for each in to for key in each.split(AND) if key}
    if not named:
        return EVERYONE
    known = {each.key for each in players(snapshot)}
    if not named <= {MC, *known}:
        raise Refusal("not-on-offer", "That is meant for someone who is not at this table.")
    return among((named | {seat.key}) & known)


def members(snapshot: Snapshot, seat: Seat, audience: str) -> str:
    """Such as "you, Sam and the MC"."""
    others = [key for key in seats_in(audience) if key != seat.key and key in snapshot.seats]
    names = ["you", *(snapshot.seats[key].name for key in others)]
    return listed(names if seat.is_mc else [*names, f"the {snapshot.rules.words.mc}"])
