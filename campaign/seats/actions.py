"""The MC's say over who is at the table. None of it can be undone, and no secret is journaled."""

from copy import copy

from campaign.models import Claim, Entry, Role, Seat
from campaign.models.table import new_code, new_token
from campaign.seats import joining
from campaign.writes.registry import MC_ONLY, Act, action, not_yours
from rules.engine.core import questions
from rules.engine.core.questions import Answers, Question
from rules.engine.state.events import Event
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import MC
from rules.typed import folded

FOR_GOOD = Entry.Undo.NEVER


def _seat(act: Act, key: str) -> Seat:
    if key not in act.snapshot.seats:
        raise Refusal("no-such-seat", "There is no such seat at this table.")
    return copy(act.snapshot.seats[key])


def _sign_out(seat: Seat) -> None:
    seat.token, seat.generation, seat.link_saved = new_token(), seat.generation + 1, False
    seat.save(update_fields=["token", "generation", "link_saved", "revoked"])
    Claim.objects.filter(seat=seat).delete()


def _replacing(act: Act, seat: str) -> Question:
    text = "The old link stops working, and every browser that used it is signed out."
    return Question(f"Replace the link for {_seat(act, seat).name}?", text=text)


@action("replace-link", MC_ONLY, asks=_replacing, undo=FOR_GOOD)
def replace_link(act: Act, seat: str) -> None:
    found = _seat(act, seat)
    if found.revoked and joining.seat_named(act, found.name):
        raise Refusal(
            "name-taken", f"Another seat is called {found.name} now. Rename one of them first."
        )
    found.revoked = False
    _sign_out(found)
    act.table.headline(Event.SEATING, f"Replaced the link for {found.name}", to=MC)
    if found.key == act.seat.key:
        # The browser that asked stays seated, and reloads with the new generation.
        act.generation = found.generation
        act.entry.leads_to = f"/at/{found.slug}/?tab=invite"


def _revoking(act: Act, seat: str) -> Question:
    text = "Their pages close at once. Their characters stay, and a new link lets them back in."
    return Question(f"Revoke the seat of {_seat(act, seat).name}?", text=text)


@action("revoke-seat", MC_ONLY, asks=_revoking, undo=FOR_GOOD)
def revoke_seat(act: Act, seat: str) -> None:
    found = _seat(act, seat)
    if found.is_mc:
        raise Refusal("own-seat", "Your own seat cannot be revoked. Replace its link instead.")
    found.revoked = True
    _sign_out(found)
    act.table.headline(Event.SEATING, f"Revoked the seat of {found.name}", to=MC)


def _renaming_seat(act: Act, seat: str) -> Question:
    if not (act.seat.is_mc or seat == act.seat.key):
        raise not_yours(act.table, "rename a seat")
    found = _seat(act, seat)
    title = "Change your name" if seat == act.seat.key else f"Rename {found.name}'s seat"
    text = "Links and characters stay as they are."
    return Question(title, [questions.name(value=found.name)], text)


@action("rename-seat", asks=_renaming_seat, undo=FOR_GOOD)
def rename_seat(act: Act, seat: str, answers: Answers) -> None:
    found, name = _seat(act, seat), answers.text("name")
    taken = joining.seat_named(act, name)
    if taken and taken.key != found.key:
        raise Refusal("name-taken", f"{taken.name} is at this table already. Give another name.")
    if name != found.name:
        act.table.headline(Event.SEATING, f"{found.name} now goes by {name}")
        found.name = name
        found.save(update_fields=["name"])


@action("add-screen", MC_ONLY, undo=FOR_GOOD)
def add_screen(act: Act) -> None:
    if all(seat.role != Role.SCREEN for seat in act.snapshot.seats.values()):
        joining.add_seat(act, Role.SCREEN.label, Role.SCREEN)
        act.table.headline(Event.SEATING, "Added a table screen", to=MC)


@action("link-saved", MC_ONLY, undo=FOR_GOOD, quiet=True)
def link_saved(act: Act) -> None:
    own = _seat(act, act.seat.key)
    own.link_saved = True
    own.save(update_fields=["link_saved"])
    act.table.headline(Event.SEATING, "Saved your own link", to=MC)


def _resetting() -> Question:
    text = (
        "Its link, QR code and short code stop working for good, and you get new ones. "
        "Everyone already seated stays."
    )
    return Question("Reset the invitation?", text=text)


@action("invitation", MC_ONLY, asks=_resetting, undo=FOR_GOOD)
def invitation(act: Act, is_open: bool, reset: bool = False) -> None:
    campaign = act.campaign
    if campaign.invitation_open == is_open and not reset:
        return
    campaign.invitation_open = is_open
    verb = "Opened" if is_open else "Closed"
    if reset:
        campaign.invitation, campaign.code, verb = new_token(), new_code(), "Reset"
    act.table.headline(Event.SEATING, f"{verb} the invitation", to=MC)


@action("answer-claim", MC_ONLY, undo=FOR_GOOD)
def answer_claim(act: Act, claim: int, approve: bool) -> None:
    claims = Claim.objects.filter(seat__campaign=act.campaign, pk=claim, approved=False)
    found = claims.first()
    if found is None:
        raise Refusal("answered-already", "That request has been answered already.")
    if approve:
        claims.update(approved=True)
    else:
        claims.delete()
    verb = "Let another browser into" if approve else "Turned a browser away from"
    act.table.headline(Event.SEATING, f"{verb} {found.seat.name}'s seat", to=MC)


def _renaming(act: Act) -> Question:
    return Question("Rename the campaign", [questions.name(value=act.campaign.name)])


@action("rename-campaign", MC_ONLY, asks=_renaming, undo=FOR_GOOD)
def rename_campaign(act: Act, answers: Answers) -> None:
    act.campaign.name = answers.text("name")
    act.table.headline(Event.SETUP, f"The campaign is now called {act.campaign.name}")


@action("delete-campaign", MC_ONLY, undo=FOR_GOOD)
def delete_campaign(act: Act) -> None:
    if folded(questions.first(act.posted, "name")) != folded(act.campaign.name):
        raise Refusal("unconfirmed", f"To delete this campaign, type its name: {act.campaign.name}")
    act.campaign.delete()
    act.entry.leads_to = "/"
