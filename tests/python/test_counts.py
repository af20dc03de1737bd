"""Python's blocks are counted once each, on the right line."""

import json

import pytest

from harness import TESTS, callsite_at

SCRIPTS = TESTS / "python/scripts"
EXACT = SCRIPTS / "exact.py"
EMPTY_BYTES = 33
# A free list hands a block to another line unseen, and the two runs need not fill theirs alike.
FREE_LIST_BLOCKS, FREE_LIST_BYTES = 100, 100 * 64


def test_live_blocks_agree_with_tracemalloc(heapshape, python):
    script = SCRIPTS / "live.py"
    traced = json.loads(heapshape.record(python, "-X", "tracemalloc", script).stdout)
    ours = {site["line"]: site for site in heapshape.profile(python, script)["callsites"]
            if site["file"] == str(script)}
    busy = {int(line): live for line, live in traced.items() if live[0] > 1000}
    assert len(busy) >= 10
    assert {line for line, site in ours.items() if site["unfreed_blocks"] > 10_000} <= set(busy)
    for line, (blocks, size) in busy.items():
        assert ours[line]["unfreed_blocks"] == pytest.approx(blocks, abs=FREE_LIST_BLOCKS), line
        assert ours[line]["unfreed_bytes"] == pytest.approx(size, abs=FREE_LIST_BYTES), line


@pytest.mark.parametrize("options, allocator, tracing", [
    ([], "", "off"), (["-I"], "", "off"), (["-X", "dev"], "", "off"), ([], "malloc", "off"),
    ([], "debug", "off"), ([], "malloc_debug", "off"), ([], "", "stopped")])
def test_each_request_counts_once(heapshape, python, options, allocator, tracing):
    report = heapshape.profile(python, *options, EXACT, tracing, env={"PYTHONMALLOC": allocator})
    for marker, size in (("# pooled", 100), ("# passed on", 5000)):
        site = callsite_at(report, EXACT, marker)
        assert (site["allocations"], site["frees"]) == (1000, 1000)
        assert site["bytes"] == 1000 * (EMPTY_BYTES + size)

    crosses = callsite_at(report, EXACT, "# crosses")
    assert (crosses["allocations"], crosses["reallocs"], crosses["bytes"]) == (1, 1, 801)
    if not allocator.startswith("malloc"):
        assert (crosses["reallocs_copied"], crosses["copied_bytes"]) == (1, 401)

    remaps = callsite_at(report, EXACT, "# remaps")
    assert (remaps["allocations"], remaps["reallocs"], remaps["copied_bytes"]) == (1, 1, 0)
    assert remaps["remapped_bytes"] == remaps["reallocs_remapped"] * ((40 << 20) + 1)
    assert 120 << 20 < report["totals"]["peak_bytes"] < 126 << 20
    assert report["totals"]["foreign_frees"] == 0
    assert report["complete"] and report["notices"] == []


def test_tracemalloc_adds_only_its_own_records(heapshape, python):
    report = heapshape.profile(python, EXACT, "on")
    site = callsite_at(report, EXACT, "# passed on")
    assert 0 <= site["bytes"] - 1000 * (EMPTY_BYTES + 5000) < 1000 * 100
    assert report["totals"]["foreign_frees"] == 0


def test_pools_are_not_counted_beside_their_objects(heapshape, python):
    code = "from itertools import repeat\nkept = tuple(map(bytes, repeat(367, 100_000)))"
    peak = heapshape.profile(python, "-S", "-c", code)["totals"]["peak_bytes"]
    assert 0 < peak - 100_000 * (EMPTY_BYTES + 367 + 8) < 3_000_000
