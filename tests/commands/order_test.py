"""No verdict, reason or path depends on the order of the questions."""

from pathlib import Path

from harness import corpus_library
from shuffling import ShufflingTest


class OrderTest(ShufflingTest):
    def test_a_small_library(self):
        self.assert_order_changes_nothing(Path(corpus_library("gson")), [1, 2])
