"""What the suites that test the recorder share."""

import contextlib
import os
import signal
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from harness import run

GNU = "-D_GNU_SOURCE"
NOBODY = 65534
AS_NOBODY = ["prlimit", f"--memlock={8 << 20}", "setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}",
             "--clear-groups"]

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can set this up")


def notices(report):
    return " ".join(report["notices"]).lower()


def programs_in(report):
    return {Path(process["command"][0]).name for process in report["processes"]}


def allocations_by_function(report):
    counts = Counter()
    for callsite in report["callsites"]:
        counts[callsite["function"]] += callsite["allocations"]
    return counts


def totals_of(report, function):
    """Each counter, summed over the callsites in `function`."""
    callsites = [c for c in report["callsites"] if c["function"] == function]
    return {counter: sum(c[counter] for c in callsites) for counter in report["totals"]
            if all(isinstance(c.get(counter), int) for c in callsites)}


def picked(counters, expected):
    """The part of `counters` that `expected` speaks of."""
    return {name: counters[name] for name in expected}


@contextlib.contextmanager
def started(*command, **options):
    """A running command with pipes, which is killed with its descendants if it has not ended."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    options = {**pipes, "text": True, "start_new_session": True, **options}
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def preloading(heapshape, profile):
    return ["env", f"LD_PRELOAD={heapshape.library}", f"HEAPSHAPE_OUT={profile}"]


@contextlib.contextmanager
def mounted(directory, *arguments):
    directory.mkdir()
    result = run(["mount", *arguments, directory], status=None)
    if result.returncode:
        pytest.skip(f"cannot mount here: {result.stderr}")
    try:
        yield directory
    finally:
        run(["umount", "--lazy", directory])


def mounted_overlay(scratch):
    """The file system of a Docker container."""
    layers = {layer: scratch / layer for layer in ("lowerdir", "upperdir", "workdir")}
    for directory in layers.values():
        directory.mkdir()
    options = ",".join(f"{layer}={directory}" for layer, directory in layers.items())
    return mounted(scratch / "overlay", "-t", "overlay", "-o", options, "overlay")
