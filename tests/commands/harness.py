"""What the tests and the measuring scripts share: finding the command and compiling Java once."""

import fcntl
import hashlib
import json
import os
import re
import resource
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "experiments" / "data"
ESCAPADE = Path(os.environ.get("ESCAPADE", ROOT / "build" / "escapade")).resolve()
ENVIRONMENT = {**{k: v for k, v in os.environ.items() if k != "CLASSPATH"}, "LC_ALL": "C.UTF-8"}
# From JDK 18 on, reflection starts up method handles, whose weak tables make a program depend on when collections happen.
NATIVE_REFLECTION = "-Djdk.reflect.useNativeAccessorOnly=true"

Word = str | Path
Finished = subprocess.CompletedProcess[str]


def corpus_library(name: str) -> str:
    """The jar of a corpus program, by the first of its names that exists. Empty if it has none."""
    jars = (DATA / "corpus" / name / "classpath").read_text().strip().split(":")
    return next(filter(os.path.exists, jars), jars[-1])


def execute(*command: Word, **settings: Any) -> Finished:
    """Runs a command with its output captured. `settings` are those of subprocess.run."""
    settings = {"env": ENVIRONMENT, "timeout": 600, "input": "", **settings}
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **settings)


def escapade(*arguments: Word, **settings: Any) -> Finished:
    return execute(ESCAPADE, *arguments, **settings)


def limit(kind: int, hard: int, soft: int | None = None) -> Callable[[], None]:
    """A `preexec_fn` that limits one of the command's resources."""
    return lambda: resource.setrlimit(kind, (soft or hard, hard))


def jdk_home() -> Path:
    """The JDK at hand, which has the `javac` on PATH."""
    return Path(shutil.which("javac") or "javac").resolve().parents[1]


def jdk_version() -> int:
    return int(re.findall(r'JAVA_VERSION="(\d+)', (jdk_home() / "release").read_text(encoding="utf-8"))[0])


def class_version() -> int:
    """The newest major version of class files that the JDK at hand runs."""
    return jdk_version() + 44


def without_times(stats: Any) -> Any:
    """What two runs of one program must agree on."""
    if not isinstance(stats, dict):
        return stats
    return {key: without_times(value) for key, value in stats.items() if not key.endswith("_ns")}


def compiled(sources: Sequence[Path], class_path: str = "") -> Path:
    """The folder of classes for these sources. It is kept beside the command, keyed by their contents."""
    digest = hashlib.sha256(f"{jdk_version()} {class_path}".encode())
    for source in sources:
        digest.update(source.name.encode() + source.read_bytes())
    classes = ESCAPADE.parent / "tests" / "classes" / digest.hexdigest()[:16]
    classes.parent.mkdir(parents=True, exist_ok=True)
    with classes.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not classes.exists():
            partial = classes.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            options = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-g", "-proc:none", "-encoding", "UTF-8",
                       "-cp", class_path]
            javac = execute("javac", *options, "-d", partial, *sources)
            if javac.returncode != 0:
                raise RuntimeError(f"javac failed:\n{javac.stderr}")
            partial.rename(classes)
    return classes


class CommandTest(unittest.TestCase):
    """Each test has an empty folder, which is the command's current one."""

    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="escapade-test-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")
        return path

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def read_json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def escapade(self, *arguments: Word, status: int = 0, **settings: Any) -> Finished:
        """Runs the command and asserts its exit status."""
        finished = escapade(*arguments, **{"cwd": self.folder, **settings})
        self.assertEqual(finished.returncode, status, finished.stdout[-2000:] + finished.stderr[-4000:])
        return finished

    def assert_refused(self, cause: str, *arguments: Word, **settings: Any) -> None:
        self.assertIn(cause, self.escapade(*arguments, status=2, **settings).stderr)
