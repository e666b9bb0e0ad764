"""After a migration, bring each campaign's pieces and journal to the current format."""

from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from campaign.models import Campaign, Entry
from campaign.models.table import new_stamp
from campaign.storage import store
from campaign.writes.writing import touched_by
from rules import library
from rules.engine.state import upgrades

_AT_ONCE = 200
_REWRITTEN = ["event", "about", "lines", "changes"]


def after_migrating(**_: Any) -> None:
    executor = MigrationExecutor(connection)
    # Someone may have migrated only part of the way, or backwards.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        upgrade_campaigns()


def upgrade_campaigns() -> None:
    """A campaign at a time, so that a start which is cut short goes on where it stopped."""
    outdated = Campaign.objects.filter(state_format__lt=upgrades.current())
    for campaign_id in list(outdated.values_list("pk", flat=True)):
        with transaction.atomic():
            if campaign := outdated.select_for_update().filter(pk=campaign_id).first():
                upgrade = upgrades.Upgrade(campaign.state_format)
                _upgrade_journal(campaign, upgrade)
                _upgrade_pieces(campaign, upgrade)
                campaign.game = library.name_today(campaign.game, campaign.state_format)
                campaign.state_format, campaign.stamp = upgrades.current(), new_stamp()
                campaign.save()


def _upgrade_journal(campaign: Campaign, upgrade: upgrades.Upgrade) -> None:
    rows = Entry.objects.filter(campaign=campaign).values("pk", "action", "roll", *_REWRITTEN)
    entries = rows.iterator(_AT_ONCE)
    while batch := list(islice(entries, _AT_ONCE)):
        rewritten = [
            Entry(**values, touches=touched_by(values["changes"]))
            for old in batch
            if (values := upgrade.entry(old)) != old
        ]
        Entry.objects.bulk_update(rewritten, [*_REWRITTEN, "touches"])


def _upgrade_pieces(campaign: Campaign, upgrade: upgrades.Upgrade) -> None:
    for kind, model in store.row_models().items():
        rows = model._default_manager.filter(campaign=campaign)
        names = model.piece_fields()
        for row in rows.values("pk", *names).iterator(_AT_ONCE):
            upgraded = upgrade.piece(row | {"id": kind})
            if changed := {name: upgraded[name] for name in names if upgraded[name] != row[name]}:
                rows.filter(pk=row["pk"]).update(**changed)
