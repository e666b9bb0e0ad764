import pytest

from rules.typed import with_article

SPOKEN = (
    "an Argonauts move; a Firewall move; an Ultimates move; an élite; an “Angel” kit; a uniform; "
    "an unimportant one; a used car; an upper hand; a one-shot; an onerous gig; a European; "
    "an hour; a house; an NPC; a PC; an MC; a UFO; an Hx link; an X-card; a U-boat; a TITAN; "
    "an 8-harm blast; an 11; a 1-barter; a 12+; a 狼"
)


@pytest.mark.parametrize("spoken", SPOKEN.split("; "))
def test_the_article_goes_by_the_sound(spoken):
    assert with_article(spoken.partition(" ")[2]) == spoken


def test_a_name_that_has_an_article_gets_no_other():
    assert with_article("The Salt Choir") == "The Salt Choir"
