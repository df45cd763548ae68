"""Placement by proof in a running program: classes that load late, callers that differ, and --assert-no-heap."""

from pathlib import Path

from harness import CommandTest, compiled

ROUNDS = 20_000
TYPES = ("Late$Cell", "Shapes$Point", "int[]", "long[]")
WARM_UP = 1000  # objects


class ProofsTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = compiled(sorted((Path(__file__).parent / "proofs").glob("*.java")))

    def run_program(self, options, *program, status=0):
        return self.escapade("run", "--escape=inter", "--check", "--stats=stats.json", *options.split(),
                             "-cp", self.classes, *program, status=status, timeout=120)

    def site(self, method):
        (found,) = [site for site in self.read_json("stats.json")["sites"]
                    if site["method"] == method and not site["library"] and site["type"] in TYPES]
        return found

    def test_a_late_class_voids_a_proof_that_a_frame_relies_on(self):
        expected = sum(range(2 * ROUNDS)) + sum(range(ROUNDS, 2 * ROUNDS))
        for kind in "Keeper", "Heir", "lambda", "proxy", "loader":
            for options in "", "--eager":
                with self.subTest(kind=kind, options=options):
                    self.assertEqual(self.run_program(options, "Late", kind, self.classes).stdout, f"{expected}\n")
                    site = self.site("round")
                    self.assertEqual(site["evicted"]["objects"], 1)
                    self.assertIn(site["stack"]["objects"], range(ROUNDS - WARM_UP, ROUNDS + 1))

    def test_a_late_class_that_keeps_nothing_changes_nothing(self):
        self.run_program("--eager", "Late", "Harmless")
        self.assertEqual(self.site("round")["heap"]["objects"], 0)

    def test_code_of_a_class_that_has_not_run_is_dead_until_it_does(self):
        self.run_program("", "Shapes", "helped", str(2 * ROUNDS))
        site = self.site("helped")
        self.assertEqual(site["evicted"]["objects"], 1)
        self.assertIn(site["stack"]["objects"], range(ROUNDS - WARM_UP, ROUNDS + 1))

    def test_a_lambda_whose_interface_is_not_loaded_holds_nothing_yet(self):
        self.run_program("", "Shapes", "unlinked", str(ROUNDS))
        self.assertLess(self.site("unlinked")["heap"]["objects"], WARM_UP)

    def test_a_caller_that_leaks_does_not_spoil_the_others(self):
        self.run_program("--eager", "Shapes", "both", "50")
        self.assertEqual([self.site("origin")[place]["objects"] for place in ("stack", "heap", "evicted")], [50, 50, 0])

    def test_an_object_heavier_than_the_warm_up_of_its_context(self):
        self.run_program("", "Shapes", "large", "200")
        self.assertGreater(self.site("buffer")["stack"]["objects"], 190)

    def test_assert_no_heap_gives_one_answer_however_many_calls_there_are(self):
        for count in "1", "50000":
            self.run_program("--assert-no-heap=Shapes.clean", "Shapes", "clean", count)
            self.run_program("--assert-no-heap=Shapes.borrows", "Shapes", "both", count)
            failure = self.run_program("--assert-no-heap=Shapes.leaks", "Shapes", "both", count, status=3).stderr
            self.assertRegex(failure, r"Shapes.java:\d+: Shapes\$Point in Shapes.origin: .*static field Shapes.shared")
