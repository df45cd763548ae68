"""The forms in which `analyze` reports, and its answers at the limits of its effort."""

import json

from harness import CommandTest, compiled

SHOP = """\
package shop;

class Shop {
    static class Box { Object item; }
    static Object shared;

    static void remember(Box box) { shared = box; }
    static Box wrap() { return new Box(); }

    static int order(java.util.List<Object> list) {
        Box box = new Box();
        box.item = new int[1];
        remember(box);
        list.add(new char[1]);
        return new long[2].length;
    }
}
"""
PATH = [(12, "allocated here"), (12, "it is stored in field shop.Shop$Box.item"), (11, "its holder is allocated here"),
        (13, "its holder is passed to shop.Shop.remember"), (7, "stored in static field shop.Shop.shared")]
REASON = "stored in static field shop.Shop.shared, in shop.Shop.remember"


class FormsTest(CommandTest):
    def analyze(self, *options):
        classes = compiled([self.write("my src/shop/Shop.java", SHOP)])
        return self.escapade("analyze", "--source-path=my src", *options, classes)

    def test_text(self):
        finished = self.analyze()
        self.assertEqual(finished.stdout.splitlines(), [f"my src/shop/Shop.java:{line}" for line in [
            "8: caller: shop.Shop$Box in shop.Shop.wrap: returned to the caller by shop.Shop.wrap",
            f"11: heap: shop.Shop$Box in shop.Shop.order: {REASON}",
            "13: note:   it is passed to shop.Shop.remember",
            "7: note:   stored in static field shop.Shop.shared",
            f"12: heap: int[] in shop.Shop.order: {REASON}",
            *(f"{line}: note:   {step}" for line, step in PATH[1:]),
            "14: heap (unproved): char[] in shop.Shop.order: reaches a call whose target is not known: java.util.List.add",
            "15: stack: long[] in shop.Shop.order: does not outlive the call of shop.Shop.order",
        ]])
        self.assertIn("5 sites under inter: 1 stack, 1 caller, 3 heap (1 of them unproved)", finished.stderr)

    def test_filters(self):
        self.assertIn("3 sites under inter: 0 stack, 0 caller, 3 heap", self.analyze("--heap-only").stderr)
        self.assertIn("1 site under intra: 0 stack, 0 caller, 1 heap",
                      self.analyze("--escape=intra", "--method=*.wr*").stderr)
        self.assertIn("2 sites under inter: 0 stack, 0 caller, 2 heap (0", self.analyze("--reason=static-field").stderr)
        self.assertIn("2 sites under inter: 1 stack, 1 caller, 0 heap",
                      self.analyze("--exclude-reason=static field,unknown-callee").stderr)
        self.assert_refused("'statik' is not a kind of reason; they are static field, ", "analyze", "--reason=statik", ".")

    def test_json(self):
        document = json.loads(self.analyze("--json").stdout)
        self.assertEqual((document["schema"], document["escape"]), (1, "inter"))
        self.assertEqual([(site["placement"], site["unproved"]) for site in document["sites"]],
                         [("caller", False), ("heap", False), ("heap", False), ("heap", True), ("stack", False)])
        site = document["sites"][2]
        self.assertEqual([site[key] for key in ("class", "method", "descriptor", "bci", "line", "type", "reason")],
                         ["shop.Shop", "order", "(Ljava/util/List;)I", 10, 12, "int[]", REASON])
        self.assertEqual([(step["line"], step["step"]) for step in site["path"]], PATH)
        self.assertEqual([site["path"][-1][key] for key in ("class", "method", "bci")], ["shop.Shop", "remember", 1])

    def test_sarif(self):
        document = json.loads(self.analyze("--sarif").stdout)
        self.assertEqual(document["version"], "2.1.0")
        (run,) = document["runs"]
        self.assertEqual([(result["ruleId"], result["level"]) for result in run["results"]],
                         [("caller", "note"), ("heap", "warning"), ("heap", "warning"), ("unproved", "note"),
                          ("stack", "note")])
        rules = run["tool"]["driver"]["rules"]
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
        result = run["results"][2]
        self.assertEqual(result["locations"][0]["physicalLocation"],
                         {"artifactLocation": {"uri": "my%20src/shop/Shop.java"}, "region": {"startLine": 12}})
        steps = [step["location"] for step in result["codeFlows"][0]["threadFlows"][0]["locations"]]
        self.assertEqual([(step["physicalLocation"]["region"]["startLine"], step["message"]["text"]) for step in steps],
                         PATH)

    def test_annotated_source(self):
        title, *lines = self.analyze("--annotate").stdout.splitlines()
        self.assertEqual(title, "== my src/shop/Shop.java")
        self.assertEqual([line[9:] for line in lines if line[:6].strip()], SHOP.splitlines())
        at = lines.index("    12 |         box.item = new int[1];")
        self.assertEqual([line[17:] for line in lines[at + 1:at + 6]],
                         [f"^ heap: int[] in shop.Shop.order: {REASON}",
                          *(f"    shop/Shop.java:{line}: {step}" for line, step in PATH[1:])])


class EffortTest(CommandTest):
    def test_past_each_limit_the_answer_is_heap_and_says_why(self):
        calls, holders, targets = 3000, 100, 170
        source = "\n".join([
            "class Limits { interface Sink { void take(Object item); } static class Holder {",
            *(f"Object f{i};" for i in range(holders)), "}",
            *(f"static void m{i}(Object a, Object b, Object c) {{ m{i + 1}(b, a, c); m{i + 1}(c, b, a); }}"
              for i in range(calls)),
            f"static void m{calls}(Object a, Object b, Object c) {{ }}",
            *(f"static Sink sink{i} = item -> {{ }};" for i in range(targets)),
            "static void far() { m0(new int[1], null, null); }",
            "static void wide(Sink sink) { sink.take(new int[1]); }",
            "static void nested() { Object item = new int[1]; Holder holder;",
            *(f"holder = new Holder(); holder.f{i} = item; item = holder;" for i in range(holders)), "} }"])
        sites = json.loads(self.escapade("analyze", "--json", compiled([self.write("Limits.java", source)])).stdout)
        verdicts = {site["method"]: (site["placement"], site["unproved"], site["reason"], len(site["path"]) > 1)
                    for site in sites["sites"] if site["type"] == "int[]"}
        self.assertEqual(verdicts, {
            "far": ("stack", False, "does not outlive the call of Limits.far", False),
            "wide": ("heap", True, "reaches a call with too many possible targets: Limits$Sink.take", True),
            "nested": ("heap", True, "the analysis reached its limit of effort in Limits.nested", True),
        })
