"""The benchmark's ways of running processes. Nothing here depends on how long anything takes."""

import os
import sys
import unittest

from harness import ESCAPADE, ROOT

sys.path += [str(ROOT / "scripts"), str(ROOT / "tests")]
from benchmark.measure import SCRATCH, Failure  # noqa: E402
from benchmark.paced import Machine, in_steady_state  # noqa: E402
from benchmark.turns import in_turns  # noqa: E402
from benchmark.workloads import Workload, driver  # noqa: E402


class TurnsTest(unittest.TestCase):
    def test_each_command_gets_its_own_output_and_scratch_folder_in_each_repeat(self):
        processors = os.sched_getaffinity(0)
        commands = {word: ["sh", "-c", f'sleep 0.05; touch "$0/{word}"; ls "$0"; nproc', SCRATCH] for word in "ab"}
        outputs = {word: [sample.output for sample in series.samples] for word, series in in_turns(commands, 3).items()}
        self.assertEqual(outputs, {"a": ["a\n1\n"] * 3, "b": ["b\n1\n"] * 3})
        self.assertEqual(os.sched_getaffinity(0), processors)

    def test_a_failure_is_reported_and_leaves_no_process_behind(self):
        with self.assertRaisesRegex(Failure, "exit status 3\nbroken"):
            in_turns({"endless": ["sleep", "infinity"], "broken": ["sh", "-c", "echo broken >&2; exit 3"]}, 1)
        self.assertRaises(ChildProcessError, os.wait)


class PacedTest(unittest.TestCase):
    MACHINES = {mode: Machine([str(ESCAPADE), "run", f"--escape={mode}"], 0) for mode in ("off", "inter")}

    def test_each_turn_has_the_output_of_one_call(self):
        found = in_steady_state(Workload("local", driver("patterns", "Patterns", "local", 100_000)), self.MACHINES, 2)
        self.assertEqual({mode: [sample.output for sample in series.samples] for mode, series in found.items()},
                         {mode: ["5000050000\n"] * 2 for mode in self.MACHINES})

    def test_a_failure_or_a_wrong_output_is_reported(self):
        for pattern, cause in [("absent", "unknown pattern"), ("local", "does not print the expected output")]:
            with self.assertRaisesRegex(Failure, cause):
                in_steady_state(Workload(pattern, driver("patterns", "Patterns", pattern, 9), expected="0\n"), self.MACHINES, 1)
        self.assertRaises(ChildProcessError, os.wait)
