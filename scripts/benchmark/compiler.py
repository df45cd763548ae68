"""The benchmark's sections on the compiler."""

import re
import tempfile
from pathlib import Path
from typing import Any

from benchmark.machines import HEAP, JAVA, escapade
from benchmark.measure import Ratio, measure
from benchmark.methods import SHAPES, large_method_source
from benchmark.paced import Machine, in_steady_state
from benchmark.tables import heading, mean_row, row
from benchmark.turns import in_turns
from benchmark.workloads import REMOVED_PATTERNS, START_UPS_A_REPEAT, Settings, Workload, corpus_workloads, driver
from commands.harness import compiled, execute

TIERS = {"compiled": escapade("inter"), "-Xint": escapade("inter", "-Xint")}
WARM_UP_CALLS = 10  # the analysis can take all the seconds of the warm-up in the first
STEADY_MACHINES = {
    "-Xint": Machine(TIERS["-Xint"], 0),
    "compiled": Machine(TIERS["compiled"], 1.5, warm_up_calls=WARM_UP_CALLS),
    "compiled off": Machine(escapade("off"), 1.5, warm_up_calls=WARM_UP_CALLS),
    "C1": Machine([*JAVA, "-XX:TieredStopAtLevel=1"], 1, is_hotspot=True),
    "C2": Machine(JAVA, 4, is_hotspot=True),
}
STEADY_RATIOS = [("-Xint", "compiled"), ("compiled", "C1"), ("compiled", "C2"), ("compiled off", "C1"),
                 ("compiled off", "C2")]
TURNS_A_REPEAT = 3
PATTERN_ITERATIONS = 1_000_000
PATTERN_WARM_UP_SECONDS = 0.2
METHOD_SIZES = (1000, 4000, 15_000, 18_000)  # about so many instructions


def steady(settings: Settings) -> None:
    heading("The corpus in steady state: CPU ms of a call, and ratios of those times. Escapade runs under `inter` "
            "unless `off` is named. C1 and C2 are HotSpot's.", "Program", *STEADY_MACHINES,
            *map(" / ".join, STEADY_RATIOS))
    rows = []
    for workload in corpus_workloads(settings, repeat_count=1):
        found = in_steady_state(workload, STEADY_MACHINES, settings.repeats * TURNS_A_REPEAT)
        rows.append([found[above].over(found[below]) for above, below in STEADY_RATIOS])
        row(workload.name, *(f"{series.seconds * 1000:.1f}" for series in found.values()), *rows[-1])
    mean_row("geometric mean", rows, len(STEADY_MACHINES))


def whole(settings: Settings) -> None:
    heading(f"Whole runs under `inter`, compiling included, with the corpus at a repeat count of 2. Peaks are resident "
            f"MiB at {HEAP}.", "Program", "-Xint, CPU seconds", "Peak, compiled", "Peak, HotSpot JIT",
            "Time, compiled / -Xint", "Peak, compiled / HotSpot JIT")

    def add_row(workload: Workload, repeats: int) -> list[Ratio]:
        times = workload.run(TIERS, repeats, in_turns)
        ours, theirs = (series.peak_mib for series in workload.run({"ours": TIERS["compiled"], "JIT": JAVA}, 1).values())
        ratios = [times["compiled"].over(times["-Xint"]), Ratio([ours / theirs])]
        row(workload.name, f"{times['-Xint'].seconds:.3f}", f"{ours:.0f}", f"{theirs:.0f}", *ratios)
        return ratios

    mean_row("geometric mean", [add_row(workload, settings.repeats) for workload in corpus_workloads(settings)], 3)
    add_row(Workload("Hello world", driver("benchmarks", "Hello")), settings.repeats * START_UPS_A_REPEAT)


def large_method(shape: str, steps: int) -> tuple[Workload, int]:
    """The program, and the instructions of its large method."""
    with tempfile.TemporaryDirectory(prefix="escapade-bench-") as folder:
        source = Path(folder, "Large.java")
        source.write_text(large_method_source(shape, steps), encoding="utf-8")
        words = ["-cp", str(compiled([source])), "Large"]
    listing = execute(TIERS["compiled"][0], "disasm", Path(words[1], "Large.class"), check=True).stdout
    method = listing[listing.index(" work("):listing.index(" main(")]
    return Workload(shape, words), len(re.findall(r"^ +\d+: [a-z]", method, re.MULTILINE))


def is_compiled(workload: Workload) -> bool:
    run = execute(*TIERS["compiled"], "--show-compiled=Large.work", *workload.words, check=True)
    return "after layout" in run.stderr


def compiling(settings: Settings) -> None:
    heading("Compile time against the size of one generated method. It is elapsed time, the least of the runs.",
            "Shape", "Instructions", "Compiling, ms", "µs an instruction", "Multiple of the smallest method's µs")
    for shape in settings.chosen(SHAPES):
        trial_steps, costs = 200, []
        step_size = large_method(shape, trial_steps)[1] / trial_steps
        for size in METHOD_SIZES:
            workload, instructions = large_method(shape, round(size / step_size))
            if not is_compiled(workload):
                row(shape, f"{instructions:,}", "stays interpreted", "", "")
                continue
            checked = Workload(shape, workload.words, expected=measure([*JAVA, "-Xint", *workload.words]).output)
            least_ns = min(checked.stats(TIERS["compiled"])["compile_ns"] for _ in range(settings.repeats + 1))
            costs.append(least_ns / 1000 / instructions)
            row(shape, f"{instructions:,}", f"{least_ns / 1e6:.1f}", f"{costs[-1]:.2f}", f"{costs[-1] / costs[0]:.2f}")


def share_of(stats: Any, key: str) -> str:
    return f"{stats['stack'][key] / (stats['heap']['bytes'] + stats['stack']['bytes']):.1%}"


def scalars(settings: Settings) -> None:
    heading("The patterns that C2 of JDK 17 removes entirely, in steady state: speed as a multiple of `off`'s, all "
            "compiled. Shares are of the bytes of one whole run.", "Pattern", "Mode", "On the stack, -Xint",
            "On the stack", "As scalars", "off, ns an iteration", "Speed", "Speed with --no-scalars")
    rows = []
    for name in settings.chosen(REMOVED_PATTERNS):
        mode = REMOVED_PATTERNS[name]
        workload = Workload(name, driver("patterns", "Patterns", name, PATTERN_ITERATIONS))
        launchers = {"off": escapade("off"), "scalars": escapade(mode), "regions": escapade(mode, "--no-scalars")}
        machines = {label: Machine(words, PATTERN_WARM_UP_SECONDS) for label, words in launchers.items()}
        found = in_steady_state(workload, machines, settings.repeats * TURNS_A_REPEAT)
        interpreted, stats = workload.stats(escapade(mode, "-Xint")), workload.stats(escapade(mode))
        rows.append([found["off"].over(found[label]) for label in ("scalars", "regions")])
        row(name, mode, share_of(interpreted, "bytes"), share_of(stats, "bytes"), share_of(stats, "scalar_bytes"),
            f"{found['off'].seconds * 1e9 / PATTERN_ITERATIONS:.1f}", *rows[-1])
    mean_row("geometric mean", rows, 5)
