"""Has `analyze` judge the classes of a jar in another order."""

import json
import random
import zipfile
from pathlib import Path
from typing import Any

from harness import CommandTest


def key_of(site: dict[str, Any]) -> tuple[str, str, str, int]:
    return site["class"], site["method"], site["descriptor"], site["bci"]


class ShufflingTest(CommandTest):
    def sites_in_order(self, jar: Path, seed: int | None) -> list[dict[str, Any]]:
        """Classes are judged in the order of their files' names, and are found by the names that they declare."""
        with zipfile.ZipFile(jar) as original, zipfile.ZipFile(self.folder / "copy.jar", "w") as copy:
            names = sorted(name for name in original.namelist() if name.endswith(".class")
                           and not name.startswith("META-INF/") and name != "module-info.class")
            if seed is not None:
                random.Random(seed).shuffle(names)
            for number, name in enumerate(names):
                copy.writestr(f"{number:05}.class", original.read(name))
        document = json.loads(self.escapade("analyze", "--json", "copy.jar").stdout)
        return [*document["sites"], *document["calls"]]

    def assert_order_changes_nothing(self, jar: Path, seeds: list[int]) -> None:
        expected = self.sites_in_order(jar, None)
        for seed in seeds:
            found = self.sites_in_order(jar, seed)
            self.assertNotEqual([*map(key_of, found)], [*map(key_of, expected)], "the order has not changed")
            for one, other in zip(sorted(expected, key=key_of), sorted(found, key=key_of), strict=True):
                self.assertEqual(one, other, f"seed {seed}")
