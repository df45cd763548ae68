"""The benchmark's sections, but for the compiler's."""

from collections.abc import Callable, Iterable

from benchmark import compiler
from benchmark.machines import HEAP, INTERPRETED_MODES, INTERPRETERS, JAVA, MODES
from benchmark.measure import Ratio, interleave, measure, require_output
from benchmark.tables import Groups, group_rows, heading, mean_row, row
from benchmark.turns import in_turns
from benchmark.workloads import (ADVERSARIES, CHURN_COUNTS, OPTIMISTIC_PATTERNS, PROVABLE_PATTERNS, SIZES,
                                 START_UPS_A_REPEAT, Settings, Workload, corpus_names, corpus_workloads, driver,
                                 large_workloads, pattern_workloads, scaling_words)
from bytecode.javap import module_classes
from commands.harness import ESCAPADE, jdk_version

PEERS = {"HotSpot JIT": JAVA, **INTERPRETERS}
PLACING = ("inter", "optimistic")
SMALL_HEAP_MIB = 32
PARKED_THREADS = 100_000

CORPUS_GROUPS = {"geometric mean": corpus_names()}
PATTERN_GROUPS = {"geometric mean of those that `inter` places": PROVABLE_PATTERNS,
                  "geometric mean of those that `optimistic` places": PROVABLE_PATTERNS + OPTIMISTIC_PATTERNS}


def beside_peers(title: str, workloads: Iterable[Workload], repeats: int, groups: Groups) -> None:
    heading(f"{title}, interpreter against interpreter: CPU seconds of the peers, and the speed of each mode under "
            "-Xint as a multiple of that of the faster of HotSpot's interpreters.", "Program", *PEERS, *INTERPRETED_MODES)
    results, speeds = {}, {}
    for workload in workloads:
        found = results[workload.name] = workload.run(PEERS | INTERPRETED_MODES, repeats)
        faster = min((found[peer] for peer in INTERPRETERS), key=lambda series: series.seconds)
        speeds[workload.name] = [faster.over(found[mode]) for mode in INTERPRETED_MODES]
        row(workload.name, *(f"{found[peer].seconds:.3f}" for peer in PEERS), *speeds[workload.name])
    group_rows(groups, speeds, len(PEERS))
    heading(f"{title}: peak resident MiB at {HEAP}.", "Program", *PEERS, *INTERPRETED_MODES)
    for name, found in results.items():
        row(name, *(f"{series.peak_mib:.0f}" for series in found.values()))


def beside_off(title: str, workloads: Iterable[Workload], repeats: int, groups: Groups) -> None:
    """A second run of `off` shows how much the method itself scatters."""
    compared = {mode: MODES[mode] for mode in PLACING} | {"off again": MODES["off"]}
    heading(f"{title}: CPU time as a multiple of `off`'s, analysis and compiling included.", "Program",
            "off, seconds", *compared)
    costs = {}
    for workload in workloads:
        found = workload.run(MODES | compared, repeats, in_turns)
        costs[workload.name] = [found[label].over(found["off"]) for label in compared]
        row(workload.name, f"{found['off'].seconds:.3f}", *(f"{cost:.3f}" for cost in costs[workload.name]))
    group_rows(groups, costs, 1, ".3f")


def corpus(settings: Settings) -> None:
    beside_peers("The corpus at a repeat count of 2", corpus_workloads(settings), settings.repeats, CORPUS_GROUPS)


def patterns(settings: Settings) -> None:
    beside_peers("The patterns", pattern_workloads(settings), settings.repeats, PATTERN_GROUPS)


def placement(settings: Settings) -> None:
    beside_off("The corpus at a repeat count of 2", corpus_workloads(settings), settings.repeats, CORPUS_GROUPS)
    beside_off("The patterns", pattern_workloads(settings), settings.repeats, PATTERN_GROUPS)


def large(settings: Settings) -> None:
    beside_off("Large programs that run briefly", large_workloads(settings), settings.repeats, {})


def memory(settings: Settings) -> None:
    heading(f"The corpus at a repeat count of 2: peak resident MiB at -Xmx{SMALL_HEAP_MIB}m.", "Program", *MODES)
    launchers = {mode: [*words, f"-Xmx{SMALL_HEAP_MIB}m"] for mode, words in MODES.items()}
    for workload in corpus_workloads(settings):
        row(workload.name, *(f"{series.peak_mib:.0f}" for series in workload.run(launchers, 1).values()))


def startup(settings: Settings) -> None:
    workload = Workload("hello", driver("benchmarks", "Hello"))
    # HotSpot keeps its own collector: JDK 17 maps its archived objects only under that one, and starts faster so.
    peers = {"HotSpot JIT": ["java"], "HotSpot -Xint": ["java", "-Xint"]}
    found = workload.run(peers | MODES, settings.repeats * START_UPS_A_REPEAT)
    heading("Hello world, with HotSpot's defaults and class data sharing, and with Escapade's compiler on.", "Machine", "CPU ms",
            "Multiple of HotSpot -Xint's", "Peak MiB")
    for label, series in found.items():
        row(label, f"{series.seconds * 1000:.1f}", series.over(found["HotSpot -Xint"]), f"{series.peak_mib:.0f}")


def parked(settings: Settings) -> None:
    if jdk_version() < 21:
        print("\nThis JDK has no virtual threads.")
        return
    workload = Workload("parked", driver("benchmarks", "Parked", PARKED_THREADS))
    found = workload.run({"HotSpot JIT": JAVA} | MODES, settings.repeats)
    heading(f"{PARKED_THREADS:,} virtual threads that are parked at once.", "Machine", "CPU seconds", "Peak MiB")
    for label, series in found.items():
        row(label, f"{series.seconds:.1f}", f"{series.peak_mib:.0f}")


def adversaries(settings: Settings) -> None:
    heading("Programs written to defeat the predictor: CPU time under `optimistic` as a multiple of `off`'s.",
            "Program", "off, seconds", "optimistic / off", "off at ten times the size", "optimistic / off")
    for name in settings.chosen(ADVERSARIES):
        cells: list[object] = []
        for scale in (1, 10):
            workload = Workload(name, ["-Xss64m", *driver("benchmarks", "Adversaries", name, scale)])
            found = workload.run({mode: MODES[mode] for mode in ("off", "optimistic")}, settings.repeats, in_turns)
            cells += [f"{found['off'].seconds:.3f}", found["optimistic"].over(found["off"])]
        row(name, *cells)


def scaling(settings: Settings) -> None:
    heading("CPU time at ten times the size, as a multiple. A net figure has the time at size 0 taken from both sides.",
            "Dimension", "Size", *(f"{mode}{kind}" for mode in MODES for kind in ("", ", net")))
    for name in settings.chosen(SIZES):
        sizes = (0, SIZES[name], 10 * SIZES[name])
        commands = {f"{mode} {size}": [*launcher, *scaling_words(name, size)]
                    for mode, launcher in MODES.items() for size in sizes}
        found = interleave(commands, settings.repeats)
        for size in sizes:
            expected = measure([*JAVA, *scaling_words(name, size)]).output
            require_output(expected, name, {mode: found[f"{mode} {size}"] for mode in MODES})
        cells = []
        for mode in MODES:
            empty, small, large = (found[f"{mode} {size}"] for size in sizes)
            cells.append(large.over(small))
            cells.append(Ratio([(many.seconds - empty.seconds) / (few.seconds - empty.seconds)
                                for few, many in zip(small.samples, large.samples)]))
        row(name, f"{SIZES[name]:,}", *cells)


def unloading(settings: Settings) -> None:
    heading("Classes that are defined, used once and dropped, at -Xmx256m: CPU seconds and peak MiB.",
            "Kind", "Count", *MODES, "inter, a tenth as many")
    for name in settings.chosen(CHURN_COUNTS):
        cells = []
        for count, modes in ((CHURN_COUNTS[name], list(MODES)), (CHURN_COUNTS[name] // 10, ["inter"])):
            workload = Workload(name, ["-Xmx256m", *driver("benchmarks", "Churn", name, count)], expected=f"{count}\n")
            found = workload.run({mode: MODES[mode] for mode in modes}, settings.repeats)
            cells += [f"{series.seconds:.2f} s, {series.peak_mib:.0f} MiB" for series in found.values()]
        row(name, f"{CHURN_COUNTS[name]:,}", *cells)


def collector_work(workload: Workload, mode: str) -> tuple[int, int]:
    """Collections, and bytes traced and copied. Counts repeat exactly, so one run is enough."""
    counters = workload.stats([*MODES[mode], "-Xmn1m"])["collector"]
    return counters["collections"], counters["traced_bytes"] + counters["copied_bytes"]


def collector(settings: Settings) -> None:
    heading("Collector work on the corpus at -Xmn1m and a repeat count of 2, as a multiple of `off`'s.",
            "Program", "off: collections", "off: MiB traced and copied",
            *(f"{mode}: {measured}" for mode in PLACING for measured in ("collections", "bytes")))
    rows = []
    for workload in corpus_workloads(settings):
        baseline = collector_work(workload, "off")
        rows.append([Ratio([amount / base]) for mode in PLACING
                     for amount, base in zip(collector_work(workload, mode), baseline)])
        row(workload.name, baseline[0], f"{baseline[1] / 2**20:.1f}", *rows[-1])
    mean_row("geometric mean", rows, 2)


def analyze(settings: Settings) -> None:
    """javap has no way to take a whole module, so it gets the name of every class."""
    classes = module_classes("java.base")
    commands = {"javap -c -p": ["javap", "-J-XX:+UseSerialGC", "-c", "-p", *classes]}
    commands |= {f"analyze --escape={mode}": [str(ESCAPADE), "analyze", f"--escape={mode}", "java.base"]
                 for mode in ("intra", "inter")}
    found = interleave(commands, settings.repeats)
    heading(f"The {len(classes):,} classes of java.base.", "Command", "CPU seconds", "Multiple of javap's", "Peak MiB")
    for label, series in found.items():
        row(f"`{label}`", f"{series.seconds:.2f}", series.over(found["javap -c -p"]), f"{series.peak_mib:.0f}")


SECTIONS: dict[str, Callable[[Settings], None]] = {
    section.__name__: section
    for section in (startup, corpus, patterns, compiler.steady, compiler.whole, compiler.compiling, compiler.scalars,
                    placement, large, memory, parked, adversaries, scaling, unloading, collector, analyze)
}
