"""The report in headless Chromium, and users' text in the page, the plots and the CSV."""

import csv
import json
import shlex

from browser import Browser
from harness import ENVIRONMENT, ESCAPADE, execute
from laboratory import SOURCE, LaboratoryTest

AWKWARD = ["=1+1", "a_b^c {d} @e \\n", "`touch ran`", "\"q\", 'r'", "</td><script>ran=1</script>&lt;", "é 100%s"]
SITES = "section:last-of-type"
PLOT_FONT_PIXELS = 13


class ReportTest(LaboratoryTest):
    def browse(self, name):
        browser = Browser()
        self.addCleanup(browser.close)
        browser.open(self.write("alone/report.html", self.read(name)))
        return browser

    def heap_column(self, browser):
        cells = f'document.querySelectorAll("{SITES} td:nth-child(4)")'
        return browser.evaluate(f"[...{cells}].map(cell => Number(cell.dataset.value))")

    def test_the_page_and_the_plots(self):
        programs = [self.program("echo" if index else "mixed", name, name=name, source_path=str(SOURCE.parent))
                    for index, name in enumerate(AWKWARD)]
        file = self.define(*programs, title=AWKWARD[4], modes=["inter"], heap_sizes=["8m", "9m"])
        self.escapade("experiment", file, "--out", "o `ut`")

        page = self.browse("o `ut`/report.html")
        self.assertIsNone(page.evaluate("window.ran"))
        self.assertEqual([url for url in page.requests[1:] if not url.startswith("data:")], [])
        self.assertEqual(page.evaluate("[...document.images].map(image => image.naturalWidth > 0)"), [True] * 5)
        self.assertEqual(page.texts("h1"), [AWKWARD[4]])
        self.assertLessEqual(set(AWKWARD), set(page.texts("td")))
        self.assertIn('Point point = new Point(); // stays if i < COUNT && "</td><script>"', page.texts("td"))
        self.assertEqual(shlex.split(page.texts("#command")[0]), ["escapade", "experiment", file, "--out", "o `ut`"])

        sizes = self.heap_column(page)
        self.assertNotEqual(sizes, sorted(sizes, reverse=True))
        for descending in (True, False):
            page.click(f"{SITES} th:nth-child(4) button")
            self.assertEqual(self.heap_column(page), sorted(sizes, reverse=descending))
        page.evaluate(f'document.querySelector("{SITES} input").focus()')
        page.send("Input.insertText", text="lab.publish:")
        shown = page.texts(f"{SITES} tbody tr:not([hidden])")
        self.assertEqual(["static field Lab.published" in row for row in shown], [True])
        self.assertEqual(page.problems, [])

        for plot in ("stack-share", "collections"):
            self.assertLessEqual(set(AWKWARD), {text.removesuffix(" (too little to count)")
                                                for text in self.plot_texts(f"o `ut`/{plot}.svg")})
        rows = list(csv.DictReader(self.read("o `ut`/results.csv").splitlines()))
        self.assertEqual([row["program"] for row in rows[::2]], ["'=1+1", *AWKWARD[1:]])
        self.assertEqual([shlex.split(row["arguments"])[1] for row in rows[::2]], AWKWARD)
        self.assertEqual(list(self.folder.rglob("ran")), [])

    def test_names_in_a_legend_and_on_an_axis(self):
        metric = " ".join(AWKWARD[1:4])
        file = self.define(*(self.program("echo", "-5", name=name) for name in AWKWARD), metric=metric, modes=["off"],
                           heap_sizes=["8m", "9m"])
        self.escapade("experiment", file, "--out=out")
        self.assertLessEqual({metric, f"A{metric[1:]} against heap size", *AWKWARD},
                             self.plot_texts("out/metric-by-heap.svg"))
        self.assertNotIn("Times are", self.read("out/report.html"))
        self.assertEqual(list(self.folder.rglob("ran")), [])

    def test_the_widest_table_fits_a_laptop_and_keeps_line_numbers_whole(self):
        file = self.define(self.program("mixed", source_path=str(SOURCE.parent)), modes=["inter"], oracle=True)
        self.escapade("experiment", file, "--out=out")
        page = self.browse("out/report.html")
        page.emulate(1280)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        self.assertEqual(page.texts(f"{SITES} th")[-1], "source")
        self.assertEqual(set(page.evaluate(
            "[...document.querySelectorAll('.scroll')].map(box => box.scrollWidth - box.clientWidth)")), {0})
        self.assertEqual(page.broken(r":\d+"), [])
        self.assertNotRegex(self.read("out/report.html"), r":\d*<wbr>\d")

    def test_sorting_moves_only_rows_that_are_alike(self):
        self.escapade("experiment", self.define(self.program("mixed"), self.program("echo"), modes=["inter"]), "--out=out")
        page, shares = self.browse("out/report.html"), "section:first-of-type"
        self.assertNotEqual(page.evaluate("getComputedStyle(document.querySelector('th button'), '::after').content"), "none")
        for order in (["echo", "mixed"], ["mixed", "echo"]):
            page.click(f"{shares} th button")
            self.assertEqual(page.texts(f"{shares} td:first-child"), [*order, "median", "mean"])

        self.escapade("compare", "--out=modes", "--escape=intra", "--no-oracle", "-cp", self.classes, "Lab", "echo")
        page.open(self.folder / "modes/report.html")
        rows = page.texts("section:nth-of-type(2) td:first-child")
        page.click("section:nth-of-type(2) th:nth-child(2)")
        self.assertEqual((rows[0], page.texts("section:nth-of-type(2) td:first-child")), ("own heap objects", rows))

    def test_the_command_shown_repeats_a_comparison_with_its_piped_input(self):
        self.escapade("compare", "--out=o ut", "--escape=intra", "--no-oracle", "-cp", self.classes, "Lab", "cat", input="é\n")
        command, = self.browse("o ut/report.html").texts("#command")
        (self.folder / "o ut/output-intra.txt").unlink()
        again = execute("sh", "-c", command, cwd=self.folder,
                        env={**ENVIRONMENT, "PATH": f"{ESCAPADE.parent}:{ENVIRONMENT['PATH']}"})
        self.assertEqual(again.returncode, 0, again.stderr)
        self.assertEqual((self.read("o ut/output-intra.txt"), self.read("o ut/standard-input.txt")), ("é\n", "é\n"))

    def test_a_finished_experiment_keeps_its_date(self):
        file = self.define(self.program("echo"), modes=["off"])
        self.escapade("experiment", file, "--out=out")
        stored, = (self.folder / "out/runs").iterdir()
        self.assertEqual(self.read_json(stored)["date"], self.read_json("out/results.json")["date"])
        stored.write_text(json.dumps({**self.read_json(stored), "date": "2001-02-03T04:05:06Z"}))
        self.assertIn("none is measured again", self.escapade("experiment", file, "--out=out").stderr)
        self.assertRegex("".join(self.browse("out/report.html").texts(".note")), "2001-02-03T04:05:06Z.*remove that folder")

    def test_a_report_explains_what_it_has_and_labels_what_failed(self):
        file = self.define(self.program("mixed"), self.program("throw", "no"), modes=["inter"], heap_sizes=["8m", "9m"])
        self.escapade("experiment", file, "--out=out", status=1)
        page = self.browse("out/report.html")
        self.assertNotRegex("".join(page.texts(".note")), "Possible|in main|collector")
        self.assertIn("throw (failed)", self.plot_texts("out/stack-share.svg"))
        self.assertLessEqual({"mixed", "throw", "every run failed"}, self.plot_texts("out/collections.svg"))

        for theme in ("light", "dark"):
            page.emulate(390, theme)
            self.assertEqual([page.lightness("th", "backgroundColor") < 0.5, page.lightness("td", "color") > 0.5,
                              "invert" in page.evaluate("getComputedStyle(document.images[0]).filter")],
                             [theme == "dark"] * 3)
        page.wait_until("[...document.images].every(image => image.complete && image.naturalWidth < 500)")
        self.assertEqual(page.evaluate("document.documentElement.scrollWidth > innerWidth"), False)
        self.assertGreater(PLOT_FONT_PIXELS * min(page.evaluate("[...document.images].map(i => i.width / i.naturalWidth)")), 10)
