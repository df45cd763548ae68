"""A guess of the analysis is labelled, and has its path, wherever a run's reasons are shown."""

from pathlib import Path

from harness import compiled
from pages import PageTest

SOURCE = Path(__file__).parent / "defaults" / "Placeholder.java"
LAST_STEP = "stored in an object reachable from static field Placeholder.UNSET"


class ReasonsTest(PageTest):
    def test_every_command_shows_the_label_and_the_path(self):
        program = ["-cp", compiled([SOURCE]), "--source-path", SOURCE.parent, "Placeholder"]

        failure = self.escapade("run", "--assert-no-heap=Placeholder.use", *program, status=3).stderr
        self.assertRegex(failure, rf"long\[\] in .* on the heap \(unproved\): .*\n(.*Placeholder.java:\d+: note: .*\n)+")
        self.assertIn(f"note:   {LAST_STEP}\n", failure)

        output = self.escapade("compare", "--escape=inter", "--out=out", *program).stdout
        self.assertRegex(output, rf"\n +unproved: .*; the run saw no such escape\n( +Placeholder.*\n)+")
        self.assertIn(f": {LAST_STEP}\n", output)
        self.browser.open(self.folder / "out/report.html")
        self.assertRegex(self.browser.texts("td:has(details pre)")[0], rf"(?s)^unproved: .*no such escapepath.*{LAST_STEP}$")

        for mode in ("optimistic", "inter"):
            self.escapade("run", f"--escape={mode}", f"--stats={mode}.json", *program)
        self.assertRegex(self.escapade("diff", "optimistic.json", "inter.json", status=3).stdout,
                         rf"stack to heap +long\[\] in .*\n +unproved: .*\n( +Placeholder.*\n)*.*: {LAST_STEP}\n")

        self.open("--steps=100", *program)
        self.browser.evaluate("show(run.following(({notes}) => notes.some(note => note.unproved)))")
        self.assertIn("; unproved: ", self.browser.texts("#heap .reason")[0])
        self.browser.click("#heap .path summary")
        self.browser.press("ArrowRight")
        self.assertRegex(self.browser.texts("#heap .path[open]")[0], f"{LAST_STEP}$")
