"""The diff command, and the collapsed stacks that `run` exports."""

import json

from laboratory import COPY_BYTES, COUNT, POINT_BYTES, LaboratoryTest


def stats(heap, stack=0, bci=0, **settings):
    counters = {"heap": {"objects": 1, "bytes": heap}, "stack": {"objects": 1, "bytes": stack}}
    site = {"class": "a.B", "method": "m", "descriptor": "()V", "bci": bci, "line": 7, "type": "a.C", "reason": "why"}
    return {"schema": 1, **counters, "sites": [{**site, **counters}], **settings}


class DiffTest(LaboratoryTest):
    def diff(self, old, new, *options, status=0):
        self.write("old.json", json.dumps(old))
        self.write("new.json", json.dumps(new))
        finished = self.escapade("diff", "old.json", "new.json", *options, status=status)
        return finished.stdout + finished.stderr

    def measure(self, mode, *options):
        self.escapade("run", f"--escape={mode}", f"--stats={mode}.json", *options, "-cp", self.classes,
                      "Lab", "mixed")

    def test_two_real_runs(self):
        self.measure("off")
        self.measure("intra")
        self.assertRegex(self.escapade("diff", "off.json", "intra.json").stdout,
                         r"-2\.3 MiB +\+2\.3 MiB +heap to stack +Lab\$Point in Lab.local")
        self.assertIn("stack to heap", self.escapade("diff", "intra.json", "off.json", status=3).stdout)

    def test_thresholds(self):
        self.diff(stats(10000), stats(10100))
        self.diff(stats(10000), stats(10101), status=3)
        self.diff(stats(10000), stats(10500), "--threshold=5%")
        self.diff(stats(10000), stats(11024), "--threshold=1k")
        self.diff(stats(10000), stats(11025), "--threshold=1k", status=3)
        self.diff(stats(0), stats(8), status=3)
        self.assertIn("--threshold takes", self.diff(stats(1), stats(1), "--threshold=-1", status=2))

    def test_growth_on_the_stack_is_shown_and_can_be_gated(self):
        old, new = stats(1000, 1000), stats(1000, 3000)
        output = self.diff(old, new)
        self.assertIn("heap bytes stayed at 1,000; all bytes allocated went from 2,000 to 4,000 (+100.0%)", output)
        self.assertIn("That would fail --gate=all", output)
        self.assertIn("These counts are Escapade's", output)
        for gate in "all", "both":
            self.assertIn("growth in all bytes is past", self.diff(old, new, f"--gate={gate}", status=3))
        self.diff(old, stats(2000), "--gate=all")
        self.diff(old, stats(2000), "--gate=both", status=3)

    def test_a_site_is_followed_through_an_edit(self):
        output = self.diff(stats(0, 2048), stats(2048, bci=9), status=3)
        self.assertRegex(output, r"\+2\.0 KiB +-2\.0 KiB +stack to heap +C in B.m:7\n +why")

    def test_a_guess_is_labelled_and_has_its_path(self):
        new = stats(2048)
        new["sites"][0].update(unproved=True, path=[{"class": "a.B", "method": "m", "line": line, "step": step}
                                                    for line, step in enumerate(["made", "passed on", "kept"], 7)])
        self.assertRegex(self.diff(stats(0, 2048), new, status=3),
                         r"C in B.m:7\n +unproved: why\n +B.m:8: passed on\n +B.m:9: kept\n")

    def test_runs_are_paired_by_their_settings(self):
        old = {"schema": 1, "runs": [stats(900, escape="off"), stats(100, escape="inter"), stats(5, escape="intra")]}
        new = {"schema": 1, "runs": [stats(200, escape="inter"), stats(900, escape="off")]}
        output = self.diff(old, new, status=3)
        self.assertIn("inter: heap bytes went from 100 to 200", output)
        self.assertIn("off: heap bytes stayed at 900", output)
        self.assertIn("1 old and 0 new runs", output)

    def test_runs_with_the_default_heaps_of_different_machines_are_paired(self):
        def results(*heaps):
            runs = [stats(100, program=name, max_heap_bytes=heap, max_heap_is_default=True) for name, heap in zip("ab", heaps)]
            return {"schema": 1, "runs": runs}

        self.assertEqual(self.diff(results(1 << 30, 2 << 30), results(3 << 30, 4 << 30)).count("stayed at 100"), 2)

    def test_the_default_heap_is_a_setting_of_its_own(self) -> None:
        def results(default_heap: int, heap_bytes: int) -> dict[str, object]:
            return {"schema": 1, "runs": [stats(heap_bytes, max_heap_bytes=default_heap, max_heap_is_default=True),
                                          stats(100, max_heap_bytes=1 << 25)]}

        output = self.diff(results(1 << 30, 100), results(2 << 30, 900), status=3)
        self.assertRegex(output, r"(?s)max_heap_bytes=default: .* past the threshold.*=33554432: heap bytes stayed at 100")

    def test_runs_are_paired_by_the_heap_that_was_asked_for(self) -> None:
        old = {"schema": 1, "runs": [stats(100, max_heap_bytes=heap) for heap in (1 << 23, 1 << 24)]}
        new = {"schema": 1, "runs": [stats(100, max_heap_bytes=heap + 48, extra_heap_bytes=48) for heap in (1 << 23, 1 << 24)]}
        self.assertEqual(self.diff(old, new).count("stayed at 100"), 2)

    def test_a_pipe_is_read_and_a_syntax_error_has_its_place(self) -> None:
        self.write("new.json", "\ufeff" + json.dumps(stats(7)))
        self.assertIn("stayed at 7", self.escapade("diff", "/dev/stdin", "new.json", input=json.dumps(stats(7))).stdout)
        self.write("old.json", '{"schema": 1,\n "runs": [{"vm": "hotspot"} {}]}')
        self.assert_refused("old.json:2:29: not valid JSON: ']' expected", "diff", "old.json", "new.json")

    def test_a_run_that_now_fails(self):
        self.assertIn("new run failed: oh", self.diff(stats(9), stats(1, status="failed", failure="oh"), status=1))

    def test_an_interrupted_run_is_no_improvement(self):
        self.assertIn("new run was interrupted", self.diff(stats(9), stats(1, interrupted=True), status=1))

    def test_other_files_are_refused(self):
        self.assertIn("new.json is not a --stats file", self.diff(stats(1), {"schema": 1}, status=2))
        self.assertIn("old.json is not a --stats file", self.diff([], stats(1), status=2))
        self.assert_refused("cannot read absent.json", "diff", "absent.json", "new.json")

    def test_collapsed_stacks_add_up_to_the_heap(self):
        self.measure("intra", "--stacks=heap.folded")
        stacks = [line.rsplit(" ", 1) for line in self.read("heap.folded").splitlines()]
        self.assertIn(["Lab.main;Lab.mixed;Lab.publish;Lab$Point", str(COUNT * POINT_BYTES)], stacks)
        self.assertIn(["Lab.main;Lab.mixed;Lab.publishCopy;java.util.Arrays.copyOf;int[]", str(COUNT * COPY_BYTES)],
                      stacks)
        self.assertEqual(sum(int(size) for _, size in stacks), self.read_json("intra.json")["heap"]["bytes"])
