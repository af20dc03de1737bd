"""Compiles the benchmark's programs, and keeps them between runs."""

import subprocess
from pathlib import Path

BENCH = Path(__file__).resolve().parent
WORKLOADS = BENCH / "workloads"
COMPILERS = {
    ".c": ["gcc", "-O2", "-g", "-Wall", "-Wextra", "-pthread"],
    ".cc": ["g++", "-O2", "-g", "-Wall", "-Wextra", "-std=c++17"],
    ".rs": ["rustc", "-O", "-g", "--edition=2021"],
}


def built(source: Path) -> str:
    """Return the path of the program, compiling it if the source is newer."""
    program = BENCH / "build" / source.relative_to(BENCH).with_suffix("")
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        program.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([*COMPILERS[source.suffix], source, "-o", program], check=True)
    return str(program)
