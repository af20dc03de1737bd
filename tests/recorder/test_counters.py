"""Each counter equals what Valgrind, or the program itself, counted."""

import json
import re
from pathlib import Path

import pytest

from harness import run
from recording import GNU, allocations_by_function, picked, totals_of

PROGRAMS = Path(__file__).parent / "programs"

# glibc's table of a thread's TLS modules has one entry more, for ours.
TLS_ENTRY = 16
# The most that one thread may hold back from the peak; see docs/counters.md.
PEAK_ERROR = 64 << 10


def valgrind_totals(command, **options):
    checker = ["valgrind", "--run-libc-freeres=no", "--run-cxx-freeres=no"]
    log = run([*checker, *command], **options).stderr.replace(",", "")
    usage = re.search(r"(\d+) allocs (\d+) frees (\d+) bytes", log).groups()
    unfreed = re.search(r"in use at exit: \d+ bytes in (\d+) blocks", log).groups()
    return dict(zip(["allocations", "frees", "bytes", "unfreed_blocks"], map(int, usage + unfreed)))


@pytest.mark.parametrize("source, arguments, threads", [
    ("mixed.c", [], 0),
    ("mixed.c", ["threaded"], 4),
    ("containers.cc", [], 0),
    ("collections.rs", [], 0),
])
def test_programs_equal_valgrind(heapshape, build, source, arguments, threads):
    command = [build(PROGRAMS / source, *[GNU] * source.endswith(".c")), *arguments]
    expected = valgrind_totals(command)
    expected["bytes"] += TLS_ENTRY * threads
    assert picked(heapshape.profile(*command)["totals"], expected) == expected


@pytest.mark.parametrize("command", [
    ["sqlite3", ":memory:", f".read '{PROGRAMS / 'job.sql'}'"],
    ["lua5.4", PROGRAMS / "job.lua"],
], ids=lambda command: command[0])
def test_real_programs_equal_valgrind(heapshape, command):
    expected = valgrind_totals(command)
    assert expected["allocations"] > 5000
    assert picked(heapshape.profile(*command)["totals"], expected) == expected


@pytest.mark.parametrize("where", [[], ["in a forked child"]], ids=["parent", "child"])
@pytest.mark.parametrize("case, must_see, unfreed", [
    ("in_place", "reallocs_in_place", 1),
    ("copied", "reallocs_copied", 9),
    ("remapped", "reallocs_remapped", 0),
    ("remap_refused", "reallocs_copied", 1),
    ("shrunk", "reallocs_in_place", 3),
    ("failed", None, 0),
    ("size_zero", None, 0),
    ("null", "allocations", 2),
    ("at_random", "reallocs_copied", None),
])
def test_reallocs_equal_what_the_program_saw(heapshape, build, case, must_see, unfreed, where):
    result = heapshape.record(build(PROGRAMS / "resizes.c", GNU), case, *where)
    seen, report = json.loads(result.stdout), heapshape.json(result.profile)
    assert seen[must_see] > 0 if must_see else not any(seen.values())
    assert picked(totals_of(report, "observed"), seen) == seen
    assert report["totals"]["foreign_frees"] == 0
    stdout_buffer = 1
    assert unfreed is None or report["totals"]["unfreed_blocks"] == unfreed + stdout_buffer


def test_whole_malloc_family(heapshape, build):
    sizes = {
        "by_malloc": 11, "by_calloc": 12, "by_realloc": 13, "by_reallocarray": 14,
        "by_posix_memalign": 15, "by_aligned_alloc": 16, "by_memalign": 17, "by_valloc": 18,
        "by_pvalloc": 19, "freed_with_size": 20, "empty": 0, "largest_small": 2047,
        "smallest_wide": 2048, "over_four_gigabytes": 2**32 + 1,
    }
    report = heapshape.profile(build(PROGRAMS / "family.c", GNU))
    assert allocations_by_function(report) == dict.fromkeys(sizes, 3)
    for function, size in sizes.items():
        expected = {"bytes": 3 * size, "frees": 2, "reallocs": 0, "unfreed_bytes": size}
        assert picked(totals_of(report, function), expected) == expected, function
    assert report["totals"]["foreign_frees"] == 0


@pytest.mark.parametrize("seed, largest", [(1, 20), (2, 300), (3, 5000), (4, 300000)])
def test_peak_and_its_shares_are_exact(heapshape, build, seed, largest):
    result = heapshape.record(build(PROGRAMS / "peak.c", GNU), seed, largest)
    model, report = json.loads(result.stdout), heapshape.json(result.profile)
    owners = [totals_of(report, f"owner{number}") for number in range(4)]
    assert report["totals"]["peak_bytes"] == sum(model["shares"])
    assert [owner["peak_bytes"] for owner in owners] == model["shares"]
    assert [owner["unfreed_bytes"] for owner in owners] == model["unfreed"]


def test_peak_of_threads_is_within_its_bound(heapshape, build):
    report = heapshape.profile(build(PROGRAMS / "threaded_peak.c", GNU))
    assert abs(report["totals"]["peak_bytes"] - 4_000_000) <= PEAK_ERROR
    assert abs(totals_of(report, "hold")["peak_bytes"] - 4_000_000) <= PEAK_ERROR


def test_calls_before_main_and_after_exit(heapshape, build):
    source = PROGRAMS / "outside_main.c"
    library = build(source, GNU, "-DLIBRARY", "-shared", "-fPIC")
    report = heapshape.profile(build(source, GNU, "-Wl,--no-as-needed", library))
    expected = {"before_libraries": 1, "library_constructor": 1, "constructor": 1,
                "exit_handler": 1, "destructor": 1, "walk": 4096, "last_flush": 1}
    assert picked(allocations_by_function(report), expected) == expected
    assert report["complete"]


def test_threads_that_exchange_blocks_leave_nothing_unfreed(heapshape, build):
    report = heapshape.profile(build(PROGRAMS / "exchange.c", GNU), env={"MALLOC_ARENA_MAX": 1})
    expected = {"allocations": 400000, "frees": 400000, "unfreed_blocks": 0, "unfreed_bytes": 0}
    assert picked(totals_of(report, "exchange"), expected) == expected
    assert report["totals"]["foreign_frees"] == 0


def test_forked_child_counts_only_its_own_work(heapshape, build):
    report = heapshape.profile(build(PROGRAMS / "inheritance.c", GNU))
    child, parent = sorted((p["totals"] for p in report["processes"]), key=lambda t: t["bytes"])
    expected = {"allocations": 11, "bytes": 450, "frees": 0, "foreign_frees": 101, "reallocs": 1,
                "peak_bytes": 450, "unfreed_bytes": 450}
    assert picked(child, expected) == expected
    expected = {"allocations": 101, "frees": 0, "foreign_frees": 0, "unfreed_bytes": 206000}
    assert picked(parent, expected) == expected


def test_block_freed_unseen_is_retired_with_its_own_size(heapshape, build):
    report = heapshape.profile(build(PROGRAMS / "hidden_free.c", GNU))
    assert (report["totals"]["unfreed_blocks"], report["totals"]["unfreed_bytes"]) == (0, 0)
    assert report["totals"]["peak_bytes"] == 7032


@pytest.mark.parametrize("threads, size, rounds", [
    (1000, 30_000, 1), (2000, 1000, 1), (64, 30_000, 20), (8, 3000, 500), (2, 1 << 20, 500)])
def test_the_peak_of_many_threads_is_within_its_bound(heapshape, build, threads, size, rounds):
    report = heapshape.profile(build(PROGRAMS / "crowd.c", GNU), threads, size, rounds)
    true_peak = threads * size + totals_of(report, "main")["bytes"] - threads * size // 10 * 9
    assert abs(report["totals"]["peak_bytes"] - true_peak) <= max(true_peak / 100, 64 << 10)


def test_bytes_may_add_up_to_exabytes(heapshape, build, tmp_path):
    source = tmp_path / "steps.c"
    source.write_text("""#include <stdlib.h>
        int main(int count, char **words) {
            char *volatile buffer = malloc(4L << 30);
            for (long i = 0; i < atol(words[1]); i++) buffer = realloc(buffer, (4L << 30) + i / 64);
        }""")
    report = heapshape.profile(build(source), 10_000_000)
    assert report["complete"] and report["totals"]["bytes"] == (
        10_000_001 * (4 << 30) + sum(64 * extra for extra in range(10_000_000 // 64)))
