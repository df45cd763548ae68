"""No verdict, reason or path on the corpus's jars depends on the order of the questions."""

from pathlib import Path

from harness import DATA, corpus_library
from shuffling import ShufflingTest


class OrderTest(ShufflingTest):
    def test_the_jars_of_the_corpus(self):
        jars = [jar for listing in sorted(DATA.glob("corpus/*/classpath")) if (jar := corpus_library(listing.parent.name))]
        self.assertTrue(jars)
        for jar in jars:
            with self.subTest(jar):
                self.assert_order_changes_nothing(Path(jar), [3])
