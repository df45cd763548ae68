"""Each field that the machine's code names is in the table that boot checks, or is one that the machine injects."""
import re
import unittest
from pathlib import Path

VM = Path(__file__).resolve().parents[2] / "vm"
LOOK_UP = re.compile(r'\b(?:class_field_offset|NAMED_FIELD|named_get|named_set|named_put)\([^";{]*"(\w+)"')


def names_in(pattern: str) -> set[str]:
    return {name for file in VM.glob(pattern) for name in re.findall(r'"(\w+)"', file.read_text(encoding="utf-8"))}


class Needs(unittest.TestCase):
    def test_every_named_field_is_listed(self) -> None:
        named = {name for file in VM.rglob("*.c") for name in LOOK_UP.findall(file.read_text(encoding="utf-8"))}
        self.assertLessEqual({"eetop", "st_mode", "returnType"}, named)
        self.assertEqual(named - names_in("library/boot/needs_*.c") - names_in("execution/link/layout.c"), set())
