"""What `analyze` says of calls, of receivers in fields, of parameters and of nested jars, and its SARIF."""

import io
import json
import zipfile
from collections import defaultdict
from pathlib import Path

from agreement import fate, library_allocations
from harness import CommandTest, compiled

FOLDER = Path(__file__).parent / "calls"


def classes():
    return compiled(sorted(FOLDER.glob("*.java")))


class AnalyzeTest(CommandTest):
    def analyze(self, *options):
        return json.loads(self.escapade("analyze", "--json", *options, classes()).stdout)

    def calls(self, glob):
        found = defaultdict(set)
        for call in self.analyze(f"--method={glob}")["calls"]:
            found[call["method"]].add((call["type"].rpartition(".")[2], fate(call)))
        return found


class CallsTest(AnalyzeTest):
    def test_methods_with_no_site(self):
        document = self.analyze("--method=Hidden.count")
        self.assertEqual(document["sites"], [])
        self.assertEqual([(call["line"], call["via"], call["placement"]) for call in document["calls"][:4]],
                         [(8, "java.lang.Integer.valueOf", "heap"), (8, "java.lang.Integer.valueOf", "stack"),
                          (8, "java.lang.Long.valueOf", "heap"), (8, "java.util.HashMap.newNode", "heap")])
        node = document["calls"][3]
        self.assertEqual((node["callee"], node["type"], node["unproved"], node["reason"]),
                         ("java.util.Map.put", "java.util.HashMap$Node", False,
                          "stored in an object reachable from static field Hidden.COUNTS"))
        self.assertLessEqual({("String", "heap"), ("byte[]", "heap"), ("Object[]", "heap")}, self.calls("Hidden.*")["log"])

    def test_a_chain_of_calls_on_an_abstract_class(self):
        self.assertEqual([(call["callee"], call["type"], call["placement"])
                          for call in self.analyze("--method=BufferSlice.window")["calls"]],
                         [(f"java.nio.ByteBuffer.{name}", "java.nio.DirectByteBuffer", "caller")
                          for name in ("duplicate", "slice")])

    def test_everyday_calls(self):
        found = self.calls("Everyday.*")
        expected = {
            "boxKept": {("Integer", "heap")},
            "boxDropped": {("Integer", "stack")},
            "boxReturned": {("Long", "caller")},
            "boxCached": set(),
            "varargs": {("Integer", "stack"), ("Double", "stack")},
            "concatKept": {("byte[]", "heap")},
            "concatDropped": {("byte[]", "stack")},
            "substring": {("String", "stack"), ("byte[]", "stack")},
            "parse": set(),
            "iterator": {("ArrayList$Itr", "stack")},
            "entries": {("HashMap$EntryIterator", "stack")},
            "anyList": {("Iterator", "unproved")},
            "optional": {("Optional", "stack"), ("Integer", "stack")},
            "reference": {("ArrayList", "stack")},
            "field": {("Object[]", "caller")},
        }
        self.assertEqual({method: found[method] for method in expected}, expected)
        self.assertEqual({name for name, _ in found["matches"]}, {"Matcher", "int[]", "IntHashSet[]"})
        self.assertFalse([name for names in found.values() for name, _ in names if name.endswith(("Exception", "Error"))])

    def test_a_run_places_as_the_verdicts_say(self):
        self.escapade("run", "--escape=inter", "--callers", "--loading", "--stats=s.json", "-cp", classes(), "Everyday")
        allocations = library_allocations(self.analyze("--method=Everyday.*"), self.read_json("s.json"))
        claimed = {key: each for key, each in allocations.items()
                   if each.objects.total() >= 200 and each.fates in ({"heap"}, {"stack"})}
        self.assertGreater(len(claimed), 40)
        self.assertEqual({key: each.fates for key, each in claimed.items()},
                         {key: {each.objects.most_common()[0][0]} for key, each in claimed.items()})

    def test_the_text_joins_the_types_of_one_call(self):
        options = ["--method=Everyday.substring", "--method=Everyday.anyList", f"--source-path={FOLDER}", classes()]
        message = ("stack: java.lang.String, byte[] from java.lang.String.substring in Everyday.substring: "
                   "does not outlive the call of Everyday.substring")
        finished = self.escapade("analyze", *options)
        self.assertEqual(finished.stdout.splitlines()[0], f"{FOLDER}/Everyday.java:32: {message}")
        self.assertIn("3 allocations in calls: 2 stack, 0 caller, 1 heap (1 of them unproved)", finished.stderr)
        self.assertIn("3 calls with an unknown target", finished.stderr)
        self.assertIn(f"^ {message}", self.escapade("analyze", "--annotate", *options).stdout)
        self.assertEqual(self.escapade("analyze", "--no-calls", *options).stdout, "")

    def test_a_verdict_does_not_depend_on_other_questions(self):
        everything = self.analyze()["calls"]
        for method in "format", "localSet", "big", "stream":
            self.assertEqual(self.analyze(f"--method=Everyday.{method}")["calls"],
                             [call for call in everything if call["method"] == method])


class FieldsTest(AnalyzeTest):
    def test_the_stores_to_a_field_show_the_class_of_a_receiver(self):
        document = self.analyze("--method=Fields.to*")
        self.assertEqual({site["method"]: fate(site) for site in document["sites"]},
                         {"toShared": "heap", "toFixed": "caller", "toEither": "caller", "toReplaced": "unproved",
                          "toInjected": "unproved"})
        self.assertEqual({call["type"] for call in document["calls"] if call["method"] == "toEither"},
                         {"java.lang.Object[]", "java.util.LinkedList$Node"})
        self.assertEqual(document["unknown_calls"], 2)

    def test_parameters(self):
        self.assertNotIn("parameters", self.analyze("--method=Fields.fates"))
        parameters = self.analyze("--parameters", "--method=Fields.fates")["parameters"]
        self.assertEqual([(each["parameter"], fate(each), each["reason_kind"]) for each in parameters],
                         [("read", "stack", "does not escape"), ("kept", "heap", "static field"),
                          ("returned", "caller", "returned"), ("holder", "stack", "does not escape"),
                          ("stored", "caller", "parameter"), ("any", "unproved", "unknown callee")])
        self.assertIn("leaks: parameter kept of Fields.fates: stored in static field Fields.sink\n",
                      self.escapade("analyze", "--parameters", "--method=Fields.fates", classes()).stdout)

    def test_a_method_with_the_most_parameters(self):
        source = f"class Wide {{ static void m({', '.join(f'Object p{i}' for i in range(255))}) {{ }} }}"
        wide = compiled([self.write("Wide.java", source)])
        totals = self.escapade("analyze", "--parameters", "--method=Wide.m", wide).stderr
        self.assertIn("255 parameters: 255 do not leak", totals)


class ReceiversTest(AnalyzeTest):
    def fates_of_arrays(self):
        return {site["method"].removesuffix("$0").removeprefix("lambda$"): (fate(site), site["reason_kind"])
                for site in self.analyze("--method=Receivers.*")["sites"] if site["type"] == "int[]"}

    def test_an_origin_that_shows_a_few_classes(self):
        stays, goes_up = ("stack", "does not escape"), ("caller", "parameter")
        unknown, guessed = ("unproved", "unknown callee"), ("unproved", "guessed target")
        self.assertEqual(self.fates_of_arrays(),
                         {"either": stays, "renewed": stays, "getter": goes_up, "helper": goes_up, "captured": goes_up,
                          "eitherLeaks": guessed, "overridden": guessed, "fromNest": guessed, "swapped": guessed,
                          "fromHandle": unknown, "uncalled": unknown, "open": unknown})

    def test_receivers_inside_the_jdk(self):
        found = self.calls("Receivers.*")
        self.assertEqual(found["constant"], {("ImmutableCollections$ListItr", "stack")})
        self.assertLessEqual({("Long", "heap"), ("HashMap$Node", "heap")}, found["seen"])
        self.assertIn(("Matcher", "stack"), found["matches"])
        self.assertIn(("String", "stack"), found["joined"])
        self.assertEqual(found["path"], {("Path", "unproved")})

    def test_a_missing_library_is_named(self):
        built = compiled([self.write("App.java", "class App { static void m() { Absent.make(); } }"),
                          self.write("Absent.java", "class Absent { static Object make() { return new int[1]; } }")])
        (self.folder / "App.class").write_bytes((built / "App.class").read_bytes())
        self.assertIn("not found, such as Absent, have no verdict", self.escapade("analyze", "App.class").stderr)
        self.assertNotIn("not found", self.escapade("analyze", "-cp", built, "App.class").stderr)


class SarifTest(CommandTest):
    def run_of(self, *arguments, status=0):
        (run,) = json.loads(self.escapade("analyze", "--sarif", *arguments, status=status).stdout)["runs"]
        return run

    def test_only_a_real_escape_on_the_usual_path_is_a_warning(self):
        run = self.run_of("--heap-only", "--method=Noise*.*", classes())
        self.assertEqual({(result["locations"][0]["logicalLocations"][0]["fullyQualifiedName"], result["ruleId"],
                           result["level"]) for result in run["results"]
                          if result["ruleId"] not in ("unproved", "rare")},
                         {("Noise.remember", "heap", "warning"), ("Noise.check", "thrown", "note"),
                          ("Noise.lambda$static$0", "heap", "warning"), ("Noise.register", "set-up", "note"),
                          ("Noise.record", "thrown", "note"), ("Noise.instance", "set-up", "note"),
                          ("Noise.<clinit>", "set-up", "note"), ("Noise$Color.<clinit>", "set-up", "note")})
        self.assertEqual(run["invocations"], [{"executionSuccessful": True}])
        self.assertIn("informationUri", run["tool"]["driver"])
        for rule in run["tool"]["driver"]["rules"]:
            self.assertTrue(rule["fullDescription"]["text"] and rule["help"]["text"])

    def test_only_the_warnings(self):
        def warnings(run):
            return [result["partialFingerprints"] for result in run["results"] if result["level"] == "warning"]

        run = self.run_of("--warnings-only", "--parameters", "--method=Noise*.*", classes())
        self.assertEqual([result["level"] for result in run["results"]], ["warning"] * 4)
        self.assertEqual(warnings(run), warnings(self.run_of("--method=Noise*.*", classes())))

    def test_an_absolute_path_comes_with_the_working_folder(self):
        self.write("A.java", "class A { Object m() { return new int[1]; } }")
        folder = self.folder.resolve()
        run = self.run_of(folder / "A.java")
        self.assertEqual(run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
                         (folder / "A.java").as_uri())
        self.assertEqual(run["invocations"][0]["workingDirectory"], {"uri": f"{folder.as_uri()}/"})

    def test_a_bad_class_is_a_failed_invocation(self):
        self.write("Bad.class", "no class")
        self.assertEqual(self.run_of("Bad.class", status=2)["invocations"], [{"executionSuccessful": False}])

    def test_fingerprints_are_distinct_and_outlast_an_edit(self):
        def fingerprints(padding):
            source = f"class A {{ static Object o;{padding} static void m() {{{padding} o = new int[1]; o = new int[1]; }} }}"
            results = self.run_of(compiled([self.write("A.java", source)]))["results"]
            return [result["partialFingerprints"]["allocation/v1"] for result in results]

        before = fingerprints("")
        self.assertEqual(len(set(before)), 2)
        self.assertEqual(fingerprints("\n int unrelated = 1;"), before)

    def test_ranking(self):
        self.escapade("run", "--callers", "--stats=s.json", "-cp", classes(), "Everyday")
        results = self.run_of("--stats=s.json", "--method=Everyday.box*", "--method=Everyday.listOf", classes())["results"]
        self.assertEqual([result["properties"]["heapBytes"] for result in results], [300 * 24, 300 * 16, 0, 0, 0])
        self.assertAlmostEqual(results[0]["rank"], 100 * 300 * 24 / self.read_json("s.json")["heap"]["bytes"])
        self.write("other.json", "{}")
        self.assert_refused("other.json is not a file of run --stats", "analyze", "--stats=other.json", classes())

    def test_a_box_that_stays_is_not_ranked_with_the_one_that_is_kept(self):
        built = compiled([self.write("Two.java", """class Two { static Object kept; public static void main(String[] args) {
            for (int i = 1000; i < 1100; i++) { Integer dropped = i; kept = dropped + 1; } } }""")])
        self.escapade("run", "--callers", "--stats=s.json", "-cp", built, "Two")
        self.assertEqual([(result["ruleId"], result["properties"]["heapBytes"])
                          for result in self.run_of("--stats=s.json", built)["results"]], [("heap", 100 * 16), ("stack", 0)])


class NestedJarsTest(CommandTest):
    def pack(self, name, top, more=()):
        built = compiled([self.write("App.java", "class App { static void m() { Lib.keep(new int[1]); Lib.make(); } }"),
                          self.write("Lib.java", """class Lib { static Object kept; static void keep(Object o) { kept = o; }
                                                                static Object make() { return new long[1]; } }""")])
        library = io.BytesIO()
        with zipfile.ZipFile(library, "w", zipfile.ZIP_DEFLATED) as jar:
            jar.write(built / "Lib.class", "Lib.class")
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as jar:
            jar.write(built / "App.class", f"{top}/classes/App.class")
            for member, content in [(f"{top}/lib/lib.jar", library.getvalue()), *more]:
                jar.writestr(member, content)

    def verdicts(self, *arguments):
        document = json.loads(self.escapade("analyze", "--json", *arguments).stdout)
        return [(each["class"], each["type"], fate(each)) for each in document["sites"] + document["calls"]]

    def test_a_spring_boot_jar_and_a_war(self):
        self.pack("app.jar", "BOOT-INF")
        self.pack("app.war", "WEB-INF")
        with zipfile.ZipFile(self.folder / "app.war") as war:
            war.extractall(self.folder / "unpacked")
        for name in "app.jar", "app.war", "unpacked":
            self.assertEqual(self.verdicts(name), [("App", "int[]", "heap"), ("Lib", "long[]", "caller")])
            self.assertEqual(self.verdicts("--own-classes", name), [("App", "int[]", "heap"), ("App", "long[]", "stack")])

    def test_no_jar_is_skipped_in_silence(self):
        self.pack("app.jar", "BOOT-INF", [("BOOT-INF/lib/bad.jar", b"no jar"), ("agents/agent.jar", b"")])
        finished = self.escapade("analyze", "app.jar", status=2)
        self.assertIn("app.jar!/BOOT-INF/lib/bad.jar is damaged or is not a jar", finished.stderr)
        self.assertIn("app.jar holds agents/agent.jar, which is not read", finished.stderr)
        self.assertIn("2 sites", finished.stderr)


class GatesTest(CommandTest):
    def first(self, *options, case="fmt", status=0):
        return self.escapade("run", *options, "-cp", classes(), "First", case, status=status).stderr

    def test_the_assertion_lists_lines_with_the_largest_first(self):
        def listed(failure):
            return [line for line in failure.splitlines()[1:] if ": note: " not in line and line.startswith("First.java")]

        failure = self.first("--assert-no-heap=First.fmt", status=3)
        lines = listed(failure)
        self.assertEqual([*dict.fromkeys(line.split(":")[1] for line in lines)], ["8", "7", "6"])
        self.assertIn("long[] in First.fmt: 1000 objects, 816000 bytes on the heap", lines[0])
        self.assertRegex(lines[1], r"First.java:7: in First.fmt: \d+ objects, \d+ bytes on the heap, from \d+ sites")
        self.assertLess(len(lines), 10)
        self.assertIn("--warm-up=1 leaves it out", failure)
        self.assertIn("this is Escapade's placement", failure)
        warm = self.first("--assert-no-heap=First.fmt", "--warm-up=1", status=3)
        self.assertLess(len(listed(warm)), len(lines))
        self.assertNotIn("leaves it out", warm)

    def test_an_assertion_that_holds_says_whose_answer_it_is(self):
        self.assertIn("held for 1000 calls of First.local; this is Escapade's placement",
                      self.first("--assert-no-heap=First.local", case="twice"))

    def test_equal_stacks_are_merged_unless_their_lines_differ(self):
        def stacks(*options):
            self.first("--stacks=stacks", *options, case="twice")
            return [line for line in self.read("stacks").splitlines() if "First.twice" in line]

        self.assertEqual(stacks(), ["First.main;First.twice;int[] 48000"])
        self.assertEqual(stacks("--stack-lines"), [f"First.main:23;First.twice:{line};int[] 24000" for line in (13, 14)])
        self.assert_refused("--stack-lines needs --stacks", "run", "--stack-lines", "First")
