"""Applying a finding's advice changes the heap by about what the finding promised."""

from pathlib import Path

import pytest

from harness import ROOT

HERE = Path(__file__).parent
CURED_DEMOS = [("points", "boxed", "flat"), ("points", "any", "flat"),
               ("pixels", "boxed", "packed"), ("nodes", "linked", "array")]


def footprint(report):
    return report["totals"]["peak_bytes"] + report["summary"]["peak_overhead_bytes"]


def check_promise(heapshape, before, after):
    runs = [heapshape.record(*command) for command in (before, after)]
    old, new = (heapshape.json(run.profile) for run in runs)
    (finding,) = [f for f in old["findings"] if f["severity"] == "warning"]

    assert runs[0].stdout == runs[1].stdout
    assert not [f for f in new["findings"] if f["severity"] == "warning"]
    assert footprint(old) - footprint(new) == pytest.approx(finding["saving_bytes"], rel=0.15)
    saved = old["totals"]["allocations"] - new["totals"]["allocations"]
    assert saved == pytest.approx(finding["saving_allocations"], rel=0.01)


@pytest.mark.parametrize("demo, before, after", CURED_DEMOS)
def test_a_demo_gains_what_was_promised(heapshape, build, demo, before, after):
    program = build(ROOT / "demo" / f"{demo}.c")
    check_promise(heapshape, [program, before], [program, after])


@pytest.mark.parametrize("cured", sorted((HERE / "cured").iterdir()), ids=lambda path: path.name)
def test_a_program_gains_what_was_promised(heapshape, build, cured):
    check_promise(heapshape, [build(HERE / "cases" / cured.name)], [build(cured)])


def test_the_footprint_is_the_one_that_glibc_reports(heapshape, build):
    run = heapshape.record(build(HERE / "mallinfo.c"))
    assert footprint(heapshape.json(run.profile)) == pytest.approx(int(run.stdout), rel=0.03)


@pytest.mark.parametrize("demo, before, after, kind", [
    ("capacity", "generous", "exact", "unused-capacity"),
    ("names", "copied", "interned", "duplicates")])
def test_the_peak_falls_by_what_was_promised(heapshape, build, demo, before, after, kind):
    old, new = (heapshape.profile(build(ROOT / "demo" / f"{demo}.c"), v) for v in (before, after))
    (finding,) = [f for f in old["findings"] if f["kind"] == kind]
    assert footprint(old) - footprint(new) == pytest.approx(finding["saving_peak_bytes"], rel=0.05)
