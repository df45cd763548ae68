"""What the management beans say that depends on the options."""

from harness import ENVIRONMENT, ROOT, CommandTest, compiled, execute

SOURCE = ROOT / "tests/commands/launch/Beans.java"


class BeansTest(CommandTest):
    def ask(self, question, *options, **settings):
        return self.escapade("run", *options, "-cp", compiled([SOURCE]), "Beans", question, **settings).stdout

    def test_allocated_bytes_leave_out_the_regions(self):
        for options, bytes_a_call in [(["--escape=off"], 64 + 32), ([], 32), (["--measure=Beans.main", "--gc=semispace"], 32),
                                      (["--policy=frame:0", "-Xmx64m"], 32)]:  # the last evicts the kept array
            with self.subTest(options):
                self.assertEqual(int(self.ask("bytes", "-Xmx8m", *options)), 100_000 * bytes_a_call)

    def test_input_arguments_are_hotspots(self):
        words = ["-Xmx48m", "-Dbare", "-ea:a...", "-XX:+UseSerialGC", "--add-opens", "java.base/java.lang=ALL-UNNAMED",
                 "-Xint", "-XX:ThreadStackSize=512", "-showversion"]
        environment = {**ENVIRONMENT, "JAVA_TOOL_OPTIONS": "-Dfirst=1"}
        expected = execute("java", *words, "-cp", compiled([SOURCE]), "Beans", "arguments", env=environment).stdout
        self.assertIn("-Dfirst=1 -Xmx48m", expected)
        self.assertEqual(self.ask("arguments", "--escape=off", *words, env=environment), expected)

    def test_collectors_and_their_pools(self):
        serial = "Copy: Eden Space, Survivor Space\nMarkSweepCompact: Eden Space, Survivor Space, Tenured Gen\n"
        self.assertEqual(self.ask("collectors"), serial)
        self.assertEqual(self.ask("collectors", "--limit-modules=java.management"), serial)
        self.assertEqual(self.ask("collectors", "--gc=semispace"), "semispace: Semispace\n")
