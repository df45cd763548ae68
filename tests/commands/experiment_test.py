"""The experiment command: sweeps, resuming, running elsewhere, and bad definitions."""

import json
import signal
import statistics

from harness import ENVIRONMENT, execute, jdk_version
from laboratory import COPY_BYTES, COUNT, POINT_BYTES, LaboratoryTest, site_in


class ExperimentTest(LaboratoryTest):
    def counts(self, out):
        keys = ("program", "escape", "max_heap_bytes", "bytecodes", "heap", "stack", "evicted", "sites")
        return [[run[key] for key in keys] + [run["collector"][key] for key in ("collections", "traced_bytes")]
                for run in self.runs(out)]

    def test_a_class_path_entry_may_be_a_pattern(self) -> None:
        (self.folder / "lab-1.2").symlink_to(self.classes)
        for number, pattern in enumerate(["lab-*", "{absent,lab-1.2}"]):
            file = self.define(self.program("mixed", class_path=pattern), modes=["off"])
            self.escapade("experiment", file, f"--out=out{number}")
            [run] = self.runs(f"out{number}")
            self.assertEqual(site_in(run, "Lab.local")["heap"]["objects"], 100_000)
        file = self.define(self.program("mixed", class_path="{absent,lab-2*}"))
        self.assert_refused("lab-2", "experiment", file, "--out=out")

    def test_sweep_from_the_minimum_heap(self):
        file = self.define(self.program("hold", "3"), modes=["off"], collectors=["generational", "semispace"],
                           heap_multiples=[2, 1], repeats=3)
        self.assertRegex(self.escapade("experiment", file, "--out=out", "--jobs=2").stderr, r"\[1/12, about \d+ ")
        minimum = {run["gc"]: run["minimum_heap_bytes"] for run in self.runs()}
        self.assertTrue(3 << 20 < minimum["generational"] < 6 << 20 < minimum["semispace"] < 9 << 20, minimum)
        self.escapade("run", "--escape=off", f"-Xmx{minimum['generational'] * 7 // 8}", "-cp", self.classes, "Lab",
                      "hold", "3", status=1)
        self.assertEqual([run["max_heap_bytes"] / run["minimum_heap_bytes"] for run in self.runs()], [1, 2, 1, 2])
        for run in self.runs():
            time = run["times"]["cpu_ns"]
            self.assertAlmostEqual(time["mean"], statistics.mean(time["samples"]), delta=1)
            self.assertAlmostEqual(time["ci95"], 4.303 * statistics.stdev(time["samples"]) / 3 ** 0.5, delta=1)
        results = self.read_json("out/results.json")
        self.assertRegex(results["jdk"], rf"^{jdk_version()}\b")
        self.assertEqual(f"escapade {results['version']}\n", self.escapade("--version").stdout)

    def test_a_kill_loses_nothing_and_repeats_nothing(self):
        log = self.folder / "log" / "runs"
        log.parent.mkdir()
        file = self.define(self.program("log", "log/runs", "3"), self.program("mixed"), equal_memory=False)
        self.stop_when(lambda: log.exists() and log.stat().st_size == 3 * len("run\n"), signal.SIGKILL, "experiment",
                       file, "--out=out")
        self.assertIn("6 of 8 runs remain", self.escapade("experiment", file, "--out=out").stderr)
        self.assertEqual(log.read_text(), "run\n" * 5)  # four modes, and the run that was killed
        self.escapade("experiment", file, "--out=straight", "--jobs=2")
        self.assertEqual(self.counts("out"), self.counts("straight"))

    def test_gnu_parallel_and_a_job_array_count_as_a_straight_run(self):
        file = self.define(self.program("mixed", "it's {} $(here)"), modes=["off", "optimistic"])
        self.escapade("experiment", file, "--out=straight")

        self.assert_refused("1 of 1 pilot runs are missing", "experiment", file, "--out=by parallel", "--gather")
        commands = self.escapade("experiment", file, "--out=by parallel", "--commands").stdout
        self.assert_refused("1 of 2 runs are missing", "experiment", file, "--out=by parallel", "--gather")
        parallel = execute("parallel", "--will-cite", input=commands, env={**ENVIRONMENT, "HOME": str(self.folder)})
        self.assertEqual(parallel.returncode, 0, parallel.stderr)
        self.escapade("experiment", file, "--out=by parallel", "--gather")
        self.assertEqual(self.counts("by parallel"), self.counts("straight"))

        for stored, stage in enumerate([["--pilots"], []], 1):
            script = self.escapade("experiment", file, "--out=array", "--slurm", *stage).stdout
            execute("sh", "-c", script, env={**ENVIRONMENT, "SLURM_ARRAY_TASK_ID": "0"})
            self.assertEqual(len(list((self.folder / "array/runs").iterdir())), stored)
        self.escapade("experiment", file, "--out=array", "--gather")
        self.assertEqual(self.counts("array"), self.counts("straight"))

    def test_a_task_of_a_job_array_fails_if_its_run_did(self) -> None:
        file = self.define(self.program("throw", "no"), self.program("echo"), modes=["off"])
        script = self.escapade("experiment", file, "--out=out", "--slurm").stdout
        self.assertIn("#SBATCH --array=0-1\n", script)
        self.assertEqual([execute("sh", "-c", script, env={**ENVIRONMENT, "SLURM_ARRAY_TASK_ID": task}).returncode
                          for task in "01"], [1, 0])

    def test_a_changed_input_is_measured_again(self):
        file = self.define(self.program("cat", input="in.txt"), self.program("read", "in.txt"), modes=["off"],
                           metric="the input")
        for number in (1, 2):
            self.write("in.txt", f"{number}\n")
            self.escapade("experiment", file, "--out=out")
            self.assertEqual([run["metric"] for run in self.runs()], [number, number])

    def test_a_failed_run_is_in_no_mean(self):
        file = self.define(self.program("mixed"), self.program("throw", "no"), self.program("hold", "2"), modes=["intra"],
                           heap_sizes=["8m", "16m"])
        output = self.escapade("experiment", file, "--out=out", status=1).stdout
        self.assertEqual([run["status"] for run in self.runs()[1::2]], ["ok", "failed", "ok"])
        shares = [100 * run["stack"]["bytes"] / (run["heap"]["bytes"] + run["stack"]["bytes"])
                  for run in self.runs()[1::4]]
        self.assertIn(f"a mean of {statistics.mean(shares):.1f}%", output)
        self.assertIn("IllegalStateException: no", output)
        self.assertTrue((self.folder / "out/collections.svg").exists())
        self.assertIn("2 of 6 runs remain",
                      self.escapade("experiment", file, "--out=out", "--retry-failed", status=1).stderr)

    def test_time_limit(self):
        self.escapade("experiment", self.define(self.program("spin"), modes=["off"], time_limit=1, repeats=5),
                      "--out=out", status=1)
        self.assertEqual(self.runs()[0]["failure"], "still running at the time limit of 1 s")
        self.assertEqual(len(list((self.folder / "out/runs").iterdir())), 1)

    def test_a_warm_call_beside_the_oracle(self):
        file = self.define(self.program("mixed"), modes=["inter"], warm_up_calls=1, oracle=True)
        output = self.escapade("experiment", file, "--out=out").stdout
        own, = self.runs()
        expected = COUNT * (2 * POINT_BYTES + COPY_BYTES)
        self.assertAlmostEqual(own["heap"]["bytes"] + own["stack"]["bytes"], expected, delta=1000)
        self.assertRegex(output, r"possible\nmixed +7\.6 MiB +30\.0% +30\.0% +30\.0%")

    def test_crlf_and_a_byte_order_mark(self):
        text = json.dumps({"programs": [self.program("echo")], "modes": ["off"], "heap_sizes": ["8m"]}, indent=1)
        self.write("e.json", "\ufeff" + text.replace("\n", "\r\n"))
        self.escapade("experiment", "e.json", "--out=out")
        self.assertEqual([run["status"] for run in self.runs()], ["ok"])

    def test_a_bad_file_is_refused_with_its_place(self):
        for line, message in [
            ('"modes": ["off",]', "e.json:2:17: not valid JSON"),
            ('"mode": ["off"]', 'e.json:2:1: unknown key "mode"'),
            ('"modes": ["off", "fast"]', 'e.json:2:18: modes[1]: "fast" is not one of'),
            ('"modes": []', "e.json:2:10: modes: the list is empty"),
            ('"heap_sizes": ["8m", "-1m"]', "e.json:2:22: heap_sizes[1]: expected a size"),
            ('"heap_sizes": ["1k"]', "e.json:2:16: heap_sizes[0]: "),
            ('"heap_sizes": ["900t"]', "e.json:2:16: heap_sizes[0]: "),
            ('"region_sizes": ["900g"]', "e.json:2:18: region_sizes[0]: "),
            ('"heap_multiples": [0.5]', "e.json:2:20: heap_multiples[0]: expected a multiple"),
            ('"repeats": 0', "e.json:2:12: repeats: expected a whole number"),
            ('"options": ["--fast"]', "e.json:2:12: options: unknown option '--fast'"),
            ('"options": ["-Xmx8m"]', 'use the key "heap_sizes"'),
            ('"sweep": {"--fast": [1]}', "e.json:2:22: sweep.--fast[0]: unknown option '--fast"),
            ('"sweep": {"-Xmn": ["1m", "1m"]}', "sweep.-Xmn[1]: this value is listed twice"),
            ('"sweep": {"-Xmx": ["8m"]}', 'use the key "heap_sizes"'),
            ('"modes": [{"name": "a b"}]', "modes[0].name: expected a name"),
            ('"modes": [{"name": "off"}]', 'the name "off" is taken'),
            ('"modes": [{"name": "a", "policy": "no.so"}]', "modes[0].policy: cannot read the policy"),
            ('"hotspot_jdk": "."', "e.json:2:16: hotspot_jdk: cannot run"),
            ('"title": "t"', "e.json:1:15: programs[0]: cannot load the main class Absent"),
        ]:
            with self.subTest(line):
                self.write("e.json", '{"programs": ["Absent"],\n' + line + "}")
                self.assert_refused(message, "experiment", "e.json", "--out=out")
                self.assertFalse((self.folder / "out").exists())
        self.assert_refused("neither a file nor a built-in experiment", "experiment", "gc-presure")
