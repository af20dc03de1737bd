#!/usr/bin/python3
"""Measure what heapshape costs, beside heaptrack, and print the figures as Markdown."""

import argparse
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

from catalog import CATALOG, SCALES
from measuring import BenchmarkError, CapReached, Caps
from profilers import Profiler, all_profilers, heapshape_in
from reading import SHAPES, Readings, time_reading
from recording import Comparison, Settings, compare
from tables import reading_tables, recording_tables
from targets import reading_targets, recording_targets, targets_table

GROUPS = {**{workload.name: workload.group for workload in CATALOG},
          **{shape.name: "reading" for shape in SHAPES}}
TOOLS = list(all_profilers(Path()))


def epilog() -> str:
    groups = (f"  {group}: " + " ".join(name for name in GROUPS if GROUPS[name] == group)
              for group in dict.fromkeys(GROUPS.values()))
    return "\n".join([
        "workloads, by group:", *groups, "", "a quick run:",
        "  %(prog)s PREFIX --tools heapshape,recorder --size small --repeats 3 lua 'depth-*'"])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog=epilog(),
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("prefix", type=Path, help="holds bin/heapshape and lib/libheapshape.so")
    parser.add_argument("patterns", nargs="*", default=["*"],
                        help="workloads or groups, with wildcards (default: all)")
    parser.add_argument("--tools", default=",".join(TOOLS),
                        help="native always runs (default: %(default)s)")
    parser.add_argument("--size", choices=SCALES, help="(default: both)")
    parser.add_argument("--inputs", choices=["tuning", "held-out"], default="tuning",
                        help="the programs' inputs; time the held-out ones only after tuning")
    parser.add_argument("--repeats", type=int, default=5, help="(default: %(default)s)")
    parser.add_argument("--memory-cap", type=float, default=4, metavar="GB",
                        help="for all the processes of a run (default: %(default)s)")
    parser.add_argument("--time-cap", type=float, default=120, metavar="SECONDS",
                        help="for each run (default: %(default)s)")
    options = parser.parse_intermixed_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if unknown := set(options.tools.split(",")) - set(TOOLS):
        parser.error(f"no tool is named {min(unknown)!r}; choose from {', '.join(TOOLS)}")
    if unmatched := [pattern for pattern in options.patterns if not matching([pattern])]:
        parser.error(f"no workload matches {unmatched[0]!r}; --help lists them")
    return options


def matching(patterns: list[str]) -> set[str]:
    return {name for name, group in GROUPS.items() for pattern in patterns
            if fnmatch(name, pattern) or fnmatch(group, pattern)}


def chosen_profilers(prefix: Path, names: list[str]) -> list[Profiler]:
    profilers = [profiler for name, profiler in all_profilers(prefix).items()
                 if name in ("native", *names)]
    if missing := [path for profiler in profilers for path in profiler.needs if not path.exists()]:
        raise BenchmarkError(f"{missing[0]} is missing")
    return profilers


def measure_recording(names: set[str], sizes: list[str], settings: Settings) -> list[Comparison]:
    comparisons = []
    for workload in (each for each in CATALOG if each.name in names):
        for size in sizes:
            print(f"timing {workload.name}, {size}", file=sys.stderr)
            comparisons.append(compare(workload, size, settings))
    return comparisons


def measure_reading(names: set[str], settings: Settings) -> Readings:
    readings = {}
    if any(profiler.name == "heapshape" for profiler in settings.profilers):
        for shape in (each for each in SHAPES if each.name in names):
            print(f"timing {shape.name}", file=sys.stderr)
            readings[shape] = time_reading(shape, settings)
    return readings


def main() -> None:
    options = parse_options()
    prefix, names = options.prefix.resolve(), matching(options.patterns)
    settings = Settings(heapshape_in(prefix), chosen_profilers(prefix, options.tools.split(",")),
                        options.inputs, options.repeats,
                        Caps(options.memory_cap * 1e9, options.time_cap))
    print(f"Inputs: {options.inputs}. Repeats: {options.repeats}. "
          "Ranges go from the best run to the worst.\n")

    # Each section prints as it ends, so that a failure in a later one loses nothing.
    sizes = [options.size] if options.size else list(SCALES)
    comparisons = measure_recording(names, sizes, settings)
    print(*recording_tables(comparisons), sep="\n", flush=True)
    readings = measure_reading(names, settings)
    print(*reading_tables(readings), sep="\n", flush=True)
    print(targets_table(recording_targets(comparisons) + reading_targets(readings)))


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, CapReached, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"benchmark: {error}")
