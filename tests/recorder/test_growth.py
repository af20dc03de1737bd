"""The recorder's file and memory grow with stacks and live blocks, and with nothing else.

Run with -s to see the figures.
"""

import time
from collections import namedtuple
from pathlib import Path

import pytest

from recording import GNU, allocations_by_function

SOURCE = Path(__file__).parent / "programs/growth.c"
KILOBYTE = 1 << 10

Cost = namedtuple("Cost", "file_bytes rss_bytes")


def sizes(quick, large):
    return [quick, pytest.param(large, marks=pytest.mark.slow)]


@pytest.fixture
def grow(heapshape, build):
    def measure(way, count, function, allocations):
        program = build(SOURCE, GNU)
        start = time.monotonic()
        result = heapshape.record(program, way, count, timeout=900)
        recorded = time.monotonic()
        cost = Cost(sum(f.stat().st_size for f in result.profile.iterdir()), int(result.stdout))
        report = heapshape.json(result.profile, timeout=900)
        print(f"\n{count:,} {way}: {cost}, recorded in {recorded - start:.2f} s,"
              f" reported in {time.monotonic() - recorded:.2f} s")
        assert report["complete"] and allocations_by_function(report)[function] == allocations
        return cost

    return measure


@pytest.mark.parametrize("calls", sizes(10**6, 10**7))
def test_a_hundred_times_the_calls_cost_no_more(grow, calls):
    few, many = (grow("calls", count, "churn", count // 2) for count in (calls, 100 * calls))
    assert many.file_bytes <= few.file_bytes + 8 * KILOBYTE
    assert many.rss_bytes <= few.rss_bytes + 512 * KILOBYTE


@pytest.mark.parametrize("count", sizes(2_000_000, 50_000_000))
def test_a_live_block_costs_one_slot(grow, count):
    few, many = (grow("blocks", n, "blocks", n) for n in (count // 10, count))
    chunk, slot = 32, 8
    assert many.rss_bytes - few.rss_bytes <= (count - count // 10) * (chunk + slot + 1)
    assert many.file_bytes <= few.file_bytes + 64 * KILOBYTE


@pytest.mark.parametrize("count", sizes(100_000, 1_000_000))
def test_stacks_cost_no_more_than_in_proportion(grow, count):
    few, many = (grow("stacks", n, "walk", n) for n in (count // 10, count))
    assert many.file_bytes <= 10 * few.file_bytes and many.rss_bytes <= 10 * few.rss_bytes


def test_finished_threads_cost_nothing(grow):
    few, many = (grow("threads", n, "churn", 10 * n) for n in (100, 10_000))
    assert many.file_bytes <= few.file_bytes + 8 * KILOBYTE
    assert many.rss_bytes <= few.rss_bytes + 512 * KILOBYTE


@pytest.mark.parametrize("count", sizes(200, 2000))
def test_a_process_costs_a_few_pages(grow, count):
    assert grow("processes", count, "churn", 10 * count).file_bytes <= count * 48 * KILOBYTE
