"""The options of `java`, from the command line and from the environment."""

import re
from pathlib import Path
from typing import Any

from harness import ENVIRONMENT, CommandTest, Finished, Word, compiled, execute, jdk_version

MIB = 1 << 20
JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]


class OptionsTest(CommandTest):
    path: list[Word]

    @classmethod
    def setUpClass(cls) -> None:
        cls.path = ["-cp", compiled([Path(__file__).parent / "launch" / "Optioned.java"])]

    def launch(self, *words: Word, **settings: Any) -> Finished:
        return self.escapade("run", *self.path, *words, **settings)

    def hotspot(self, *words: Word, **settings: Any) -> Finished:
        return execute("java", "-Xint", "-XX:+UseSerialGC", *self.path, *words, cwd=self.folder, **settings)

    def assert_as_hotspot(self, *words: Word, **settings: Any) -> str:
        expected = self.hotspot(*words, **settings)
        got = self.launch(*words, status=expected.returncode, **settings)
        self.assertEqual((got.stdout, got.stderr), (expected.stdout, expected.stderr))
        return got.stdout

    def stats(self, *words: Word, **settings: Any) -> Any:
        self.launch("--stats=stats.json", *words, "Optioned", "allocate", **settings)
        return self.read_json("stats.json")


class LauncherTest(OptionsTest):
    def test_versions(self) -> None:
        def without_machine(text: str) -> str:
            return re.sub(r".*64-Bit.* VM \(.*", "VM", text)

        for words in (["-version"], ["--version"], ["-version", "Absent"], ["-showversion", "Optioned", "properties", "a"],
                      ["--show-version", "Optioned", "properties", "a"]):
            with self.subTest(words):
                expected, got = self.hotspot(*words), self.launch(*words)
                self.assertIn("Escapade 64-Bit VM", got.stdout + got.stderr)
                self.assertEqual([without_machine(text) for text in (got.stdout, got.stderr)],
                                 [without_machine(text) for text in (expected.stdout, expected.stderr)])
        self.assertIn("Escapade", self.escapade("trace", "-version").stderr)

    def test_libraries_are_sought_where_this_jdk_seeks_them(self) -> None:
        question = ["-XshowSettings:properties", "-version"]
        ours, theirs = (re.findall(r"java\.library\.path = (?:\s*/.*)+", run.stderr)[0]
                        for run in (self.launch(*question), execute("java", *question)))
        self.assertEqual(ours, theirs)

    def test_other_questions(self) -> None:
        self.assertIn("    a = b\n", self.launch("-Da=b", "-XshowSettings:properties", "-version").stderr)
        self.assertIn("java.sql@", self.assert_as_hotspot("--limit-modules", "java.sql", "--list-modules"))
        self.assertIn("exports java.sql\n", self.launch("-d", "java.sql").stdout)
        self.assertEqual(self.assert_as_hotspot("--dry-run", "Optioned", "pid"), "")
        self.assert_refused("Absent", "run", "--dry-run", "Absent")

    def test_a_module_after_an_equals_sign(self) -> None:
        self.assertIn(f"jar {jdk_version()}", self.assert_as_hotspot("--module=jdk.jartool/sun.tools.jar.Main", "--version"))

    def test_native_access(self) -> None:
        self.assertEqual(self.assert_as_hotspot("--enable-native-access=ALL-UNNAMED", "Optioned", "properties"), "")
        warning = self.launch("--enable-native-access", "absent", "Optioned", "properties").stderr
        self.assertEqual(warning, self.hotspot("--enable-native-access", "absent", "Optioned", "properties").stderr)
        self.assertIn("Unknown module: absent", warning)

    def test_illegal_access_is_ignored_with_a_warning(self) -> None:
        words = ["--illegal-access=permit", "Optioned", "properties", "a"]
        self.assertIn("Ignoring option --illegal-access=permit", self.hotspot(*words).stderr)
        self.assertRegex(self.launch(*words).stderr, "ignoring --illegal-access=permit.*--add-opens")

    def test_the_machines_own_properties_cannot_be_replaced(self) -> None:
        names = [f"java.vm.{name}" for name in ("name", "version", "info", "vendor", "specification.name",
                                                "specification.vendor", "specification.version", "other")]
        for run in (self.hotspot, self.launch):
            values = run(*(f"-D{name}=x" for name in names), "Optioned", "properties", *names).stdout.splitlines()
            self.assertEqual([value == "x" for value in values], [False] * 7 + [True])

    def test_options_from_the_environment(self) -> None:
        self.write("more", "-Df=file")
        variables = {"JAVA_TOOL_OPTIONS": "-Da='x y' -Db=tool -Dc=tool -Dd=tool -De=\\#",
                     "JDK_JAVA_OPTIONS": ' -Db="jdk"  -Dc=jdk @more --add-modules java.sql', "_JAVA_OPTIONS": "-Dd=last"}
        output = self.assert_as_hotspot("-Dc=line", "-Dd=line", "Optioned", "properties", *"abcdef",
                                        env={**ENVIRONMENT, **variables})
        self.assertEqual(output.splitlines(), ["x y", "jdk", "line", "last", "\\#", "file"])

    def test_what_the_environment_may_not_hold(self) -> None:
        for text, cause in (("-jar", "-jar belongs on the command line"), ("Main", "'Main' is not an option"),
                            ("-Da='b", "unmatched quote"), ("-Xnothing", "unknown option '-Xnothing'")):
            with self.subTest(text):
                environment = {**ENVIRONMENT, "JDK_JAVA_OPTIONS": text}
                self.assertEqual(self.hotspot("Optioned", "pid", env=environment).returncode, 1)
                self.assertRegex(self.launch("Optioned", "pid", status=2, env=environment).stderr,
                                 f"escapade: JDK_JAVA_OPTIONS.*{cause}")

    def test_compare_takes_the_environment_once(self) -> None:
        environment = {**ENVIRONMENT, "JAVA_TOOL_OPTIONS": "-Da=b -XX:MaxHeapSize=24m"}
        self.escapade("compare", "--escape=off", "--no-oracle", "--out=out", *self.path, "Optioned", "properties", "a",
                      env=environment)
        self.assertEqual(self.read("out/output-off.txt"), "b\n")
        self.assertFalse((self.folder / "out/errors-off.txt").exists())
        self.assertEqual(self.read_json("out/results.json")["runs"][0]["max_heap_bytes"], 24 * MIB)

    def test_the_process_id_in_the_name_of_an_output(self) -> None:
        pid = self.launch("--stats=s%p.json", "--stacks=k%p", "-Xlog:gc:g%p.log", "Optioned", "pid").stdout.strip()
        self.assertEqual({path.name for path in self.folder.iterdir()}, {f"s{pid}.json", f"k{pid}", f"g{pid}.log"})
        pid = self.escapade("trace", "-o", "t%p", "--html=h%p", *self.path, "Optioned", "pid").stdout.strip()
        self.assertTrue(self.read(f"t{pid}") and self.read(f"h{pid}"))

    def test_what_cannot_be_done_is_refused_with_what_can(self) -> None:
        for option, advice in (("-Xbootclasspath/p:a", "--patch-module"), ("-verbose:jni", "-verbose:class"),
                               ("--stat=s.json", "did you mean --stats?"), ("-Xlog:safepoint", "as in -Xlog:gc"),
                               ("-javaagent:a.jar", "`escapade trace`"), ("--patch-module=a", "MODULE=PATH"),
                               ("-XX:MaxHeapSize=lots", "takes a size"), ("-XX:MaxRAMPercentage=101", "0 to 100"),
                               ("-XX:PrintGC=true", "-XX:+PrintGC"), ("-XX:PrintGC", "-XX:+NAME"),
                               ("-Xms20g", "-Xms must be at most 16g"), ("-Xmaxf0.5", "-Xms and -Xmx")):
            with self.subTest(option):
                self.assert_refused(advice, "run", option, *self.path, "Optioned", "pid")
        self.assertEqual(self.launch("-XX:+UseG1GC", "Optioned", "properties").stderr,
                         "escapade: ignoring HotSpot's option -XX:+UseG1GC; --gc chooses the collector\n")
        for option in ("-noverify", "-Xverify:none", "-Xshare:dump"):
            self.assertRegex(self.launch(option, "Optioned", "properties").stderr, f"ignoring .*{option}")


class BootPathTest(OptionsTest):
    def compile(self, folder: str, sources: dict[str, str], *options: str) -> None:
        files = [self.write(f"src-{folder}/{name}", text) for name, text in sources.items()]
        javac = execute(*JAVAC, *options, "-d", folder, *files, cwd=self.folder)
        self.assertEqual(javac.returncode, 0, javac.stderr)

    def test_appended_classes_are_the_boot_loaders_and_the_users(self) -> None:
        self.compile("boot", {"Extra.java": """package extra; public class Extra { public String toString() {
            java.util.function.Supplier<String> text = () -> "extra" + new int[2].length; return text.get(); } }"""})
        execute("jar", "-cf", "boot.jar", "-C", "boot", ".", cwd=self.folder)
        for entry in ("boot", "absent:boot.jar"):
            with self.subTest(entry):
                output = self.assert_as_hotspot(f"-Xbootclasspath/a:{entry}", "Optioned", "describe", "extra.Extra")
                self.assertEqual(output, "extra2 null true package extra true\n")
        self.launch("-Xbootclasspath/a:boot", "--stats=s.json", "Optioned", "describe", "extra.Extra")
        self.assertEqual({site["library"] for site in self.read_json("s.json")["sites"] if site["class"] == "extra.Extra"},
                         {False})

    def test_patches_replace_and_add_classes(self) -> None:
        self.compile("base", {
            "java/util/Stack.java": """package java.util; public class Stack<E> { static Object kept;
                public E push(E item) { kept = item; return item; } public String toString() { return "patched"; } }""",
            "java/fresh/Added.java": 'package java.fresh; public class Added { public String toString() { return ""; } }',
        }, "--patch-module=java.base=src-base")
        self.compile("sql", {"java/sql/Added.java": """package java.sql; public class Added {
            public String toString() { return "added"; } }"""}, "--patch-module=java.sql=src-sql")
        options = ["--patch-module", "java.base=base", "--patch-module=java.sql=sql",
                   "--add-exports=java.base/java.fresh=ALL-UNNAMED"]
        output = self.assert_as_hotspot(*options, "Optioned", "describe", "java.util.Stack", "java.fresh.Added",
                                        "java.sql.Added")
        self.assertRegex(output, r"^patched java.base true .*\n java.base true .*\nadded java.sql false ")

        self.write("Push.java", "class Push { void push() { new java.util.Stack<int[]>().push(new int[1]); } }")
        self.assertIn("Stack.kept", self.escapade("analyze", "--patch-module=java.base=base", "Push.java").stdout)
        self.assert_refused("java.base", "run", *options, "--patch-module=java.base=sql", *self.path, "Optioned", "pid")


class FlagsTest(OptionsTest):
    def test_switching_escape_analysis(self) -> None:
        def user_on_heap(stats: Any) -> int:
            return sum(site["heap"]["objects"] for site in stats["sites"] if site["type"] == "Optioned$User")

        self.assertEqual(user_on_heap(self.stats("-XX:-DoEscapeAnalysis")), 200_000)
        self.assertLess(user_on_heap(self.stats("-XX:+DoEscapeAnalysis")), 100_000)
        for words, mode in ((["-XX:-DoEscapeAnalysis", "-XX:+DoEscapeAnalysis"], "inter"),
                            (["--escape=optimistic", "-XX:+DoEscapeAnalysis"], "optimistic"),
                            (["--escape=optimistic", "-XX:-DoEscapeAnalysis"], "off"),
                            (["-XX:-DoEscapeAnalysis", "--escape=intra"], "intra"),
                            (["-XX:-EliminateAllocations", "-XX:+DoEscapeAnalysis"], "off")):
            with self.subTest(words):
                self.assertEqual(self.stats(*words)["escape"], mode)

    def hotspot_heap(self, *words: Word) -> int:
        return int(re.findall(r" MaxHeapSize += (\d+)", self.hotspot(*words, "-XX:+PrintFlagsFinal", "-version").stdout)[0])

    def test_the_heap_is_sized_as_hotspot_sizes_it(self) -> None:
        for words in (["-XX:MaxHeapSize=48m"], ["-Xmx64m", "-XX:MaxHeapSize=32m"], ["-XX:MaxHeapSize=32m", "-mx64m"],
                      ["-XX:MaxRAM=2g"], ["-XX:MaxRAM=200m"], ["-XX:MaxRAM=400m"], ["-XX:MaxRAM=1g", "-Xms300m"],
                      ["-XX:MaxRAM=2g", "-XX:MaxRAMPercentage=12.5"], ["-Xmx32m", "-XX:MaxRAMPercentage=50"]):
            with self.subTest(words):
                self.assertEqual(self.stats(*words)["max_heap_bytes"], self.hotspot_heap(*words))

    def test_the_default_heap_follows_the_memory(self) -> None:
        stats = self.stats()
        self.assertIs(stats["max_heap_is_default"], True)
        self.assertLessEqual(stats["max_heap_bytes"], self.hotspot_heap())  # java may miss a parent group's limit
        if stats["max_heap_bytes"] < 16 << 30:
            self.assertAlmostEqual(self.stats("-XX:MaxRAMPercentage=12.5")["max_heap_bytes"],
                                   max(stats["max_heap_bytes"] / 2, 126 * MIB), delta=2 * MIB)
        self.assertNotIn("max_heap_is_default", self.stats("-Xmx32m"))

    def test_the_cache_of_boxes(self) -> None:
        self.assertEqual(self.assert_as_hotspot("-XX:AutoBoxCacheMax=1000", "Optioned", "box"), "true false\n")

    def test_the_limit_on_direct_memory(self) -> None:
        output = self.assert_as_hotspot("-XX:MaxDirectMemorySize=3m", "Optioned", "direct")
        self.assertTrue(output.endswith("limit: 3145728)\n3\n"), output)


class LogTest(OptionsTest):
    COLLECT = ["-Xmx16m", "Optioned", "collect", "2"]

    @staticmethod
    def shape(log: str) -> list[str]:
        """What two machines agree on. HotSpot pads the level after it has warned of an old option."""
        lines = [line for line in log.splitlines() if re.search(r"Using Serial|Pause Full .*->", line)]
        return [re.sub(r" +\]", "]", re.sub(r"\d+", "0", line)) for line in lines]

    def files(self) -> dict[str, list[str]]:
        found = {re.sub(r"\d{2,}", "0", path.name): self.shape(path.read_text()) for path in self.folder.iterdir()}
        for path in self.folder.iterdir():
            path.unlink()
        return found

    def test_lines_and_files_are_hotspots(self) -> None:
        every = "time,utctime,uptime,timemillis,uptimemillis,timenanos,uptimenanos,hostname,pid,tid,level,tags"
        for words in (["-XX:+PrintGC"], ["-XX:+PrintGCDetails"], ["-XX:+PrintGC", "-XX:-PrintGC"], ["-Xlog:gc=debug"],
                      ["-Xlog:gc=warning"], ["-Xlog:GC*=info::tg,u"], ["-Xlog:gc::none"], [f"-Xlog:gc::{every}"],
                      ["-Xlog:gc", "-Xlog:disable"], ["-Xlog:disable", "-verbose:gc", "-Xlog:gc::level"],
                      ["-Xlog:gc*,gc=off"], ["-Xloggc:a.log", "-XX:+PrintGC"], ["-Xlog:gc:a%p-%t.log"],
                      ["-Xlog:gc", "-Xlog:gc:file=a.log:pid", '-Xlog:gc:file="b:c.log"::filecount=2,filesize=1m']):
            with self.subTest(words):
                expected = self.shape(self.hotspot(*words, *self.COLLECT).stdout), self.files()
                got = self.launch(*words, *self.COLLECT)
                self.assertEqual((self.shape(got.stderr), self.files()), expected)
                self.assertEqual((got.stdout, len(got.stderr.splitlines())), ("", len(expected[0])))
        self.assertEqual(len(self.shape(self.launch("-Xlog:gc:stdout", *self.COLLECT).stdout)), 3)

    def test_an_existing_log_is_kept(self) -> None:
        for option, names in (("-Xlog:gc:a", ["a", "a.0", "a.1", "a.2"]), ("-Xloggc:a", ["a", "a.0", "a.1", "a.2"]),
                              ("-Xlog:gc:a::filecount=2", ["a", "a.0", "a.1"]), ("-Xlog:gc:a::filecount=0", ["a"])):
            for run in (self.hotspot, self.launch):
                with self.subTest(option, run=run.__name__):
                    self.write("a", "old")
                    for _ in range(3):
                        run(option, *self.COLLECT)
                    self.assertEqual(sorted(path.name for path in self.folder.iterdir()), names)
                    self.assertEqual(len(names) == 4, len(names) > 1 and self.read("a.0") == "old")
                    self.assertEqual(len(self.files()["a"]), 3)

    def test_a_full_log_is_continued_in_a_new_file(self) -> None:
        self.launch("-Xlog:gc:a::filesize=1k,filecount=20", "-Xmx16m", "Optioned", "collect", "40")
        text = "".join(self.read(name) for name in ("a.00", "a.01", "a"))
        self.assertEqual(re.findall(r"GC\((\d+)\)", text), [str(n) for n in range(40)])

    def test_a_log_that_cannot_be_written_costs_no_other_result(self) -> None:
        self.assert_refused("/dev/full: No space left", "run", "-Xlog:gc:/dev/full", "--stats=s.json", *self.path,
                            *self.COLLECT)
        self.assertEqual(self.read_json("s.json")["collector"]["collections"], 2)
        self.assert_refused("cannot write no/a", "run", "-Xlog:gc:no/a", *self.path, *self.COLLECT)

    def test_what_is_not_logged_is_named(self) -> None:
        errors = self.launch("-Xlog:gc*,gc+age=trace,safepoint,jit=off", *self.COLLECT).stderr
        self.assertIn("ignoring gc+age=trace,safepoint in -Xlog", errors)
        self.assertEqual(len(self.shape(errors)), 3)
        for option, cause in (("gc=loud", "levels"), ("gc::colour", "'colour'"), ("gc:a::files=3", "filecount=N")):
            self.assert_refused(cause, "run", f"-Xlog:{option}", *self.path, *self.COLLECT)

    def test_classes(self) -> None:
        def sources(log: str) -> dict[str, str]:
            return dict(re.findall(r"^\[[\d.]+s\]\[info\]\[class,load\] (\S+) source: (.*)$", log, re.M))

        words = ["-Xshare:off", "-verbose:class", "Optioned", "describe", "java.sql.SQLException"]
        expected, got = sources(self.hotspot(*words).stdout), sources(self.launch(*words).stderr)
        for name in ("java.lang.Object", "java.sql.SQLException", "Optioned"):
            self.assertEqual(got[name], expected[name])
        self.assertIn("Optioned", sources(self.launch("-Xlog:class+load", "Optioned", "pid").stderr))
