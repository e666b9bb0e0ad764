"""Who may see a picture, how long it is kept, and what stands for it where it is not drawn."""

import pytest
from django.utils import timezone

from campaign.models import Picture
from campaign.pictures import sweeping
from campaign.texts.markdown import as_html
from rules.engine.state.pieces import Threat
from tests.pages.helpers import new_page
from tests.pictures.files import fetch, kept, sent_by
from tests.rules.helpers import refusal
from tests.visitors import OpenPages, Visitor
from webhooks.formatting import formatted


def written(key, words=""):
    return f"![{words}](picture:{key})"


@pytest.fixture
def who_sees(game, gabi, rook):
    seats = {"mc": game.mc.seat, "gabi": gabi.seat, "rook": rook.seat, "screen": game.screen().seat}
    visitors = {name: Visitor(seat) for name, seat in seats.items()}

    def who(key):
        """By fetching it. No other seat's page may so much as name it."""
        found = {name for name, v in visitors.items() if fetch(v, key).status_code == 200}
        assert not [name for name in seats.keys() - found if key in OpenPages(seats[name]).html]
        return found

    return who


EVERYONE = {"mc", "gabi", "rook", "screen"}


def two_days_pass():
    Picture.objects.exclude(loose_until=None).update(loose_until=timezone.now())
    sweeping.sweep_overdue()


def test_a_portrait_is_as_secret_as_the_name(game, mc, gabi, who_sees):
    mc.do("add-person", {"line": "Foster", "hidden": "yes"})
    foster, key = game.table.all(Threat)[-1].id, sent_by(mc.seat)
    mc.do("set-portrait", who=foster, picture=key)
    assert who_sees(key) == {"mc"}
    assert game.entries.last().audience == "mc"
    assert refusal(gabi.do, "set-portrait", who=gabi.id, picture=key) == "no-such-picture"
    assert refusal(gabi.do, "say", {"line": written(key)}) == "no-such-picture"
    mc.do("show-threat", threat=foster, visibility="named")
    assert who_sees(key) == EVERYONE
    assert f"pictures/{key}/face.webp" in OpenPages(gabi.seat).html
    mc.do("archive-threat", threat=foster, archived=1)
    assert who_sees(key) == {"mc"}


def test_a_picture_in_a_thread_is_its_members_until_it_is_removed_for_good(game, gabi, who_sees):
    key = sent_by(gabi.seat)
    gabi.do("say", {"line": written(key), "to": "mc"})
    assert who_sees(key) == {"mc", "gabi"}
    game.mc.do("remove-words", entry=game.entries.last().number)
    assert (who_sees(key), kept(game)) == (set(), set())


def test_a_picture_in_a_page_follows_its_readers(game, mc, rook, who_sees):
    key, own = sent_by(mc.seat), sent_by(rook.seat)
    mc.do("add-page", {"name": "The plot", "readers": "mc"})
    page = game.entries.last().about[0]
    mc.do("write-note", {"text": written(key)}, book=page)
    rook.do("write-note", {"text": written(own)}, book="private")
    two_days_pass()
    assert (who_sees(key), who_sees(own)) == ({"mc"}, {"rook"})
    mc.do("reveal-page", page=page)
    assert who_sees(key) == EVERYONE


def test_what_is_shown_is_everyones_only_meanwhile_and_gives_way_to_the_x_card(mc, gabi, who_sees):
    key = sent_by(mc.seat)
    mc.do("write-note", {"text": written(key)}, book="mc")
    mc.do("show-picture", picture=key)
    assert who_sees(key) == EVERYONE
    gabi.do("x-card")
    assert key not in OpenPages(gabi.seat).html
    assert refusal(mc.do, "show-picture", picture=key) == "x-card-up"
    mc.do("show-picture")
    assert who_sees(key) == {"mc"}


def test_undo_brings_a_portrait_back_and_removes_the_one_that_it_takes_off(game, gabi, who_sees):
    first, second = sent_by(gabi.seat), sent_by(gabi.seat)
    for key in (first, second):
        gabi.do("set-portrait", who=gabi.id, picture=key)
    sweeping.sweep(game.campaign_id)
    assert (who_sees(first), kept(game)) == (set(), {first, second})
    gabi.undo()
    assert (who_sees(first), kept(game)) == (EVERYONE, {first})


def test_what_was_cropped_away_is_only_its_senders_and_goes_with_the_portrait(game, gabi, who_sees):
    whole, cut = sent_by(gabi.seat), sent_by(gabi.seat)
    Picture.objects.filter(key=cut).update(source=whole)
    gabi.do("set-portrait", who=gabi.id, picture=cut)
    sweeping.sweep(game.campaign_id)
    assert who_sees(whole) == {"gabi"}
    assert whole in Visitor(gabi.seat).ask("choose-face", who=gabi.id).text
    assert whole not in Visitor(game.mc.seat).ask("choose-face", who=gabi.id).text
    gabi.undo()
    assert not kept(game)


def test_what_an_earlier_version_or_a_deleted_page_had_is_kept_and_the_unused_goes(game, mc):
    edited, deleted, _unused = (sent_by(mc.seat) for _ in range(3))
    mc.do("write-note", {"text": written(edited)}, book="shared")
    mc.undo()
    mc.do("delete-page", page=new_page(mc, "The toll", written(deleted)))
    two_days_pass()
    assert kept(game) == {edited, deleted}
    mc.undo()
    assert fetch(Visitor(mc.seat), deleted).status_code == 200


def test_clearing_out_spares_all_that_anyone_can_see(game, mc, rook):
    old, cover, said, private = (sent_by(each.seat) for each in (mc, mc, rook, rook))
    mc.do("set-cover", picture=old)
    mc.do("set-cover", picture=cover)
    replacing = game.entries.last().number
    rook.do("say", {"line": written(said)})
    rook.do("write-note", {"text": written(private)}, book="private")
    mc.do("clear-out-pictures")
    assert kept(game) == {cover, said, private}
    assert Visitor(mc.seat).ask("clear-out-pictures")["Sitch-Refusal"] == "nothing-to-clear"
    mc.do("undo", entry=replacing)
    assert fetch(Visitor(mc.seat), old)["Location"].endswith("no-picture.svg")


def test_only_our_own_pictures_are_drawn_and_their_words_are_escaped():
    key = "a" * 20 + "-1280x480"
    text = f"{written(key, '<b> & so')} ![](https://example.com/x.png) `{written(key)}`"
    html = as_html(text, picture_size="medium")
    assert html.count("<img") == 1
    assert 'alt="&lt;b&gt; &amp; so" width="640" height="240"' in html


def test_where_a_picture_is_not_drawn_it_is_named(game, mc):
    key = sent_by(mc.seat)
    game.start_session()
    mc.do("say", {"line": written(key, "The weir")})
    visitor = Visitor(mc.seat)
    assert "".join(formatted(written(key, "The weir"))).strip() == "(Picture: The weir)"
    for text in (visitor.open("log.md").text, visitor.open("search/", q="picture").text):
        assert ("The weir" in text, key in text) == (True, False)
    assert visitor.open("log/").text.count(f'<img src="../pictures/{key}/small.webp"') == 2
