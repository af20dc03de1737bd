"""The workloads, and the command that runs each."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from building import WORKLOADS, built

SCALES = {"small": 1, "large": 10}


@dataclass(frozen=True)
class Workload:
    name: str
    group: str
    # From the folder of inputs and the scale to the command.
    command: Callable[[Path, int], list[str]]
    variables: tuple[str, ...] = ()
    # A run of a millisecond needs more repeats than the rest.
    repeat_factor: int = 1


def script(interpreter: str, name: str) -> Callable[[Path, int], list[str]]:
    return lambda inputs, scale: [interpreter, str(inputs / name), str(scale)]


def compiled(name: str) -> Callable[[Path, int], list[str]]:
    return lambda inputs, scale: [built(inputs / name), str(scale)]


def sqlite(inputs: Path, scale: int) -> list[str]:
    return ["sqlite3", "-bail", "-init", "/dev/null", ":memory:",
            f".parameter set @scale {scale}", f'.read "{inputs / "job.sql"}"']


def jq(inputs: Path, scale: int) -> list[str]:
    return ["jq", "-cn", "--argjson", "scale", str(scale), "-f", str(inputs / "job.jq")]


def ask_compiler(question: str) -> str:
    return subprocess.check_output(["g++", question], text=True).strip()


def cc1plus(inputs: Path, scale: int) -> list[str]:
    """Run the compiler proper, since heaptrack would not follow the driver into it."""
    return [ask_compiler("-print-prog-name=cc1plus"), "-quiet", "-O2", "-D_GNU_SOURCE",
            "-imultiarch", ask_compiler("-print-multiarch"), "-frandom-seed=1",
            f"-DSCALE={scale}", str(inputs / "compiled.cc"), "-o", "-"]


def loop(name: str, kind: str, count: int, width: int) -> Workload:
    return Workload(name, "loops", lambda _, scale: [
        built(WORKLOADS / "loops.c"), kind, str(count * scale), str(width)])


CATALOG = [
    Workload("python", "programs", script("/usr/bin/python3", "job.py"),
             ("PYTHONMALLOC=malloc", "HEAPSHAPE_PYTHON=0", "PYTHONHASHSEED=0")),
    Workload("lua", "programs", script("lua5.4", "job.lua")),
    Workload("sqlite", "programs", sqlite),
    Workload("perl", "programs", script("perl", "job.pl"), ("PERL_HASH_SEED=0",)),
    Workload("jq", "programs", jq),
    Workload("cc1plus", "programs", cc1plus),
    Workload("containers", "programs", compiled("containers.cc")),
    Workload("rust", "programs", compiled("collections.rs")),
    loop("depth-10", "depth", 2_000_000, 10),
    loop("depth-50", "depth", 2_000_000, 50),
    loop("realloc-growth", "realloc", 1_000_000, 64),
    loop("one-thread", "threads", 2_000_000, 1),
    loop("two-threads", "threads", 2_000_000, 2),
    loop("producer-consumer", "handover", 1_000_000, 1000),
    loop("thread-churn", "thread-churn", 1000, 100),
    loop("fork-churn", "fork-churn", 200, 100),
    Workload("start-exit", "loops", lambda *_: [built(WORKLOADS / "loops.c"), "depth", "10", "1"],
             repeat_factor=10),
]
