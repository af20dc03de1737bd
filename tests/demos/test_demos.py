"""Each demo has numbers that are known in advance."""

import json
import re

import pytest

from harness import ROOT, callsite_at, line_of, run

RULES = ["exact", "step", "double", "python", "reserve"]
VARIANTS = {
    "points": [["boxed"], ["any"], ["flat"]],
    "pixels": [["boxed"], ["packed"]],
    "unions": [["boxed"], ["tagged"]],
    "growth": [[rule, means] for rule in RULES for means in ("realloc", "copy")],
    "nodes": [["linked"], ["array"]],
    "slices": [["copy"], ["view"]],
    "scratch": [["fresh"], ["kept"]],
    "parameters": [["value"], ["reference"]],
    "capacity": [["generous"], ["exact"]],
    "names": [["copied"], ["interned"]],
}
KINDS = ["boxed-array", "linked-nodes", "small-objects", "temporaries", "linear-growth",
         "geometric-growth", "copies", "unused-capacity", "duplicates"]
STDOUT_BUFFER = 1


def source(demo):
    (found,) = (ROOT / "demo").glob(f"{demo}.c*")
    return found


@pytest.fixture
def profile(heapshape, build):
    return lambda demo, *variant: heapshape.profile(build(source(demo)), *variant)


def only_finding(report, kind, severity):
    (finding,) = report["findings"]
    assert (finding["kind"], finding["severity"]) == (kind, severity)
    return finding


@pytest.mark.parametrize("demo", VARIANTS)
def test_all_variants_print_the_same_checksum(build, demo):
    (output,) = {run([build(source(demo)), *variant]).stdout for variant in VARIANTS[demo]}
    assert output.startswith("checksum ")


@pytest.mark.parametrize("demo, variant, blocks, size", [
    ("points", "flat", 1, 4_000_000), ("pixels", "packed", 1, 3 * 640 * 480),
    ("nodes", "array", 1, 8 * 200_000), ("growth", "reserve", 1, 8 << 20),
    ("unions", "tagged", 0, 0), ("slices", "view", 0, 0), ("scratch", "kept", 1, 256 << 10),
])
def test_a_cure_has_at_most_one_block_and_no_finding(profile, demo, variant, blocks, size):
    report = profile(demo, variant)
    own = [c for c in report["callsites"] if c["function"] != "print_checksum"]
    assert report["totals"]["allocations"] == blocks + STDOUT_BUFFER
    assert sum(c["bytes"] for c in own) == size
    assert report["findings"] == []


def test_boxed_points_name_their_line_and_their_holder(profile):
    report = profile("points", "boxed")
    finding = only_finding(report, "boxed-array", "warning")
    callsite = callsite_at(report, source("points"), "xmalloc(sizeof(struct point))")
    assert (callsite["allocations"], callsite["bytes"]) == (250_000, 4_000_000)
    assert callsite["sizes"] == [{"up_to": 16, "blocks": 250_000}]
    assert finding["callsite"]["line"] == callsite["line"]
    assert finding["holder"]["line"] == line_of(source("points"), "sizeof(struct point *)")
    assert (finding["blocks"], finding["saving_bytes"]) == (250_000, 6_000_000)
    objects = finding["objects"]
    assert (objects["stride"], objects["layout"], objects["scattered_share"]) == (8, "values", 0)
    assert [objects[f"{part}_bytes"] for part in ("data", "overhead", "pointer")] == [
        4_000_000, 4_000_000, 2_000_000]


def test_boxed_coordinates_are_one_chain(profile):
    finding = only_finding(profile("points", "any"), "boxed-array", "warning")
    nested = finding["objects"]["nested"]
    assert [(entry["blocks"], entry["mean_size"]) for entry in nested] == [(250_000, 8)] * 2
    assert (finding["saving_allocations"], finding["saving_bytes"]) == (750_000, 22_000_000)


@pytest.mark.parametrize("demo, variant, kind, blocks", [
    ("pixels", "boxed", "boxed-array", 640 * 480), ("nodes", "linked", "linked-nodes", 200_000),
    ("unions", "boxed", "temporaries", 200_000), ("slices", "copy", "temporaries", 200_000),
    ("scratch", "fresh", "temporaries", 2000), ("parameters", "value", "copies", 20_000),
    ("capacity", "generous", "unused-capacity", 2000),
])
def test_a_habit_gets_its_warning(profile, demo, variant, kind, blocks):
    assert only_finding(profile(demo, variant), kind, "warning")["blocks"] == blocks


@pytest.mark.parametrize("demo, cure", [
    ("parameters", "reference"), ("capacity", "exact"), ("names", "interned")])
def test_a_cure_that_still_allocates_has_no_finding(profile, demo, cure):
    assert profile(demo, cure)["findings"] == []


def test_a_parameter_is_blamed_on_the_call_that_copies_it(profile):
    finding = only_finding(profile("parameters", "value"), "copies", "warning")
    assert finding["callsite"]["line"] == line_of(source("parameters"), "price_by_value(prices,")
    assert (finding["type"], finding["remedy"]) == ("std::vector<long>", "borrow")
    assert finding["saving_copied_bytes"] == 20_000 * 4096 * 8


def test_doubling_by_copy_moves_one_element_less_than_the_array(profile):
    report = profile("growth", "double", "copy")
    growth = only_finding(report, "geometric-growth", "note")["growth"]
    assert (growth["via"], growth["factor"], growth["arrays"], growth["steps"]) == (
        "copy", 2, 1, 20)
    assert growth["copied_bytes"] == report["totals"]["regrown_bytes"] == 8 * (2**20 - 1)
    assert growth["final_sizes"]["max"] == 8 * 2**20


def test_doubling_by_realloc_agrees_with_the_counters(profile):
    report = profile("growth", "double")
    growth = only_finding(report, "geometric-growth", "note")["growth"]
    totals = report["totals"]
    assert (growth["via"], growth["steps"], totals["regrown_bytes"]) == ("realloc", 20, 0)
    assert growth["always_copied_bytes"] == 8 * (2**20 - 1)
    for name in ("copied_bytes", "remapped_bytes"):
        assert growth[name] == totals[name]


@pytest.mark.parametrize("means", ["realloc", "copy"])
def test_the_python_rule_shows_its_capacities(profile, means):
    growth = only_finding(profile("growth", "python", means), "geometric-growth", "note")["growth"]
    assert [size // 8 for size in growth["sizes"]] == [4, 8, 16, 24, 32, 40, 52, 64, 76]
    assert growth["factor"] == 1.125


@pytest.mark.parametrize("variant, severity, step, arrays, length", [
    (["exact"], "warning", 1, 1, 2**20), (["exact", "copy"], "warning", 1, 2**10, 2**10),
    (["step"], "note", 256, 1, 2**20), (["step", "copy"], "warning", 256, 16, 2**16),
])
def test_linear_growth_shows_its_quadratic_cost(profile, variant, severity, step, arrays, length):
    growth = only_finding(profile("growth", *variant), "linear-growth", severity)["growth"]
    steps = length // step - 1
    assert (growth["step_bytes"], growth["arrays"]) == (8 * step, arrays)
    assert growth["steps"] == arrays * steps
    assert growth["always_copied_bytes"] == arrays * 8 * step * steps * (steps + 1) // 2
    assert growth["doubling_bytes"] == arrays * 8 * (length - step)


def test_many_alike_arrays_get_a_capacity_to_reserve(profile):
    finding = only_finding(profile("growth", "double", "copy", "64"), "geometric-growth", "warning")
    assert (finding["growth"]["arrays"], finding["growth"]["reserve_bytes"]) == (2**14, 8 * 64)
    assert "512 B" in finding["advice"]


def test_the_summary_and_timeline_describe_the_run(profile):
    report = profile("growth", "double", "copy", "64")
    totals, summary = report["totals"], report["summary"]
    assert summary["turnover"] == pytest.approx(totals["bytes"] / totals["peak_bytes"], rel=1e-5)
    assert summary["allocator_cpu_share"] is None
    (process,) = profile("points", "any")["processes"]
    times, live, _ = zip(*process["timeline"])
    assert list(times) == sorted(times) and len(times) < 256
    assert max(live) == pytest.approx(10_000_000, abs=64 << 10)


@pytest.mark.parametrize("kind", KINDS)
def test_explain_prints_one_section_of_the_manual(heapshape, kind):
    text = heapshape("explain", kind).stdout
    assert text.startswith(kind + "\n")
    assert re.findall(r"^\w+:$", text, re.M) == ["Before:", "After:", "Thresholds:", "Limits:"]


def test_explain_lists_the_kinds_for_a_wrong_one(heapshape):
    assert ", ".join(KINDS) in heapshape("explain", "boxed", status=2).stderr


def test_unused_capacity_agrees_with_dhat(heapshape, build, profile, tmp_path):
    out = tmp_path / "dhat.json"
    program = build(source("capacity"))
    run(["valgrind", "--tool=dhat", f"--dhat-out-file={out}", program, "generous"])
    routes = max(json.loads(out.read_text())["pps"], key=lambda point: point["tb"])
    finding = only_finding(profile("capacity", "generous"), "unused-capacity", "warning")
    assert finding["objects"]["unused_share"] == pytest.approx(1 - routes["wb"] / routes["tb"],
                                                               abs=0.05)
