"""The ways to run a workload: alone, or under a profiler."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HEAPTRACK_RECORDER = Path("/usr/lib/heaptrack/libheaptrack_preload.so")
HEAPTRACK_BANNER = b"starting application, this might take some time...\n"
HEAPTRACK_FAREWELL = b"Heaptrack finished!"


@dataclass(frozen=True)
class Profiler:
    name: str
    # The words before the workload's command, given the directory for the profile.
    launcher: Callable[[Path], list[str]]
    # A second command that is timed with the first.
    reporter: Callable[[Path], list[str]] | None = None
    program_output: Callable[[bytes], bytes] = bytes
    groups: tuple[str, ...] = ("programs", "loops")
    needs: tuple[Path, ...] = ()
    writes_profile: bool = True


def heapshape_in(prefix: Path) -> Path:
    return prefix / "bin/heapshape"


def heaptrack(profile: Path) -> list[str]:
    return ["heaptrack", "-o", str(profile / "trace")]


def heaptrack_print(profile: Path) -> list[str]:
    return ["heaptrack_print", *map(str, profile.glob("trace.*"))]


def without_banners(output: bytes) -> bytes:
    return output.partition(HEAPTRACK_BANNER)[2].rpartition(HEAPTRACK_FAREWELL)[0]


def all_profilers(prefix: Path) -> dict[str, Profiler]:
    tool, library = heapshape_in(prefix), prefix / "lib/libheapshape.so"
    profilers = [
        Profiler("native", lambda _: [], writes_profile=False),
        Profiler("heapshape", lambda profile: [f"LD_PRELOAD={library}", f"HEAPSHAPE_OUT={profile}"],
                 needs=(tool, library)),
        Profiler("recorder", lambda profile: [f"LD_PRELOAD={HEAPTRACK_RECORDER}",
                                              f"DUMP_HEAPTRACK_OUTPUT={profile / 'trace'}"],
                 needs=(HEAPTRACK_RECORDER,)),
        Profiler("heaptrack", heaptrack, program_output=without_banners),
        Profiler("heapshape-run", lambda profile: [str(tool), "run", "-o", str(profile), "--"],
                 groups=("programs",), needs=(tool, library)),
        Profiler("heaptrack-print", heaptrack, heaptrack_print, without_banners, ("programs",)),
    ]
    return {profiler.name: profiler for profiler in profilers}
