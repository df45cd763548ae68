"""Each mode gives its full answer with no option but the mode, and its reasons claim no more than is known."""

import json
from pathlib import Path

from harness import CommandTest, compiled

FIXTURES = Path(__file__).parent / "defaults"
EXAMPLES = Path(__file__).resolve().parents[2] / "experiments" / "data"


class DefaultsTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = compiled(sorted(FIXTURES.glob("*.java")))

    def stats(self, *words):
        self.escapade("run", "--stats=s.json", "-cp", self.classes, *words)
        return self.read_json("s.json")

    @staticmethod
    def share(stats):
        return stats["stack"]["bytes"] / (stats["stack"]["bytes"] + stats["heap"]["bytes"])

    @staticmethod
    def sites(stats, method, kind):
        return [site for site in stats["sites"] if (site["method"], site["type"]) == (method, kind)]

    @staticmethod
    def counts(site):
        return tuple(site[place]["objects"] for place in ("stack", "heap", "evicted"))

    def test_an_object_that_is_made_once_is_placed(self):
        for mode in "intra", "inter", "optimistic":
            with self.subTest(mode):
                stats = self.stats(f"--escape={mode}", "Person")
                [stays], [escapes] = self.sites(stats, "stays", "Person"), self.sites(stats, "escapes", "Person")
                self.assertEqual(self.counts(stays), (1, 0, 0))
                self.assertEqual(self.counts(escapes)[:2], (0, 1))
                self.assertIn("static field Person.shared", escapes["reason"])
                self.assertFalse(escapes["unproved"])

    def test_everyday_code_is_proved(self):
        for words, least in [(["ColdHolder"], 0.99), (["FormatArguments"], 0.8), (["VarHandleBytes"], 0.9)]:
            with self.subTest(words[-1]):
                self.assertGreater(self.share(self.stats("--escape=inter", "--check", *words)), least)

    def test_a_pattern_switch_is_proved(self):
        stats = self.stats("--escape=inter", "--check", "--loading", "--enable-preview",
                           FIXTURES / "preview" / "PatternSwitch.java")
        for place in "stack", "heap":  # on JDK 21, linking the switch takes an eighth of all bytes
            stats[place]["bytes"] -= stats["loading"][place]["bytes"]
        self.assertGreater(self.share(stats), 0.99)

    def test_eager_changes_nothing(self):
        plain, eager = (self.stats("--escape=inter", *words, "FormatArguments") for words in ([], ["--eager"]))
        self.assertEqual([plain[key] for key in ("heap", "stack")], [eager[key] for key in ("heap", "stack")])

    def test_lazy_waits_for_64_kib_and_blames_a_cold_holder(self):
        stats = self.stats("--escape=inter", "--lazy", "--check", "ColdHolder")
        [holder], [arrays] = self.sites(stats, "search", "ColdHolder"), self.sites(stats, "attempt", "boolean[]")
        cold = (64 << 10) // 80
        self.assertEqual((holder["reason_kind"], arrays["reason_kind"]), ("cold", "cold holder"))
        self.assertEqual(self.counts(arrays)[:2], (0, 300_000))
        # The allocation after one that overdraws the heap goes straight there.
        self.assertAlmostEqual(arrays["evicted"]["objects"], 300_000 - cold, delta=10)
        self.assertEqual(stats["evicted"]["excused"]["cold_holder"], arrays["evicted"]["objects"])

    def test_an_eviction_into_a_holder_without_room_is_counted_as_that(self):
        stats = self.stats("--escape=inter", "--check", "--region-size=4k", "Receivers")
        [rows] = self.sites(stats, "fill", "byte[]")
        self.assertEqual((self.counts(rows), rows["reason_kind"]), ((0, 50, 50), "region full"))
        self.assertEqual(stats["evicted"]["excused"]["full_region"], 50)

    def test_an_escape_that_rests_on_a_guess_is_unproved_and_names_it(self):
        [site] = self.sites(self.stats("--escape=inter", "Placeholder"), "use", "long[]")
        self.assertEqual((site["unproved"], site["reason_kind"]), (True, "guessed store"))
        self.assertIn("field Placeholder.cell", site["reason"])
        self.assertIn("static field Placeholder.UNSET", site["path"][-1]["step"])
        sites = json.loads(self.escapade("analyze", "--json", "--method=Placeholder.use", self.classes).stdout)["sites"]
        [judged] = [judged for judged in sites if judged["type"] == "long[]"]
        self.assertEqual((judged["unproved"], judged["reason"]), (True, site["reason"]))
        self.assertEqual(*([(step["line"], step["step"]) for step in each["path"]] for each in (judged, site)))

    def test_no_reason_names_a_collection_that_the_program_never_uses(self):
        [words] = EXAMPLES.glob("*/Words.java")
        for site in json.loads(self.escapade("analyze", "--json", compiled([words])).stdout)["sites"]:
            self.assertNotIn("WeakHashMap", site["reason"])

    def test_unrelated_classes_do_not_change_an_assertion(self):
        for arguments in [], ["annotations"]:
            self.escapade("run", "--assert-no-heap=Flip.has", "-cp", self.classes, "Flip", *arguments)

    def test_the_class_of_a_parameter_decides_and_a_far_owner_is_found(self):
        stats = self.stats("--escape=inter", "--check", "Receivers")
        self.assertEqual([self.counts(site) for site in self.sites(stats, "offer", "int[]")], [(75, 25, 0)])
        self.assertEqual([self.counts(site) for site in self.sites(stats, "offerEarlier", "int[]")], [(4, 0, 0)] * 2)
        self.assertEqual(sorted(map(self.counts, self.sites(stats, "append", "Receivers$Link"))),
                         [(1, 0, 0), (5000, 0, 0)])

    def test_dump_prints_bodies_and_summaries(self):
        dump = self.escapade("analyze", "--dump", "--method=Placeholder.use", self.classes).stdout
        self.assertIn("    26: v5.item = p1\n", dump)
        self.assertRegex(dump, r"summary of Placeholder.keep for p1: long\[\]\n(  .*\n)*  exit   p0: <-\.cell\?\n")
