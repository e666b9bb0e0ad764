import json

import pytest

from campaign.models import Campaign
from tests.table import AW
from tests.visitors import Visitor
from tests.worlds import saved_world


def refusal_of(content):
    response = Visitor().upload("/import/", content)
    assert response.status_code == 422
    assert not Campaign.objects.exists()
    return response.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "This file is empty"),
        (b"\x89PNG\r\n\x1a\n\x81", "not a Sitch campaign file"),
        (b"name,harm\nRook,2\n", "not a Sitch campaign file"),
        (b'{"actors": []}', "not a Sitch campaign file"),
        (b'{"format": "sitch-character", "version": 1}', "holds a character, not a campaign"),
        (b'{"format": "sitch-campaign", "version": 3, "new": 1}', "format 3, from a newer Sitch"),
        (b'{"format": "sitch-campaign"}', "does not say which version"),
        (b'{"format": "sitch-campaign", "version": 1, "na', "it is cut short"),
        (b'{"format": "sitch-campaign",\n "version": NaN}', "at line 2"),
        (b'{"format": "sitch-campaign", "version": 1, "name": "\\ud800"}', "not valid JSON"),
        (b'{"format": "sitch-campaign", "version": 1, "name": "\\u0000"}', "a NUL character"),
        (b'{"format": ' + b"[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_newer_or_broken_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal_of(content)


def piece(file, kind):
    return next(piece for piece in file["pieces"] if piece["id"].startswith(f"{kind}-"))


def change(file, **given):
    made = {"subject": piece(file, "threat")["id"], "before": 1, "after": 2, "audience": ""}
    file["journal"][-1]["changes"].append(made | given)


DAMAGE = {
    "does not have the game “dogs”": lambda f: f.update(game="dogs"),
    "numbered higher than": lambda f: f.update(serial=3),
    "exactly one seat for the MC": lambda f: f["seats"][1].update(role="mc"),
    "not numbered in order": lambda f: f["seats"].pop(1),
    "the state of the game, is missing": lambda f: f["pieces"].remove(piece(f, "game")),
    "refers to something that is not": lambda f: f["pieces"].remove(piece(f, "character")),
    "is in it twice": lambda f: f["pieces"].append(piece(f, "suit")),
    "a roll is in it twice": lambda f: f["pieces"].append(piece(f, "roll")),
    "journal: this is needed": lambda f: f.pop("journal"),
    "journal: expected a list": lambda f: f.update(journal={}),
    "maps: this Sitch knows no such field": lambda f: f.update(maps=[]),
    "no id of a kind": lambda f: piece(f, "item").update(id="<b>-1"),
    "expected the id of a character": lambda f: piece(f, "hx").update(other='x" hx-get="/'),
    "no such seat": lambda f: piece(f, "note").update(readers="only:seat-9"),
    "a countdown runs from 0 to 24": lambda f: piece(f, "battle")["tracks"].update(countdown=25),
    "value: input should be less than": lambda f: piece(f, "hx").update(value=2**40),
    "grade: expected one of": lambda f: piece(f, "roll").update(grade='" onclick="'),
    "mood: this Sitch knows no such field": lambda f: piece(f, "threat").update(mood=1),
    "cannot have that as its “10+:by0”": lambda f: piece(f, "move")["form"].update(
        {"10+:by0": "many"}
    ),
    "cannot be read": lambda f: piece(f, "pack").update(text="[["),
    "entry 3 is missing or out of order": lambda f: f["journal"].pop(2),
    "no such value can change": lambda f: change(f, key="__class__"),
    "does not change in that way": lambda f: change(f, key="visibility@0", before="x", after=""),
    "tracks.countdown: a countdown runs": lambda f: change(f, key="tracks.countdown", before=25),
    "cannot be created or removed": lambda f: change(f, subject="game-0", key="", before=None),
    "hold at most 1,000 threats": lambda f: f.update(
        serial=2000, pieces=f["pieces"] + [{"id": f"threat-{n}"} for n in range(1000, 2000)]
    ),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_damage_is_named_and_nothing_is_imported(cause):
    file = json.loads(saved_world(AW))
    DAMAGE[cause](file)
    assert cause in refusal_of(json.dumps(file))


def test_a_form_with_no_file_says_so():
    assert "Choose a campaign file" in Visitor().post("/import/").text
