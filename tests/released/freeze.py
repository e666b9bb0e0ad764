"""Plays rich campaigns with the code of this checkout, and saves all that a user would then have.

    python -m tests.released.freeze tests/released/<commit>

Run it once for each release, at the released commit. What it wrote is never written again.
"""

import gzip
import json
import os
import random
import sys
from pathlib import Path

import django


def main(folder):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings

    from campaign.writes import writing
    from rules import library
    from sitch.hosting import database
    from sitch.postgres import backups
    from tests.released import evenings, facts
    from tests.visitors import Visitor

    settings.ALLOWED_HOSTS.append("testserver")
    dice = random.Random(1)
    writing.die = lambda sides: dice.randint(1, sides)
    folder.mkdir()
    with database.available():
        database.bring_up_to_date()
        campaigns = {}
        for play in (evenings.apocalypse_world, evenings.uncharted):
            game, moments = play()
            key, browser = game.snapshot.campaign.game, Visitor(game.mc.seat)
            _compress(folder / f"{key}.sitch.json.gz", browser.open("export.json").getvalue())
            sheet = game.table.party()[0]
            character = browser.open(f"characters/{sheet.id}.json").getvalue()
            _compress(folder / f"{key}.character.json.gz", character)
            campaigns[key] = {
                "name": game.snapshot.campaign.name,
                "mc_cookie": browser.cookies[settings.SESSION_COOKIE_NAME].value,
                "now": facts.of_table(game.table),
                "waiting": facts.waiting(game.table),
                "moments": moments,
            }
        backups.save(folder / "database.dump")
        keys = {key: facts.keys_in(rules) for key, rules in library.games().items()}
    _write(folder / "campaigns.json", {"secret_key": settings.SECRET_KEY, "campaigns": campaigns})
    _write(folder / "fixture-keys.json", keys)


def _compress(file, content):
    file.write_bytes(gzip.compress(content, mtime=0))


def _write(file, data):
    file.write_text(json.dumps(data, indent=1, sort_keys=True, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
