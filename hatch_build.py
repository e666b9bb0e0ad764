"""Works out Sitch's dependencies for the system that it is being installed on.

Some come only as wheels, and pip gives up on a system that has none. Environment markers cannot
pick those systems out: to them Alpine is like any Linux.
"""

from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        here = set(tags.platform_tags())
        available = [
            prebuilt["requirement"]
            for prebuilt in self.config["prebuilt"]
            if here.intersection(prebuilt["platforms"])
        ]
        metadata["dependencies"] = [*self.config["dependencies"], *available]
