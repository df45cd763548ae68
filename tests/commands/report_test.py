"""The report in headless Chromium, and users' text in the page, the plots and the CSV."""

import csv
import html
import json
import os
import re
import shlex
from xml.etree import ElementTree

from harness import execute
from laboratory import SOURCE, LaboratoryTest

AWKWARD = ["=1+1", "a_b^c {d} @e \\n", "`touch ran`", "\"q\", 'r'", "</td><script>ran=1</script>&lt;", "é 100%s"]

# Runs in the page, and leaves what it saw as the page's only text.
PROBE = """<script>
addEventListener("load", () => {
    const table = [...document.querySelectorAll("table")].find((each) => each.tHead.textContent.includes("source"));
    const headings = [...table.tHead.rows[0].cells], heap = headings.findIndex((cell) => cell.textContent === "heap");
    const column = () => [...table.tBodies[0].rows].map((row) => Number(row.cells[heap].dataset.value));
    const sorted = () => (headings[heap].querySelector("button").click(), column());
    const filter = table.closest("section").querySelector("input");
    const seen = {
        ran: window.ran ?? 0,
        scripts: document.scripts.length,
        links: [...document.querySelectorAll("[src], [href]")].map((each) => (each.src || each.href).slice(0, 5)),
        widths: [...document.images].map((image) => image.naturalWidth),
        texts: [...document.querySelectorAll("h1, td, #command")].map((each) => each.textContent),
        clicks: [sorted(), sorted()],
    };
    filter.value = "lab.publish:";
    filter.dispatchEvent(new Event("input"));
    seen.filtered = [...table.tBodies[0].rows].filter((row) => !row.hidden).map((row) => row.textContent);
    document.body.textContent = JSON.stringify(seen);
});
</script>"""


class ReportTest(LaboratoryTest):
    def browse(self, name):
        page = self.write("alone/report.html", self.read(name).replace("</body>", PROBE + "</body>"))
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", f"--user-data-dir={self.folder}/profile"]
        browser = execute("chromium", *flags, *["--no-sandbox"] * (os.geteuid() == 0), "--dump-dom", page.as_uri())
        self.assertEqual(browser.returncode, 0, browser.stderr)
        return json.loads(html.unescape(re.search(r"<body>(.*)</body>", browser.stdout, re.S).group(1)))

    def plot_texts(self, name):
        return {"".join(element.itertext()).strip() for element in ElementTree.parse(self.folder / name).iter()
                if element.tag.endswith("}text")}

    def test_the_page_and_the_plots(self):
        programs = [self.program("echo" if index else "mixed", name, name=name, source_path=str(SOURCE.parent))
                    for index, name in enumerate(AWKWARD)]
        file = self.define(*programs, title=AWKWARD[4], modes=["inter"], heap_sizes=["8m", "9m"])
        self.escapade("experiment", file, "--out", "o `ut`")

        seen = self.browse("o `ut`/report.html")
        self.assertEqual((seen["ran"], seen["scripts"], set(seen["links"])), (0, 2, {"data:"}))
        self.assertEqual([width > 0 for width in seen["widths"]], [True] * 5)
        self.assertEqual(seen["texts"][0], AWKWARD[4])
        self.assertLessEqual(set(AWKWARD), set(seen["texts"][1:]))
        self.assertIn('Point point = new Point(); // stays if i < COUNT && "</td><script>"', seen["texts"])
        self.assertEqual(shlex.split(seen["texts"][-1]), ["escapade", "experiment", file, "--out", "o `ut`"])
        descending, ascending = seen["clicks"]
        self.assertGreater(descending[0], descending[-1])
        self.assertEqual((descending, ascending), (sorted(ascending, reverse=True), sorted(descending)))
        self.assertEqual(["static field Lab.published" in row for row in seen["filtered"]], [True])

        for plot in ("stack-share", "collections"):
            self.assertLessEqual(set(AWKWARD), self.plot_texts(f"o `ut`/{plot}.svg"))
        rows = list(csv.DictReader(self.read("o `ut`/results.csv").splitlines()))
        self.assertEqual([row["program"] for row in rows[::2]], ["'=1+1", *AWKWARD[1:]])
        self.assertEqual([shlex.split(row["arguments"])[1] for row in rows[::2]], AWKWARD)
        self.assertEqual(list(self.folder.rglob("ran")), [])

    def test_names_in_a_legend_and_on_an_axis(self):
        metric = " ".join(AWKWARD[1:4])
        file = self.define(*(self.program("echo", "-5", name=name) for name in AWKWARD), metric=metric, modes=["off"],
                           heap_sizes=["8m", "9m"])
        self.escapade("experiment", file, "--out=out")
        self.assertLessEqual({metric, *AWKWARD}, self.plot_texts("out/metric-by-heap.svg"))
        self.assertEqual(list(self.folder.rglob("ran")), [])
