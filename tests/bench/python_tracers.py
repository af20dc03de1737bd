#!/usr/bin/python3
"""Measure what following Python's objects costs, beside memray and tracemalloc."""

import argparse
import sys
from pathlib import Path

from catalog import SCALES, Workload
from measuring import BenchmarkError, CapReached, Caps
from profilers import Profiler, all_profilers, heapshape_in
from recording import Comparison, Settings, compare
from tables import recording_tables, table
from targets import added_seconds

SCRIPTS = {"floats": "python/floats.py", "trees": "python/trees.py", "orders": "tuning/job.py",
           "syntax": "held-out/job.py"}
PEERS = ("memray", "tracemalloc")
LIMIT = 1 / 3


def profilers(prefix: Path, python: str) -> list[Profiler]:
    """Each launcher ends with the interpreter, since memray runs inside it."""
    preload = all_profilers(prefix)["heapshape"].launcher
    return [
        Profiler("native", lambda _: [python], writes_profile=False),
        Profiler("heapshape", lambda profile: [*preload(profile), python]),
        Profiler("memray", lambda profile: [python, "-m", "memray", "run", "--quiet", "-o",
                                            str(profile / "trace"), "--trace-python-allocators"]),
        Profiler("tracemalloc", lambda _: [python, "-X", "tracemalloc"], writes_profile=False),
    ]


def workload(name: str) -> Workload:
    return Workload(name, "programs",
                    lambda inputs, scale: [str(inputs / SCRIPTS[name]), str(scale)],
                    ("PYTHONHASHSEED=0",))


def verdict(comparison: Comparison) -> list[str]:
    peer = min(PEERS, key=lambda name: added_seconds(comparison, name))
    share = added_seconds(comparison) / added_seconds(comparison, peer)
    return [comparison.label, peer, f"{share:.2f}", "met" if share <= LIMIT else "missed"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="holds bin/heapshape and lib/libheapshape.so")
    parser.add_argument("python", type=Path, help="an interpreter that can import memray")
    parser.add_argument("--size", choices=SCALES, help="(default: both)")
    parser.add_argument("--repeats", type=int, default=5, choices=range(1, 100), metavar="N")
    options = parser.parse_args()
    prefix = options.prefix.resolve()
    settings = Settings(heapshape_in(prefix), profilers(prefix, str(options.python.absolute())),
                        ".", options.repeats, Caps(4e9, 120))
    comparisons = [compare(workload(name), size, settings)
                   for name in SCRIPTS for size in ([options.size] if options.size else SCALES)]
    print(*recording_tables(comparisons), sep="\n")
    print(table("Time added, as a share of what the faster peer adds",
                ["Workload", "Faster peer", "Share", "At most a third"], map(verdict, comparisons)))


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, CapReached, OSError) as error:
        sys.exit(f"benchmark: {error}")
