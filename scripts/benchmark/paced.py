"""Times single calls of a main method, in processes that have warmed up.

The processes stay alive and take turns call by call, so that all meet the same drift of the machine's speed. A call's
time is the CPU time of the whole process, read from outside, so collecting and late compiling are part of it.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmark.measure import SCRATCH, Failure, Sample, Series, require_output, require_success
from benchmark.workloads import Workload
from commands.harness import DATA, ENVIRONMENT, compiled

END_OF_CALL = b"\f\n"
LEAST_WARM_UP_CALLS = 2
# HotSpot has settled once its compilers take so small a share of a stretch of CPU time.
STRETCH_SECONDS, SETTLED_SHARE, MOST_STRETCHES = 1.0, 0.1, 60
USER_AND_SYSTEM_TICKS = slice(11, 13)  # among the fields that follow a thread's name
TURN_SECONDS = 0.1  # a turn is as many calls as fill this, so that it has its share of the collections


@dataclass(frozen=True)
class Machine:
    launcher: Sequence[str]
    warm_up_seconds: float  # of CPU time
    is_hotspot: bool = False  # it then goes on until it has settled
    warm_up_calls: int = LEAST_WARM_UP_CALLS  # however long these take


class Caller:
    """A process that calls main when it is told to. Closing `resources` ends it."""

    def __init__(self, launcher: Sequence[str], workload: Workload, resources: ExitStack) -> None:
        scratch = resources.enter_context(tempfile.TemporaryDirectory(prefix="escapade-bench-"))
        option, class_path, *program = (scratch if word == SCRATCH else word for word in workload.words)
        self.words = [*launcher, option, f"{class_path}:{compiled([DATA / 'benchmarks' / 'Paced.java'])}", "Paced",
                      *program]
        self.errors = resources.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))
        self.process = resources.enter_context(subprocess.Popen(
            self.words, bufsize=0, cwd=workload.folder, env=ENVIRONMENT, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=self.errors))
        resources.callback(self.process.kill)

    def seconds(self) -> float:
        """Linux numbers a process's CPU clock so; Python has no clock_getcpuclockid."""
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def compiling_seconds(self) -> float:
        ticks = 0
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
                name, _, fields = (thread / "stat").read_bytes().rpartition(b")")
                if b"CompilerThre" in name:
                    ticks += sum(map(int, fields.split()[USER_AND_SYSTEM_TICKS]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def call(self) -> str:
        """Returns what the call printed."""
        assert self.process.stdin and self.process.stdout
        os.write(self.process.stdin.fileno(), b"\n")
        output = b""
        while not output.endswith(END_OF_CALL):
            if not (more := os.read(self.process.stdout.fileno(), 1 << 16)):
                status = self.process.wait()
                self.errors.seek(0)
                require_success(self.words, status, self.errors.read())
                raise Failure(f"main did not return in: {' '.join(self.words)}")
            output += more
        return output.removesuffix(END_OF_CALL).decode(errors="replace")

    def call_for(self, seconds: float, least_calls: int = 1) -> Sample:
        """The mean time of a call, and the output of the last."""
        start, calls, output = self.seconds(), 0, ""
        while calls < least_calls or self.seconds() < start + seconds:
            output = self.call()
            calls += 1
        return Sample((self.seconds() - start) / calls, output)

    def settle(self) -> bool:
        for _ in range(MOST_STRETCHES):
            start, compiling = self.seconds(), self.compiling_seconds()
            self.call_for(STRETCH_SECONDS, LEAST_WARM_UP_CALLS)
            if compiling > 0 and self.compiling_seconds() - compiling < SETTLED_SHARE * (self.seconds() - start):
                return True
        return False


def in_steady_state(workload: Workload, machines: Mapping[str, Machine], turns: int) -> dict[str, Series]:
    """The workload's words begin with -cp and its path. Every other round runs backwards."""
    found = {label: Series([]) for label in machines}
    with ExitStack() as resources:
        callers = {}
        for label, machine in machines.items():
            callers[label] = Caller(machine.launcher, workload, resources)
            callers[label].call_for(machine.warm_up_seconds, machine.warm_up_calls)
            if machine.is_hotspot and not callers[label].settle():
                print(f"{workload.name}: {label} is still compiling, so its time is too high.", file=sys.stderr)
        for turn in range(turns):
            for label in list(callers)[:: -1 if turn % 2 else 1]:
                found[label].samples.append(callers[label].call_for(TURN_SECONDS))
    require_output(workload.expected or next(iter(found.values())).samples[0].output, workload.name, found)
    return found
