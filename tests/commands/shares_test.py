"""How a share was won, the limits that other systems have, and locks."""

from pathlib import Path
from typing import Any

from harness import CommandTest, compiled

SOURCES = sorted((Path(__file__).parent / "measure").glob("*.java"))


def nonzero(counts: list[int]) -> dict[int, int]:
    return {index: count for index, count in enumerate(counts) if count}


class SharesTest(CommandTest):
    def second_call(self, options: str, method: str, *arguments: str) -> Any:
        self.escapade("run", "--stats=s.json", f"--measure=Shares.{method}", "--warm-up=1", *options.split(),
                      "-cp", compiled(SOURCES), "Shares", method, *arguments)
        stats = self.read_json("s.json")
        for unit in ("objects", "bytes"):
            self.assertEqual(sum(stats["stack"][f"{unit}_by_distance"]), stats["stack"][unit])
        return stats

    def heap_reasons(self, stats: Any) -> dict[str, str]:
        return {site["type"]: site["reason_kind"] for site in stats["sites"] if site["heap"]["bytes"] > 0}

    def test_distances_are_exact_on_the_quick_path_and_are_the_oracles(self) -> None:
        stack = self.second_call("", "distances")["stack"]
        self.assertEqual(nonzero(stack["bytes_by_distance"]), {0: 160, 1: 320, 3: 320, 200: 320})
        self.assertEqual(nonzero(stack["objects_by_distance"]), {0: 10, 1: 10, 3: 10, 200: 10})
        watched = self.second_call("--oracle", "distances")
        self.assertEqual(watched["stack"], stack)
        self.assertEqual(watched["oracle"]["bytes_by_distance"], stack["bytes_by_distance"])

    def test_an_object_that_follows_a_parameter_has_its_distance(self) -> None:
        stack = self.second_call("--escape=optimistic", "followers")["stack"]
        self.assertEqual(nonzero(stack["bytes_by_distance"]), {0: 16, 2: 24, 50: 24})

    def test_max_distance_leaves_the_rest_on_the_heap(self) -> None:
        for limit, expected in ((0, {0: 160}), (3, {0: 160, 1: 320, 3: 320})):
            with self.subTest(limit):
                stats = self.second_call(f"--max-distance={limit}", "distances")
                self.assertEqual(nonzero(stats["stack"]["bytes_by_distance"]), expected)
                self.assertEqual((stats["max_distance"], stats["evicted"]["bytes"]), (limit, 0))
                self.assertEqual(set(self.heap_reasons(stats).values()), {"max distance"})

    def test_scalars_count_as_reused_in_a_loop_of_their_owner(self) -> None:
        stack = self.second_call("", "loop")["stack"]
        self.assertEqual((stack["bytes"], stack["scalar_bytes"], stack["reused_bytes"]), (560_000, 560_000, 560_000))

    def test_reuse_frees_all_but_a_loops_first_and_last_objects(self) -> None:
        stack = self.second_call("--no-scalars", "loop")["stack"]
        self.assertEqual((stack["bytes"], stack["reused_bytes"]), (560_000, 56 * stack["reused_objects"]))
        # What the pop freed was in the region at the end, each object behind its 8 bytes.
        self.assertIn(stack["objects"] - stack["reused_objects"], range(1, stack["peak_bytes"] // 64 + 1))

    def test_without_reuse_a_loop_fills_the_region(self) -> None:
        stack = self.second_call("--no-reuse", "loop")["stack"]
        self.assertEqual((stack["bytes"], stack["reused_bytes"]), (560_000, 0))
        self.assertGreaterEqual(stack["peak_bytes"], 10_000 * 64)
        stats = self.second_call("--no-reuse --region-size=64k", "loop")
        self.assertEqual(self.heap_reasons(stats), {"int[]": "region full"})

    def test_sizes_and_max_object(self) -> None:
        for options, largest in (("", (0, 4016)), ("--max-object=64", (4016, 0))):
            with self.subTest(options):
                stats = self.second_call(f"--sizes {options}", "sizes")
                rows = {row["max_bytes"]: (row["heap"]["bytes"], row["stack"]["bytes"]) for row in stats["sizes"]}
                self.assertEqual({size: row for size, row in rows.items() if any(row)},
                                 {16: (0, 16), 64: (0, 64), 128: (72, 0), 4096: largest})
        stats = self.second_call("--max-object=64", "sizes")
        self.assertEqual([site["heap"]["bytes"] for site in stats["sites"] if site["reason_kind"] == "max object"],
                         [4016])

    def test_lack_of_room_is_named_as_the_reason(self) -> None:
        for mode in ("inter", "optimistic"):
            with self.subTest(mode):
                stats = self.second_call(f"--escape={mode} --region-size=64k", "wrap", "20000")
                types = ("long[]", "java.lang.Object[]", "java.util.ArrayList")
                self.assertEqual(self.heap_reasons(stats), dict.fromkeys(types, "region full"))

    def test_locks(self) -> None:
        self.assertEqual(self.second_call("", "locks")["monitors"], {"enters": 8, "on_stack": 5})
        self.assertEqual(self.second_call("--escape=off", "locks")["monitors"], {"enters": 8, "on_stack": 0})
