"""A quick batch of generated programs, and proof that the search notices a wrong answer."""

import sys

from harness import ENVIRONMENT, ESCAPADE, ROOT, CommandTest, execute


class SearchTest(CommandTest):
    def search(self, *arguments, status=0, **variables):
        run = execute(sys.executable, "-B", ROOT / "tests" / "search.py", *arguments, env={**ENVIRONMENT, **variables})
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout

    def test_a_batch_agrees_with_hotspot_and_uses_the_stack(self):
        header, *rows = self.search("--count=60").splitlines()
        self.assertEqual(len(rows), 14)
        for row in rows:
            with self.subTest(row):
                counts = dict(zip(header.split(), map(int, row.split()[:5])))
                self.assertEqual(counts["passed"], 60)
                self.assertEqual(counts["stack"] > 10_000, "--escape=off" not in row)
                if "optimistic" in row:
                    self.assertGreater(counts["evicted"], 500)

    def test_a_difference_leaves_its_seed_and_source(self):
        liar = self.write("liar", f"#!/bin/sh\n'{ESCAPADE}' \"$@\" | sed '2s/$/0/'\n")
        liar.chmod(0o755)
        output = self.search("--seed=7", "--count=2", "--row=--escape=off", f"--out={self.folder}", status=1,
                             ESCAPADE=str(liar))
        self.assertIn("FAILED Seed8", output)
        self.assertIn("where HotSpot prints", self.read("Seed8/failure.txt"))
        self.assertEqual(self.read("Seed8/Seed8.java"), self.search("--seed=8", "--show"))
