"""Times one command, and ends it if it passes a cap."""

import contextlib
import os
import shlex
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from building import BENCH, built

WATCH_SECONDS = 0.25

# The user's own settings must not change what is measured.
ENVIRONMENT = {"PATH": os.environ["PATH"], "LC_ALL": "C"}


class BenchmarkError(Exception):
    """A run went wrong, so its time means nothing."""


class CapReached(Exception):
    """A run was ended for taking too much memory or time."""


@dataclass(frozen=True)
class Caps:
    resident_bytes: float
    seconds: float


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int
    output: bytes


def resident_bytes_of_group(group: int) -> int:
    pages = 0
    for process in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(ProcessLookupError, FileNotFoundError):
            if os.getpgid(int(process)) == group:
                pages += int(Path("/proc", process, "statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


def wait_within(process: subprocess.Popen[bytes], caps: Caps) -> None:
    """Watch from outside: under a resource limit, a cap could not be told from a crash."""
    deadline = time.monotonic() + caps.seconds
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(WATCH_SECONDS)
            return
        if resident_bytes_of_group(process.pid) > caps.resident_bytes:
            raise CapReached(f"capped at {caps.resident_bytes / 1e9:g} GB")
        if time.monotonic() > deadline:
            raise CapReached(f"capped at {caps.seconds:g} s")


def measure(command: list[str], caps: Caps) -> Measurement:
    """Run a command, which may start with NAME=VALUE words as in a shell."""
    with tempfile.TemporaryDirectory() as scratch:
        result, output, errors = (Path(scratch, name) for name in ("result", "output", "errors"))
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            process = subprocess.Popen(
                [built(BENCH / "stopwatch.c"), result, *command], env=ENVIRONMENT, cwd=scratch,
                stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, start_new_session=True)
        try:
            wait_within(process, caps)
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if process.returncode != 0:
            raise BenchmarkError(f"{shlex.join(command)} ended with status {process.returncode}\n"
                                 + errors.read_text(errors="replace")[-2000:])
        seconds, peak_bytes = result.read_text().split()
        return Measurement(float(seconds), int(peak_bytes), output.read_bytes())
