"""Judges the best runs against the project's performance targets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from statistics import geometric_mean

from reading import PROCESSES_200, PROCESSES_2000, STACKS_1M, STACKS_70K, Readings, Shape
from recording import Comparison, Series
from tables import table

# A smaller difference is noise, and at zero it would decide a geometric mean alone.
LEAST_ADDED_SHARE = 0.01
# Linear time, with room for the caches that a larger profile outgrows.
LINEAR_LIMIT = 1.25

# A figure for each workload or command, by its label.
Figures = dict[str, float]


@dataclass(frozen=True)
class Target:
    measure: str
    limit: float
    figures: Figures
    summary: Callable[[Figures], tuple[float, str]]


def worst(figures: Figures) -> tuple[float, str]:
    label = max(figures, key=figures.__getitem__)
    return figures[label], f"worst of {len(figures)}: {label}"


def mean(figures: Figures) -> tuple[float, str]:
    return geometric_mean(figures.values()), f"geometric mean of {len(figures)}"


def best_seconds(series: Series) -> float:
    return inf if series.capped else min(series.seconds)


def added_seconds(comparison: Comparison, profiler: str = "heapshape") -> float:
    native = comparison.native_seconds
    return max(best_seconds(comparison.series[profiler]) - native, LEAST_ADDED_SHARE * native)


def figures_of(comparisons: Iterable[Comparison], figure: Callable[[Comparison], float]) -> Figures:
    return {each.label: figure(each) for each in comparisons if "heapshape" in each.series}


def added_shares(comparisons: Iterable[Comparison], ours: str, peer: str) -> Figures:
    """A capped peer gives no figure. A capped run of ours is infinite, and misses the target."""
    return {each.label: added_seconds(each, ours) / added_seconds(each, peer)
            for each in comparisons if ours in each.series and each.finished(peer)}


def slowdown(comparison: Comparison) -> float:
    return best_seconds(comparison.series["heapshape"]) / comparison.native_seconds


def share_of_memory_allowance(comparison: Comparison) -> float:
    """Each stack counts once, however many threads use it, which is stricter than the target."""
    if not comparison.finished("heapshape"):
        return inf
    native, ours = (min(comparison.series[name].peak_bytes) for name in ("native", "heapshape"))
    return (ours - native) / (0.25 * native + 8e6 + 256 * comparison.stack_count)


def named(comparisons: list[Comparison], *names: str) -> list[Comparison]:
    return [each for each in comparisons if each.workload.name in names]


def thread_scaling(comparisons: list[Comparison]) -> Figures:
    """Every thread makes the same number of calls, so on two cores the times compare directly."""
    return {two.label: added_seconds(two) / added_seconds(one)
            for one in named(comparisons, "one-thread") for two in named(comparisons, "two-threads")
            if one.size == two.size and one.finished("heapshape")}


def recording_targets(comparisons: list[Comparison]) -> list[Target]:
    programs = [each for each in comparisons if each.workload.group == "programs"]
    shares = added_shares(programs, "heapshape", "recorder")
    loops = named(comparisons, "depth-10", "depth-50")
    starts = figures_of(named(comparisons, "start-exit"), lambda each: 1e3 * added_seconds(each))
    return [
        Target("Time added to programs, over heaptrack's recorder's", 1 / 10, shares, mean),
        Target("The same, on any one program", 1 / 4, shares, worst),
        Target("Slowdown of programs", 1.15, figures_of(programs, slowdown), mean),
        Target("Time added to the malloc/free loops, over the recorder's", 1 / 15,
               added_shares(loops, "heapshape", "recorder"), worst),
        Target("Cost of a call with two threads, over one thread's", 1.25,
               thread_scaling(comparisons), worst),
        Target("Memory added, over 25% + 8 MB + 256 B a stack", 1,
               figures_of(comparisons, share_of_memory_allowance), worst),
        Target("Time added to start and exit, ms", 1, starts, worst),
        Target("Time added by `run`, over `heaptrack` and `heaptrack_print`'s", 1 / 5,
               added_shares(programs, "heapshape-run", "heaptrack-print"), worst),
    ]


def seconds_by_command(readings: Readings, shape: Shape) -> Figures:
    return {command: best_seconds(series) for command, series in readings.get(shape, {}).items()}


def growth_over_linear(readings: Readings, small: Shape, large: Shape) -> Figures:
    before, after = seconds_by_command(readings, small), seconds_by_command(readings, large)
    return {command: after[command] / large.stacks / (before[command] / small.stacks)
            for command in after if before.get(command, inf) < inf}


def reading_targets(readings: Readings) -> list[Target]:
    return [
        Target("Reading 70,000 stacks, s", 0.5, seconds_by_command(readings, STACKS_70K), worst),
        Target("Time for each stack at 1,000,000, over that at 70,000", LINEAR_LIMIT,
               growth_over_linear(readings, STACKS_70K, STACKS_1M), worst),
        Target("Time for each process at 2,000, over that at 200", LINEAR_LIMIT,
               growth_over_linear(readings, PROCESSES_200, PROCESSES_2000), worst),
    ]


def target_row(target: Target) -> list[str]:
    start = [target.measure, f"{target.limit:.3g}"]
    if not target.figures:
        return [*start, "", "", "not measured"]
    figure, origin = target.summary(target.figures)
    return [*start, f"{figure:.3f}", origin, "met" if figure <= target.limit else "missed"]


def targets_table(targets: list[Target]) -> str:
    header = ["Measure", "At most", "Measured", "From", "Result"]
    return table("Targets, on the best runs", header, map(target_row, targets), "---")
