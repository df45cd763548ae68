"""Times processes that take short turns on one processor.

A shared machine's speed drifts by more within a second than placement costs. Processes that alternate every few
milliseconds all meet the same drift, so the ratios of their times are steady even when the times are not.
"""

import os
import select
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from benchmark.measure import SCRATCH, Sample, Series, require_success
from commands.harness import ENVIRONMENT

TURN_SECONDS = 0.01  # long enough that refilling the caches is a small part of it


class Runner:
    """A process that runs only during its turns. Closing `resources` ends it."""

    def __init__(self, command: Sequence[str], folder: Path | None, resources: ExitStack) -> None:
        scratch = resources.enter_context(tempfile.TemporaryDirectory(prefix="escapade-bench-"))
        self.words = [scratch if word == SCRATCH else word for word in command]
        self.output = resources.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))
        self.errors = resources.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))
        self.process = resources.enter_context(subprocess.Popen(
            self.words, cwd=folder, env=ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=self.output, stderr=self.errors))
        resources.callback(self.process.kill)
        self.handle = os.pidfd_open(self.process.pid)
        resources.callback(os.close, self.handle)
        signal.pidfd_send_signal(self.handle, signal.SIGSTOP)

    def take_turn(self) -> Sample | None:
        """Returns the sample if the process has ended."""
        signal.pidfd_send_signal(self.handle, signal.SIGCONT)
        if not select.select([self.handle], [], [], TURN_SECONDS)[0]:
            signal.pidfd_send_signal(self.handle, signal.SIGSTOP)
            return None
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        self.output.seek(0)
        self.errors.seek(0)
        require_success(self.words, self.process.returncode, self.errors.read())
        return Sample(usage.ru_utime + usage.ru_stime, self.output.read())


def in_turns(commands: Mapping[str, Sequence[str]], repeats: int, folder: Path | None = None) -> dict[str, Series]:
    """Each repeat starts with another command."""
    labels, processors = list(commands), os.sched_getaffinity(0)
    found = {label: Series([]) for label in labels}
    for repeat in range(repeats):
        with ExitStack() as resources:
            os.sched_setaffinity(0, {max(processors)})
            resources.callback(os.sched_setaffinity, 0, processors)
            first = repeat % len(labels)
            running = {label: Runner(commands[label], folder, resources) for label in labels[first:] + labels[:first]}
            while running:
                for label in list(running):
                    if sample := running[label].take_turn():
                        found[label].samples.append(sample)
                        del running[label]
    return found
