"""Times the commands that read a profile, on generated profiles of known size."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from building import WORKLOADS, built
from measuring import BenchmarkError, CapReached, measure
from recording import Series, Settings, count_stacks

FORMATS = ("text", "html", "json", "folded", "pprof")


@dataclass(frozen=True)
class Shape:
    name: str
    stacks_each: int
    processes: int

    @property
    def stacks(self) -> int:
        return self.stacks_each * self.processes


STACKS_70K = Shape("stacks-70k", 70_000, 1)
STACKS_1M = Shape("stacks-1m", 1_000_000, 1)
PROCESSES_200 = Shape("processes-200", 100, 200)
PROCESSES_2000 = Shape("processes-2000", 100, 2000)
SHAPES = [STACKS_70K, STACKS_1M, PROCESSES_200, PROCESSES_2000]

# For each shape, the runs of each command.
Readings = dict[Shape, dict[str, Series]]


def generate(shape: Shape, profile: Path, settings: Settings) -> None:
    """Record and report once, so that the names are stored before anything is timed."""
    program = [built(WORKLOADS / "stacks.c"), str(shape.stacks_each), str(shape.processes)]
    measure([str(settings.heapshape), "run", "--quiet", "-o", str(profile), "--", *program],
            settings.caps)
    if (count := count_stacks(profile, settings)) < shape.stacks:
        raise BenchmarkError(f"{shape.name}: the profile has only {count:,} stacks")


def arguments_by_command(old: str, new: str) -> dict[str, list[str]]:
    reports = {f"report {name}": ["report", new, "--format", name, "-o", "report.out"]
               for name in FORMATS}
    check = ["check", new, "--baseline", old, "--tolerance", "10", "--fail-on", "linear-growth"]
    return {**reports, "diff": ["diff", old, new], "check": check}


def time_command(arguments: list[str], settings: Settings) -> Series:
    command = [str(settings.heapshape), *arguments]
    try:
        runs = [measure(command, settings.caps) for _ in range(settings.repeats)]
    except CapReached as cap:
        return Series(capped=str(cap))
    return Series([run.seconds for run in runs], [run.peak_bytes for run in runs])


def time_reading(shape: Shape, settings: Settings) -> dict[str, Series]:
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, "old"), Path(scratch, "new")
        generate(shape, old, settings)
        generate(shape, new, settings)
        return {name: time_command(arguments, settings)
                for name, arguments in arguments_by_command(str(old), str(new)).items()}
