"""Postgres 18 can outlive a failed recovery, as on a full disk, and then never admits anyone."""

import psutil


def is_stalled(postmaster: psutil.Process | None) -> bool:
    """It is neither recovering nor able to write. Where processes have no titles, it never is."""
    try:
        children = postmaster.children() if postmaster else []
        titles = [" ".join(child.cmdline()) for child in children]
    except psutil.Error:
        return False

    def runs(job: str) -> bool:
        return any(title.startswith(f"postgres: {job}") for title in titles)

    return runs("checkpointer") and not runs("startup") and not runs("walwriter")
