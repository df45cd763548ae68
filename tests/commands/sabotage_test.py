"""The rules that tests/sabotage.py disables are still in the code. The search itself is too long for these tests."""

import sys
import unittest

from harness import ROOT

sys.path.append(str(ROOT / "tests"))
from sabotage import read_rules  # noqa: E402


class SabotageTest(unittest.TestCase):
    def test_every_rule_can_be_disabled(self):
        rules = read_rules(ROOT / "tests" / "sabotage.txt")
        self.assertGreater(len(rules), 40)
        for rule in rules:
            with self.subTest(rule.name):
                source = (ROOT / rule.file).read_text(encoding="utf-8")
                self.assertNotEqual(rule.disabled_in(source), source)
