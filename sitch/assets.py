"""Static files: found in place during development, and made small when Sitch serves."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from filelock import FileLock
from rjsmin import jsmin  # type: ignore[import-untyped]
from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    # Each pass settles one more level of modules that import modules.
    max_post_process_passes = 15

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Pages ask only for the hashed names."""
        hashed = set(paths) & set(self.hashed_files.values())
        for script in (Path(self.path(name)) for name in hashed if is_our_script(name)):
            script.write_text(jsmin(script.read_text("utf-8")), "utf-8")
        return super().compress_files(hashed)


def is_our_script(name: str) -> bool:
    """These lose their comments and spaces. Vendored ones keep their licences."""
    return name.startswith("js/") and name.endswith(".js")


class HtmxFinder(finders.AppDirectoriesFinder):
    """Lists what we use of the dozens in django-htmx."""

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        for name in ["htmx-2.min.js", *(["django-htmx.js"] if settings.DEBUG else [])]:
            yield str(Path("django_htmx", name)), self.storages["django_htmx"]


def collect() -> None:
    """Collect into the data directory, unless it holds these very files already."""
    root = Path(settings.STATIC_ROOT)
    stamp = root / ".collected"
    wanted = _fingerprint()
    with FileLock(settings.SITCH_DATA_DIR / "run" / "static.lock"):
        if stamp.exists() and stamp.read_text() == wanted:
            return
        print("Compressing styles and scripts...")
        call_command("collectstatic", interactive=False, clear=root.exists(), verbosity=0)
        stamp.write_text(wanted)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + b"\0" + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
