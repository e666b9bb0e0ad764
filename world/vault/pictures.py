"""The pictures that the vault's files show, each as one file in a folder of their own."""

from collections.abc import Iterator
from urllib.parse import quote

from campaign.models import Picture
from campaign.pictures import keys, storing
from campaign.texts.escaping import plain
from world.vault.naming import Names


class Pictures:
    def __init__(self, campaign_id: int) -> None:
        self._campaign_id, self._names = campaign_id, Names()
        # One that was cleared out has no file.
        self._kept = set(Picture.objects.filter(campaign=campaign_id).values_list("key", flat=True))
        self._paths: dict[str, str] = {}

    def shown(self, key: str, words: str, top: str = "../") -> str:
        """As Markdown. `top` leads from the file that shows it to the top of the vault."""
        if key not in self._kept:
            return key and plain(keys.in_words(words))
        if key not in self._paths:
            self._paths[key] = f"Pictures/{self._names.take(words or 'Picture')}.webp"
        return f"![{plain(words)}]({top}{quote(self._paths[key])})"

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Of those that have been shown so far."""
        for key, path in self._paths.items():
            if content := storing.read(self._campaign_id, key):
                yield path, content
