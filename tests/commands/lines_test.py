"""What each of the user's lines allocates: in --stats, and as compare shows it."""

from pathlib import Path

from harness import CommandTest, compiled

SOURCE = Path(__file__).parent / "lines" / "Lines.java"
LIST_BYTES = 200 * 100 * (24 + 16)  # a node and an Integer for each element


def line_of(text):
    return next(number for number, line in enumerate(SOURCE.read_text().splitlines(), 1) if text in line)


def own_bytes(line, place):
    return line[place]["bytes"] - line.get("loading", {}).get(place, {}).get("bytes", 0)


class LinesTest(CommandTest):
    def stats(self, *options):
        self.escapade("run", "--callers", "--stats=s.json", *options, "-cp", compiled([SOURCE]), "Lines")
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
