"""Counts hold under jemalloc, tcmalloc and mimalloc, whose own functions bypass malloc."""

from pathlib import Path

import pytest

from recording import allocations_by_function, notices, picked, totals_of

SOURCE = Path(__file__).parent / "programs/other_allocator.cc"
LIBRARIES = {
    "jemalloc": "libjemalloc.so.2",
    "tcmalloc": "libtcmalloc_minimal.so.4",
    "mimalloc": "libmimalloc.so.2",
}
# The sizes that each function asks for, a hundred times over.
SIZES = {
    "by_malloc": [8], "by_calloc": [8000], "by_realloc": [8, 1000], "by_memalign": [24],
    "by_posix_memalign": [24], "by_valloc": [24], "by_strdup": [8], "by_new": [8],
    "by_new_array": [50], "by_new_nothrow": [4], "by_new_aligned": [128], "by_lookup": [8],
}


@pytest.mark.parametrize("way", ["preloaded", "linked", "linked and bound now"])
@pytest.mark.parametrize("name", LIBRARIES)
def test_counts_hold(heapshape, build, name, way):
    flags = [] if way == "preloaded" else ["-Wl,--no-as-needed", f"-l:{LIBRARIES[name]}"]
    flags += ["-Wl,-z,now", "-Wl,-z,relro"] if way.endswith("now") else []
    env = {"LD_PRELOAD": f"{heapshape.library} {LIBRARIES[name]}"} if way == "preloaded" else {}
    report = heapshape.profile(build(SOURCE, *flags), env=env)
    for function, sizes in {**SIZES, f"by_{name}": [8, 1000]}.items():
        calls = 100 * len(sizes)
        expected = {"allocations": calls, "frees": calls, "bytes": 100 * sum(sizes),
                    "reallocs": calls - 100, "unfreed_bytes": 0}
        assert picked(totals_of(report, function), expected) == expected, function
    if name == "jemalloc":
        expected = {"allocations": 2, "bytes": 50, "reallocs_in_place": 1, "unfreed_blocks": 0}
        assert picked(totals_of(report, "by_xallocx"), expected) == expected
    assert allocations_by_function(report)["churn"] == 100
    assert report["totals"]["foreign_frees"] == 0
    assert report["complete"] and name in notices(report)


@pytest.mark.parametrize("name", LIBRARIES)
def test_allocator_preloaded_before_us_is_reported(heapshape, build, name):
    env = {"LD_PRELOAD": f"{LIBRARIES[name]} {heapshape.library}"}
    report = heapshape.profile(build(SOURCE), env=env)
    assert not report["complete"] and "malloc" in notices(report)
