"""Runs a workload under each profiler in turn, and checks that each run was sound."""

import json
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from building import WORKLOADS
from catalog import SCALES, Workload
from measuring import BenchmarkError, CapReached, Caps, measure
from profilers import Profiler


@dataclass(frozen=True)
class Settings:
    heapshape: Path
    profilers: list[Profiler]
    inputs: str
    repeats: int
    caps: Caps


@dataclass
class Series:
    """One profiler's runs of one workload."""
    seconds: list[float] = field(default_factory=list)
    peak_bytes: list[int] = field(default_factory=list)
    profile_bytes: list[int] = field(default_factory=list)
    capped: str | None = None


@dataclass
class Comparison:
    """Every profiler's runs of one workload at one size."""
    workload: Workload
    size: str
    series: dict[str, Series]
    native_output: bytes | None = None
    stack_count: int = 0

    @property
    def label(self) -> str:
        return f"{self.workload.name}, {self.size}"

    @property
    def native_seconds(self) -> float:
        return min(self.series["native"].seconds)

    def finished(self, *profilers: str) -> bool:
        return all(name in self.series and not self.series[name].capped for name in profilers)


def disk_bytes(directory: Path) -> int:
    """Count blocks, since a profile may be a sparse file."""
    return sum(path.stat().st_blocks * 512 for path in directory.rglob("*"))


def count_stacks(profile: Path, settings: Settings) -> int:
    """Refuse an incomplete profile too: a recorder that gave up would look fast."""
    command = [str(settings.heapshape), "report", str(profile), "--format", "json", "--top", "1"]
    report = json.loads(measure(command, settings.caps).output)
    if not report["complete"]:
        raise BenchmarkError(f"heapshape's profile is incomplete: {report['notices']}")
    return int(report["stack_count"])


def check_output(comparison: Comparison, profiler: Profiler, output: bytes) -> None:
    if comparison.native_output is None:
        comparison.native_output = output
    elif profiler.program_output(output) != comparison.native_output:
        raise BenchmarkError(
            f"{comparison.label}: the output with {profiler.name} is not the first native run's")


def run_once(comparison: Comparison, profiler: Profiler, command: list[str],
             settings: Settings) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        profile = Path(scratch)
        launcher = [*comparison.workload.variables, *profiler.launcher(profile)]
        steps = [measure([*launcher, *command], settings.caps)]
        check_output(comparison, profiler, steps[0].output)
        if profiler.reporter:
            steps.append(measure(profiler.reporter(profile), settings.caps))
        profile_bytes = disk_bytes(profile)
        if profiler.writes_profile and not profile_bytes:
            raise BenchmarkError(f"{comparison.label}: {profiler.name} wrote no profile")
        if profiler.name == "heapshape" and not comparison.stack_count:
            comparison.stack_count = count_stacks(profile, settings)
    series = comparison.series[profiler.name]
    series.seconds.append(sum(step.seconds for step in steps))
    series.peak_bytes.append(max(step.peak_bytes for step in steps))
    series.profile_bytes.append(profile_bytes)


def compare(workload: Workload, size: str, settings: Settings) -> Comparison:
    """Interleave the profilers, so that a slow spell of the machine falls on all of them."""
    profilers = [each for each in settings.profilers if workload.group in each.groups]
    comparison = Comparison(workload, size, {profiler.name: Series() for profiler in profilers})
    command = workload.command(WORKLOADS / settings.inputs, SCALES[size])
    for _ in range(settings.repeats * workload.repeat_factor):
        for profiler in filter(lambda each: comparison.finished(each.name), profilers):
            try:
                run_once(comparison, profiler, command, settings)
            except CapReached as cap:
                if profiler.name == "native":
                    raise BenchmarkError(f"{comparison.label}: the native run was {cap}") from cap
                comparison.series[profiler.name].capped = str(cap)
    return comparison
