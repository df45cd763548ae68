"""Timers and wakes beside busy threads. The program prints counts, which a slow host cannot raise."""

from pathlib import Path

from harness import NATIVE_REFLECTION, CommandTest, compiled

SOURCE = Path(__file__).parent / "threads" / "Busy.java"


class TimersTest(CommandTest):
    def lines(self, way, *options):
        return self.escapade("run", *options, "-cp", compiled([SOURCE]), "Busy", way).stdout.splitlines()

    def counts(self, way, *options):
        return {name: int(count) for name, count in map(str.split, self.lines(way, *options))}

    def test_work_in_c_counts_as_time_and_the_same_in_every_mode(self):
        counts = self.counts("work", "--escape=off", "-Xmx1g", NATIVE_REFLECTION)
        for name, rounds in counts.items():
            # 5 ms hold a few hundred passes over 256 KiB, or a few thousand system calls.
            self.assertIn(rounds, range(1, 50_000 if name.startswith("small") else 400), name)
        for mode in ("intra", "inter", "optimistic"):
            self.assertEqual(self.counts("work", f"--escape={mode}", "-Xmx1g", NATIVE_REFLECTION), counts, mode)

    def test_a_timer_goes_off_during_a_long_call_of_zlib(self):
        self.assertEqual(self.lines("longCall"), ["deflateBytesBytes", "true"])

    def test_a_timer_that_is_due_by_real_time_ends_a_slice_of_slow_natives(self):
        self.assertLess(self.counts("slowNative")["calls"], 5000)  # a whole slice has more than 10,000

    def test_a_woken_thread_does_not_wait_out_a_spinner(self):
        counts = self.counts("wakes")
        self.assertEqual(list(counts), ["unpark", "notify", "interrupt"])
        for name, spins in counts.items():
            self.assertLess(spins, 2000, name)  # a whole slice has more than 10,000

    def test_threads_that_wake_each_other_starve_no_other(self):
        self.assertEqual(self.lines("pingPong"), ["had a turn"])
