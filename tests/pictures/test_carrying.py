"""Pictures in a campaign's file, a character's, and the Journal's download."""

import base64
import io
import json
import posixpath
import random
import re
import zipfile
from urllib.parse import unquote

import pytest
from PIL import Image

from campaign.models import Campaign, Picture
from campaign.pictures import decoder, storing
from campaign.pictures.keys import SIZES
from play.exports import files
from rules.engine.state.pieces import Threat
from rules.engine.state.refusal import Refusal
from tests.exports.test_campaigns import carried_over
from tests.exports.test_characters import both_formats, bring, brought, download
from tests.pictures.files import fetch, kept, quarters, saved, send, sent_by
from tests.pictures.test_holding import two_days_pass, written
from tests.table import Game
from tests.visitors import Visitor
from tests.worlds import exported, restored


def pixels(game):
    rows = Picture.objects.filter(campaign=game.campaign_id).values_list("key", *SIZES)
    return {key: [bytes(size) for size in sizes] for key, *sizes in rows}


def hidden_person(game, name="Foster"):
    game.mc.do("add-person", {"line": name, "hidden": "yes"})
    key = sent_by(game.mc.seat)
    game.mc.do("set-portrait", who=game.table.all(Threat)[-1].id, picture=key)
    return key


@both_formats
def test_a_campaign_takes_what_is_seen_or_can_come_back_and_nothing_else(game, mc, gabi, ending):
    photo = send(Visitor(mc.seat), saved(quarters(1200, 800), "JPEG")).json()["key"]
    old, said, whole, cut, never_used = (sent_by(gabi.seat) for _ in range(5))
    secret = hidden_person(game)
    Picture.objects.filter(key=cut).update(source=whole)
    mc.do("set-cover", picture=photo)
    gabi.do("say", {"line": written(said)})
    for key in (old, cut):
        gabi.do("set-portrait", who=gabi.id, picture=key)

    arrived, left = carried_over(game, f"export.{ending}"), pixels(game)
    assert left.keys() - kept(arrived) == {whole, never_used}
    assert pixels(arrived) == {key: left[key] for key in (photo, old, said, cut, secret)}
    player = Visitor(arrived.people["Gabi"].seat)
    assert {key for key in left if fetch(player, key).status_code == 200} == {photo, said, cut}
    arrived.mc.do("undo", entry=arrived.entries.last().number)
    assert fetch(player, old).content == left[old][-1]


def test_noise_loses_quality_so_that_it_fits_in_a_record(monkeypatch, tmp_path):
    """At a tenth of the real side, and so a hundredth of the bytes."""
    side, most = SIZES["large"] // 10, decoder._MOST_BYTES // 100
    monkeypatch.setattr(decoder, "_MOST_BYTES", most)
    noise = Image.frombytes("RGBA", (side, side), random.Random(1).randbytes(4 * side * side))
    decoder.write_sizes(noise, {name: size // 10 for name, size in SIZES.items()}, tmp_path)
    weight = sum(file.stat().st_size for file in tmp_path.iterdir())
    assert weight * 4 / 3 < files.MAX_RECORD / 100


WHOLE = saved(quarters(), "WEBP")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("large", b"<svg onload='alert(1)'/>"),
        ("large", WHOLE[:-20]),
        ("large", WHOLE + b"<html>.."),
        ("large", saved(quarters(), "WEBP", xmp=b"where I live")),
        ("face", saved(quarters(400, 400), "WEBP")),
        ("face", b""),
        ("face", "not base64!"),
        ("key", "../../outside"),
    ],
    ids=["svg", "cut", "more", "metadata", "oversize", "empty", "text", "key"],
)
def test_a_picture_that_sitch_did_not_write_spoils_the_file(game, mc, name, value):
    mc.do("set-cover", picture=sent_by(mc.seat))
    file, before = json.loads(exported(game)), Campaign.objects.count()
    file["pictures"][0][name] = (
        value if isinstance(value, str) else base64.b64encode(value).decode()
    )
    with pytest.raises(Refusal, match=r"damaged: (the )?picture"):
        restored(json.dumps(file))
    assert Campaign.objects.count() == before


@both_formats
def test_a_character_brings_a_portrait_and_the_pictures_in_their_notes(game, gabi, rook, ending):
    face, noted, private = (sent_by(gabi.seat) for _ in range(3))
    gabi.do("set-portrait", who=gabi.id, picture=face)
    gabi.do("write-note", {"text": written(noted)}, book=gabi.id)
    gabi.do("write-note", {"text": written(private)}, book="private")
    other = Game()
    pat = brought(other.join("Pat"), download(gabi, ending).content)
    two_days_pass()
    assert (pat.sheet.portrait, kept(other)) == (face, {face, noted})
    assert fetch(Visitor(other.mc.seat), noted).content == WHOLE
    pat.undo()
    assert not kept(other)


def test_a_character_with_no_room_for_their_pictures_is_refused(game, gabi, monkeypatch):
    gabi.do("set-portrait", who=gabi.id, picture=sent_by(gabi.seat))
    file, other = download(gabi, "zip").content, Game()
    monkeypatch.setattr(storing, "MOST_PICTURES", 0)
    assert "no room for another" in bring(other.join("Pat"), file).text
    assert not other.table.party()


def test_a_campaigns_pictures_leave_room_in_its_file():
    assert files.CAMPAIGN.megabytes / 2 > storing.CAMPAIGN_MEGABYTES * 4 / 3


def test_the_journal_as_markdown_has_a_file_for_each_picture_that_its_reader_sees(game, mc, gabi):
    hidden_person(game)
    mc.do("set-cover", picture=sent_by(mc.seat))
    gabi.do("set-portrait", who=gabi.id, picture=sent_by(gabi.seat))
    gone = "a" * 20 + "-1x1"
    text = f"{written(sent_by(mc.seat), 'The weir (north)')} {written(gone, 'Lost')}"
    mc.do("write-note", {"text": text}, book="shared")
    game.start_session()
    mc.do("say", {"line": written(sent_by(mc.seat)), "voice": "narrator"})
    gabi.do("say", {"line": written(sent_by(gabi.seat), "Look")})

    def shown(person, **args):
        packed = zipfile.ZipFile(
            io.BytesIO(Visitor(person.seat).open("journal.zip", **args).content)
        )
        texts = {n: packed.read(n).decode() for n in packed.namelist() if n.endswith(".md")}
        linked = {
            posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(path)))
            for name, text in texts.items()
            for path in re.findall(r"(?<!\\)!\[[^]]*\]\(([^()]+)\)", text)
        }
        assert linked == set(packed.namelist()) - texts.keys()
        assert {packed.read(name) for name in linked} == {WHOLE}
        assert "(Picture: Lost)" in "".join(texts.values())
        assert "picture:" not in "".join(texts.values())
        return {posixpath.basename(name).removesuffix(".webp") for name in linked}

    in_the_open = {"Cover", "Gabi", "The weir (north)", "Picture"}
    assert shown(gabi) == shown(mc, **{"for": "group"}) == in_the_open
    assert shown(mc) == in_the_open | {"Foster"}
