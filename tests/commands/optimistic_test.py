"""What optimistic placement keeps off the heap, and how it counts what it evicts."""

import re
from pathlib import Path

from harness import NATIVE_REFLECTION, CommandTest, compiled

FIXTURES = Path(__file__).parent / "optimistic"
NODE_BYTES = 24
# The library's own initialization fills more of the region than these loops do.
WITH_LARGE_START = {"bigNumbers", "text"}


class OptimisticTest(CommandTest):
    def measure(self, *words):
        output = self.escapade("run", "--stats=s.json", "-cp", compiled(sorted(FIXTURES.glob("*.java"))), *words).stdout
        return output, self.read_json("s.json")

    def evictions(self, name, method):
        """The output, the totals, and for each of the method's nodes its objects as (stack, heap, evicted)."""
        output, stats = self.measure("--escape=optimistic", "--check", "Evictions", name)
        sites = [site for site in stats["sites"] if (site["method"], site["type"]) == (method, "Evictions$Node")]
        return output, stats, [tuple(site[key]["objects"] for key in ("stack", "heap", "evicted"))
                               for site in sorted(sites, key=lambda site: site["bci"])]

    def test_everyday_kinds_stay_in_a_small_region(self):
        names = re.findall(r'case "(\w+)"', (FIXTURES / "Kinds.java").read_text())
        self.assertEqual(len(names), 20)
        for name in names:
            with self.subTest(name):
                output, stats = self.measure("--escape=optimistic", NATIVE_REFLECTION, "Kinds", name, "200000")
                plain_output, plain = self.measure("--escape=off", NATIVE_REFLECTION, "Kinds", name, "200000")
                self.assertEqual(output, plain_output)
                self.assertEqual(stats["heap"]["bytes"] + stats["stack"]["bytes"], plain["heap"]["bytes"])
                self.assertGreater(stats["stack"]["bytes"], 0.95 * plain["heap"]["bytes"])
                if name not in WITH_LARGE_START:
                    self.assertLess(stats["stack"]["peak_bytes"], 64 << 10)

    def test_eviction_keeps_identity_hash_lock_and_aliases_and_moves_only_what_is_reached(self):
        output, _, (holder, node, tail) = self.evictions("aliased", "aliased")
        self.assertEqual(output, "100000\n")
        self.assertEqual([holder, node, tail], [(100_000, 0, 0), (99_900, 100, 100), (99_900, 100, 100)])

    def test_a_site_that_always_escapes_goes_back_to_the_heap(self):
        _, stats, [(stack, heap, evicted)] = self.evictions("always", "publish")
        self.assertEqual((stack, heap), (0, 100_000))
        self.assertIn(evicted, range(1, 20))
        [reason] = [site["reason"] for site in stats["sites"] if site["method"] == "publish"]
        self.assertEqual(reason, "stored in an object reachable from static field Evictions.table")

    def test_what_follows_a_heap_object_has_the_reason_of_that_object(self):
        _, stats, [counts] = self.evictions("kept", "renew")
        self.assertEqual(counts, (0, 3, 1))
        [reason] = [site["reason"] for site in stats["sites"] if site["method"] == "renew"]
        self.assertIn("static field Evictions.KEEPER", reason)

    def test_what_follows_a_parameter_reaches_an_owner_far_down_the_stack(self):
        output, stats = self.measure("--escape=optimistic", "--check", "Followers", "1000", "10", "100000")
        [nodes] = [site for site in stats["sites"] if site["method"] == "renew"]
        self.assertEqual((output, nodes["stack"]["objects"], nodes["heap"]["objects"]), ("99990\n", 100_000, 0))

    def test_a_full_frame_far_down_the_stack_is_not_tested_again_for_each_block(self):
        _, stats = self.measure("--escape=optimistic", "-Xss64m", "Followers", "100000", "9000", "100000")
        [nodes] = [site for site in stats["sites"] if site["method"] == "renew"]
        self.assertEqual(nodes["reason_kind"], "region full")

    def test_a_structure_that_a_first_trial_misplaced_is_placed_in_later_calls(self):
        _, stats = self.measure("--escape=optimistic", "--check", "Misplaced")
        [links] = [site for site in stats["sites"] if (site["method"], site["type"]) == ("add", "Misplaced$Link")]
        self.assertGreaterEqual(links["stack"]["objects"], 18 * 2000)

    def factory(self, *words):
        output, stats = self.measure("--escape=optimistic", *words)
        self.assertEqual(output, "50000\n")
        [site] = [site for site in stats["sites"] if (site["method"], site["type"]) == ("make", "Callers$Node")]
        return site

    def test_a_factory_serves_its_local_caller_although_another_publishes_as_many(self):
        self.assertEqual(self.factory("Callers", "1")["stack"]["objects"], 100_000)

    def test_a_factory_serves_its_local_caller_however_seldom_that_calls(self):
        self.assertEqual(self.factory("Callers", "100")["stack"]["objects"], 100_000)

    def test_evictions_are_collector_work_and_scan_a_frame_only_a_few_times(self):
        output, stats, [counts] = self.evictions("oneByOne", "leaveOneByOne")
        self.assertEqual((output, counts), (f"{sum(range(4000))}\n", (0, 4000, 4000)))
        self.assertEqual(stats["collector"]["collections"], 0)
        self.assertEqual(stats["collector"]["copied_bytes"], stats["evicted"]["bytes"])
        self.assertLess(stats["collector"]["traced_bytes"], 20 * 4000 * NODE_BYTES)

    def test_an_object_that_no_pop_freed_counts_as_heap(self):
        self.assertEqual(self.evictions("exit", "holdToTheEnd")[2], [(0, 1, 0)])
