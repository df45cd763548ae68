"""What each of the user's lines allocates: in --stats, and as compare shows it."""

import re

from browser import Browser
from harness import CommandTest, compiled
from jit_cases import FOLDER

SOURCE, SHARED = FOLDER / "Lines.java", FOLDER / "Shared.java"
LIST_BYTES = 200 * 100 * (24 + 16)  # a node and an Integer for each element


def line_of(text):
    return next(number for number, line in enumerate(SOURCE.read_text().splitlines(), 1) if text in line)


def own_bytes(line, place):
    return line[place]["bytes"] - line.get("loading", {}).get(place, {}).get("bytes", 0)


class LinesTest(CommandTest):
    def stats(self, *options):
        self.escapade("run", "--callers", "--stats=s.json", *options, "-cp", compiled([SOURCE, SHARED]), "Lines")
        return self.read_json("s.json")

    def assert_adds_up(self, run):
        for place in ("heap", "stack", "evicted"):
            for unit in ("objects", "bytes"):
                self.assertEqual(sum(line[place][unit] for line in run["lines"]), run[place][unit], (place, unit))

    def test_evicted_bytes_stay_with_their_line(self):
        stats = self.stats("--escape=optimistic", "--loading", "--oracle")
        self.assert_adds_up(stats)
        lines = {line["line"]: line for line in stats["lines"]}
        self.assertEqual(lines[line_of("new short")]["heap"], {"objects": 80_000, "bytes": 80_000 * 96})
        added = lines[line_of("list.add")]
        self.assertEqual((added["class"], added["method"]), ("Lines", "build"))
        self.assertEqual(own_bytes(added, "heap") + own_bytes(added, "stack"), LIST_BYTES)
        self.assertGreater(own_bytes(added, "evicted"), 0)
        self.assertEqual(added["oracle"]["never_bytes"] - added.get("loading", {}).get("oracle", {}).get("never_bytes", 0),
                         LIST_BYTES)
        self.assertEqual({stats["sites"][part["site"]]["type"] for part in added["sites"]},
                         {"java.lang.Integer", "java.util.LinkedList$Node"})
        [node] = [site for site in stats["sites"] if site["type"] == "java.util.LinkedList$Node"]
        self.assertEqual([(caller["line"], caller["heap"]) for caller in node["callers"]], [(added["line"], node["heap"])])
        self.assertEqual(lines[0]["class"], "<machine>")

    def test_lines_of_names_the_users_code(self):
        stats = self.stats("--lines-of=Lines.main", "--loading")
        self.assert_adds_up(stats)
        self.assertEqual({line["method"] for line in stats["lines"]}, {"main", "<start>"})
        [call] = [line for line in stats["lines"] if line["line"] == line_of("build(100)")]
        self.assertEqual(own_bytes(call, "heap") + own_bytes(call, "stack"), LIST_BYTES + 200 * 32)

    def test_only_the_window_counts(self):
        stats = self.stats("--escape=optimistic", "--measure=Lines.build", "--warm-up=100")
        self.assert_adds_up(stats)
        self.assertEqual([line["heap"]["bytes"] + line["stack"]["bytes"] for line in stats["lines"]],
                         [100 * 32, LIST_BYTES // 2])

    def compare(self, *words):
        return self.escapade("compare", "--out=out", "--source-path", FOLDER, "-cp", compiled([SOURCE, SHARED]), *words).stdout

    def test_compare_leads_with_the_line_that_allocates_most(self):
        output = self.compare("--escape=optimistic", "Lines")
        self.assertRegex(output, rf"\n\nYour lines.*\nline +allocated +optimistic +possible.*\n"
                                 rf"Lines.main:{line_of('new short')} +7\.3 MiB +0\.0% +0\.0% .*\n"
                                 r" +\| for .* new char\[40\]; }\n +\w+\[\], 1 of 4 sites: stored in static field Lines.sink")
        self.assertLess(output.index("Your lines"), output.index("The whole run"))
        self.assertEqual([int(line) for line in re.findall(r"^Lines\.\w+:(\d+)", output, re.M)],
                         [line_of(text) for text in ("new short", "new long", "new double", "new float", "list.add")])
        results = self.read_json("out/results.json")
        for run in results["runs"] + results["oracle_runs"]:
            self.assert_adds_up(run)

    def test_each_line_has_its_own_reason_and_its_source(self):
        self.compare("--escape=inter", "Shared")
        page = Browser()
        self.addCleanup(page.close)
        page.open(self.folder / "out/report.html")
        table = "section:first-of-type"
        rows = dict(zip(page.texts(f"{table} tbody td:first-child"), page.texts(f"{table} tbody td:last-child")))
        self.assertEqual(list(rows), ["Shared.one:6", "Shared.local:5", "Shared.other:7"])
        for line, reason in zip(rows, ("static field Shared.first", "outlive the call of Shared.local", "static field Shared.second")):
            self.assertIn(reason, rows[line])
        *parts, total = page.evaluate(f"[...document.querySelectorAll('{table} td:nth-child(2)')].map(c => +c.dataset.value)")
        run = self.read_json("out/results.json")["runs"][-1]
        self.assertEqual([parts[:3], sum(parts), total],
                         [[320_000, 160_000, 160_000], *[run["heap"]["bytes"] + run["stack"]["bytes"]] * 2])

        page.click(f"{table} summary")
        self.assertRegex(page.texts(f"{table} details[open] li")[0], r"^Integer in Integer.valueOf:\d+: 312.5 KiB, 0.0% off")
        page.click(f"{table} a")
        self.assertEqual(page.texts(":target > :not(p)"), ["312.5 KiB", "0.0%", "6", SHARED.read_text().splitlines()[5]])
        self.assertEqual(page.texts(".listing code"), SHARED.read_text().splitlines())
        self.assertEqual((page.evaluate("window.ran"), page.problems), (None, []))
