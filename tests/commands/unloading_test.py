"""Classes that come and go: their counts, the collections that they cause and the limit on their metadata."""

from harness import DATA, NATIVE_REFLECTION, CommandTest, compiled, without_times

SOURCE = DATA / "benchmarks" / "Churn.java"
COUNT = 1500  # enough to pass the limit below more than once
SCRATCH = KEPT = {"objects": COUNT, "bytes": COUNT * 24}


def line_of(text):
    return next(number for number, line in enumerate(SOURCE.read_text().splitlines(), 1) if text in line)


def total_bytes(stats):
    return stats["heap"]["bytes"] + stats["stack"]["bytes"]


class UnloadingTest(CommandTest):
    def churn(self, kind, *options, count=COUNT, output=None):
        finished = self.escapade("run", "--check", "--stats=s.json", "-XX:MaxMetaspaceSize=1m", *options,
                                 "-cp", compiled([SOURCE]), "Churn", kind, str(count))
        self.assertEqual(finished.stdout, output or f"{count}\n")
        return self.read_json("s.json")

    def site(self, stats, type_name, class_name="Churn$Worker"):
        [site] = [site for site in stats["sites"] if (site["class"], site["type"]) == (class_name, type_name)]
        return site

    def test_sites_of_one_name_keep_their_counts_and_reasons(self):
        for kind in ("workers", "hidden"):
            with self.subTest(kind):
                stats = self.churn(kind)
                self.assertGreater(stats["collector"]["collections"], 1)
                scratch, kept = self.site(stats, "short[]"), self.site(stats, "float[]")
                self.assertEqual((scratch["placement"], scratch["stack"], scratch["line"]),
                                 ("stack", SCRATCH, line_of("new short")))
                self.assertEqual((kept["placement"], kept["heap"]), ("heap", KEPT))
                self.assertIn("static field Churn$Worker.kept", kept["reason"])
                self.assertEqual(sum(map(total_bytes, stats["sites"])), total_bytes(stats))

    def test_every_mode_allocates_the_same_and_runs_repeat(self):
        rows = [["--escape=off"], ["--escape=intra", "-Xmn256k"], ["--escape=inter", "--gc=semispace", "-Xmx4m"],
                ["--escape=optimistic"], ["--escape=optimistic"]]
        runs = [self.churn("lambdas", NATIVE_REFLECTION, *row, count=600) for row in rows]
        self.assertEqual(len(set(map(total_bytes, runs))), 1)
        self.assertEqual(without_times(runs[-1]), without_times(runs[-2]))

    def test_observers_keep_what_they_have_seen(self):
        stats = self.churn("workers", "--callers", "--oracle", "--stacks=stacks.txt", "--measure=Churn.once")
        [line] = [line for line in stats["lines"] if line["line"] == line_of("new short")]
        self.assertEqual((line["class"], line["stack"]), ("Churn$Worker", SCRATCH))
        self.assertEqual(self.site(stats, "short[]")["oracle"]["bytes_by_distance"], [SCRATCH["bytes"]])
        self.assertEqual(self.site(stats, "float[]")["oracle"]["never_bytes"], KEPT["bytes"])
        [stack] = [stack for stack in self.read("stacks.txt").splitlines() if "float[]" in stack and "<clinit>" not in stack]
        self.assertIn("Churn$Worker.getAsInt", stack)
        self.assertEqual(int(stack.split()[-1]), KEPT["bytes"])

    def test_other_kinds_of_class_are_freed_too(self):
        for kind, count in (("proxies", 300), ("handles", 1000), ("constraints", 1000)):
            with self.subTest(kind):
                stats = self.churn(kind, "--escape=optimistic", count=count)
                self.assertGreater(stats["collector"]["collections"], 0)

    def test_growth_alone_causes_a_collection(self):
        finished = self.escapade("run", "-Xlog:gc", "-Xmn64m", "-cp", compiled([SOURCE]), "Churn", "loaders", "8000")
        self.assertIn("Pause Full (Metadata GC Threshold)", finished.stderr)

    def test_noclassgc_keeps_every_class(self):
        finished = self.escapade("run", "-Xnoclassgc", "-XX:MaxMetaspaceSize=1m", "-cp", compiled([SOURCE]),
                                 "Churn", "loaders", str(COUNT), status=1)
        self.assertIn("java.lang.OutOfMemoryError: Metaspace", finished.stderr)

    def test_the_limit_throws_and_the_program_recovers(self):
        self.churn("hoard", output=f"java.lang.OutOfMemoryError: Metaspace\n{COUNT}\n")

    def test_what_an_unloaded_class_has_let_out_is_evicted_with_its_reason(self):
        site = self.site(self.churn("forget", output="x\n"), "char[]", "Churn")
        self.assertEqual((site["evicted"]["objects"], site["reason_kind"]), (1, "unloaded class"))
