"""A full disk, a failed malloc and Ctrl-C end with a message, and leave older results as they were."""

import resource
import signal
import unittest

from harness import ESCAPADE, limit
from laboratory import LaboratoryTest

MIB = 2**20


class ExhaustionTest(LaboratoryTest):
    def setUp(self):
        super().setUp()
        self.write("out/result", "old")
        self.lab = ["-cp", self.classes, "Lab"]

    def tearDown(self):
        self.assertEqual({path.name: path.read_text() for path in (self.folder / "out").iterdir()}, {"result": "old"})

    def test_a_full_disk(self):
        for command in ("run --stats", "run --stacks", "trace --html", "trace --output", "trace --json --output"):
            with self.subTest(command):
                self.assert_refused("out/result: File too large", *command.split(), "out/result", *self.lab, "echo",
                                    preexec_fn=limit(resource.RLIMIT_FSIZE, 512))

    def test_ctrl_c(self):
        for option in ("--html", "--output"):
            with self.subTest(option):
                log = self.folder / f"log{option}"
                errors = self.stop_when(log.exists, signal.SIGINT, "trace", option, "out/result", *self.lab, "log", log, "1")
                self.assertEqual(errors, "escapade: interrupted\n")

    @unittest.skipIf(b"__asan_init" in ESCAPADE.read_bytes(), "AddressSanitizer cannot start under a limit on memory")
    def test_a_failed_malloc(self):
        for size_mib in (4, 6, 9, 14, 20):
            with self.subTest(size_mib):
                self.assert_refused("out of memory", "analyze", "java.base",
                                    preexec_fn=limit(resource.RLIMIT_DATA, size_mib * MIB))
