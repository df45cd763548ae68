"""The commands that start each machine, by its label in the tables."""

from commands.harness import ESCAPADE, jdk_home

HEAP = "-Xmx512m"
JAVA = ["java", "-XX:+UseSerialGC", HEAP]
INTERPRETERS = {"HotSpot -Xint": [*JAVA, "-Xint"]}
if (jdk_home() / "lib" / "zero").is_dir():
    INTERPRETERS["HotSpot -zero"] = ["java", "-zero", *JAVA[1:]]


def escapade(mode: str, *options: str) -> list[str]:
    return [str(ESCAPADE), "run", HEAP, f"--escape={mode}", *options]


MODES = {mode: escapade(mode) for mode in ("off", "inter", "optimistic")}
INTERPRETED_MODES = {f"{mode} -Xint": escapade(mode, "-Xint") for mode in MODES}
