"""The benchmark's way of running processes in turns. Nothing here depends on how long anything takes."""

import os
import sys
import unittest

from harness import ROOT

sys.path += [str(ROOT / "scripts"), str(ROOT / "tests")]
from benchmark.measure import SCRATCH, Failure  # noqa: E402
from benchmark.turns import in_turns  # noqa: E402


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
