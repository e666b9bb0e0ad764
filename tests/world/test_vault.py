import io
import re
import zipfile
from pathlib import PurePosixPath

import pytest
import yaml

from tests.dungeon.helpers import DW
from tests.pages.helpers import new_page, new_person, rename
from tests.table import AW, EPU
from tests.visitors import Visitor
from tests.worlds import markers, world
from world.vault.naming import Names, safe

FOR_THE_GROUP = {"for": "group"}


def vault(person, **args):
    """Each file's text by its name. No two may be alike, and every link must lead to one."""
    response = Visitor(person.seat).open("journal.zip", **args)
    packed = zipfile.ZipFile(io.BytesIO(response.content))
    paths = [path for path in packed.namelist() if "/Pictures/" not in path]
    files = {PurePosixPath(path).stem: packed.read(path).decode() for path in paths}
    assert len({name.lower() for name in files}) == len(paths)
    assert set(re.findall(r"\[\[(.*?)(?:\\?\||\]\])", "".join(files.values()))) <= set(files)
    return files


def markers_in(files):
    return markers(" ".join([*files, *files.values()]))


def properties(text):
    return yaml.safe_load(text.split("---\n")[1])


@pytest.mark.parametrize("key", [AW, EPU, DW])
def test_each_copy_holds_what_its_reader_may_see(db, key):
    game = world(key)
    gabi, rook = game.people["Gabi"], game.people["Rook"]
    safe_copy = vault(game.mc, **FOR_THE_GROUP)
    assert safe_copy == vault(rook, **FOR_THE_GROUP)
    assert not markers_in(safe_copy) | markers_in(vault(gabi))
    assert "[[Foster]] knows The plot." in safe_copy["The toll"]
    assert "- [[Gabi]] → [[The Named]]: 2 · owes a fish" in safe_copy["Gabi"]
    assert "- [[Session 1]]" in safe_copy["Foster"]
    assert "[[Foster]]" in safe_copy["Session 1"]

    rooks = markers_in(vault(rook))
    assert rooks >= {"zqrookpage", "zqrooknote", "zqrooktie"}
    assert all("rook" in marker for marker in rooks)

    mcs = vault(game.mc)
    assert "zqrooknote" not in markers_in(mcs)
    assert "[[Foster]] knows [[Zqpage]]." in mcs["The toll"]
    assert "> [!warning] Secret\n> Zqfostersecret" in mcs["Foster"]
    assert "Zqsecrettie (Secret)" in mcs["Gabi"]
    assert properties(mcs["Zqpage"])["secret"] is properties(mcs["Zqlurker"])["secret"] is True


def test_links_lead_to_the_right_file_whatever_things_are_called(db):
    mc = world().mc
    who = new_person(mc, "Who")
    new_page(mc, "foster", "the page")
    old = new_page(mc, "Old")
    new_page(mc, "Links", "[[who me 1]], [[Foster]], [[Old|then]]\n\n| a |\n|-|\n| [[Old]] |")
    rename(mc, old, "New/er")
    mc.do("edit-person", {"name": 'Who? "Me": #1', "pronouns": "they: #them"}, person=who)
    files = vault(mc)
    assert "[[Who Me 1|who me 1]], [[Foster]], [[New er|then]]" in files["Links"]
    assert "| [[New er\\|New/er]] |" in files["Links"]
    assert "the page" in files["foster (2)"]
    found = properties(files["Who Me 1"])
    assert (found["aliases"], found["pronouns"]) == (['Who? "Me": #1'], "they: #them")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("../../x", "x"),
        ("a\\b|c^d[[e]]%%f*", "a b c d e f"),
        ("nul", "nul_"),
        ("COM1.old", "COM1_.old"),
        ("Conrad", "Conrad"),
        ("Wait... ", "Wait"),
        ("???", "Untitled"),
        ("notes.md", "notes md"),
        ("海" * 80, "海" * 50),
    ],
)
def test_a_file_name_is_safe_everywhere(name, file):
    assert safe(name) == file


def test_names_differ_whatever_the_case_or_form_of_their_accents():
    taken = map(Names().take, ["Zoë", "ZOE\u0308", "Zoë (2)", "Zoe"])
    assert list(taken) == ["Zoë", "ZOË (2)", "Zoë (2) (2)", "Zoe"]
