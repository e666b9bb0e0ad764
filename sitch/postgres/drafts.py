"""Making a new embedded database beside a damaged one, which stays until the new is whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sitch.hosting import datadir, ownership
from sitch.postgres.cluster import Cluster


@contextmanager
def beside(cluster: Cluster) -> Iterator[Cluster]:
    """A cluster that is yet to be made. Whatever is left of it afterwards is removed."""
    draft = _draft_of(cluster)
    ownership.private_folder(draft.data_dir)
    ownership.private_folder(draft.data_dir / "run")
    try:
        if cluster.password:
            datadir.write_private(draft.password_file, cluster.password)
        yield draft
    finally:
        discard(cluster)


def discard(cluster: Cluster) -> None:
    """Also what a killed restore left, whose Postgres may still be running."""
    draft = _draft_of(cluster)
    if draft.files.exists():
        draft.stop_if_abandoned()
    shutil.rmtree(draft.data_dir, ignore_errors=True)


def _draft_of(cluster: Cluster) -> Cluster:
    # A data directory of its own gives it its own socket, so no other command can join it.
    return replace(cluster, data_dir=cluster.data_dir / "postgres-draft")
