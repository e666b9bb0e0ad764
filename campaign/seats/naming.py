"""What seats are called."""

from campaign.models import Campaign, Seat
from rules import library
from rules.schema.ruleset import Ruleset


def seats_of(campaign: Campaign, rules: Ruleset) -> dict[str, Seat]:
    """By key. Until it is given a name, the MC's goes by the word that the rules in play use."""
    seats = {seat.key: seat for seat in Seat.objects.filter(campaign=campaign)}
    at_first = library.rules_for(campaign.game, ()).words.mc
    for seat in seats.values():
        if seat.is_mc and seat.name == at_first:
            seat.name = rules.words.mc
    return seats
