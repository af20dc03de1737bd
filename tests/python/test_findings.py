"""What the report says about ways to hold data in Python."""

import pytest

from harness import ROOT, TESTS, line_of

SHAPES = TESTS / "python/scripts/shapes.py"
POINTS, GROWTH = ROOT / "demo/points.py", ROOT / "demo/growth.py"


def warnings(report):
    return [finding for finding in report["findings"] if finding["severity"] == "warning"]


@pytest.mark.parametrize("shape, marker, elements", [
    ("floats", "# floats", 100_000), ("comprehension", "# comprehension", 100_000),
    ("integers", "# integers", 100_000), ("pairs", "# pairs", 100_000),
    ("nested_pairs", "# nested", 100_000), ("list_pairs", "# list pairs", 100_000),
    ("named_pairs", "# named", 100_000), ("matrix", "# matrix", 90_000),
    ("pair_matrix", "# cells", 90_000), ("particles", "# particles", 100_000),
    ("records", "# records", 100_000), ("words", "# words", 100_000)])
def test_list_of_objects_is_a_boxed_array(heapshape, python, shape, marker, elements):
    profile = heapshape.record(python, SHAPES, shape).profile
    (finding,) = warnings(heapshape.json(profile))
    assert finding["kind"] == "boxed-array"
    assert finding["callsite"]["line"] == finding["holder"]["line"] == line_of(SHAPES, marker)
    assert finding["blocks"] == pytest.approx(elements, rel=0.02)
    assert "array.array" in heapshape("report", profile).stdout


def test_chain_of_instances(heapshape, python):
    (finding,) = warnings(heapshape.profile(python, SHAPES, "chain"))
    assert finding["kind"] == "linked-nodes"
    # In 3.10 the ring goes through each instance's dict, which its first attribute makes.
    lines = (line_of(SHAPES, "# chain"), line_of(SHAPES, "self.following ="))
    assert finding["callsite"]["line"] in lines


def test_concatenation_in_a_loop(heapshape, python):
    (finding,) = warnings(heapshape.profile(python, SHAPES, "text"))
    assert (finding["kind"], finding["growth"]["step_bytes"]) == ("linear-growth", 10)
    assert finding["callsite"]["line"] == line_of(SHAPES, "# text")


def test_points_demo_and_its_cure(heapshape, python):
    boxed, flat = (heapshape.profile(python, POINTS, variant) for variant in ("boxed", "flat"))
    (finding,) = warnings(boxed)
    assert finding["kind"] == "boxed-array"
    assert finding["callsite"]["line"] == line_of(POINTS, "difference = ")
    assert finding["holder"]["line"] == line_of(POINTS, "matrix.append(difference)")
    assert finding["blocks"] == pytest.approx(500 * 500, rel=0.01)
    # A tuple, two floats and a pointer give way to two doubles.
    assert finding["saving_bytes"] == pytest.approx(500 * 500 * (64 + 2 * 32 + 8 - 16), rel=0.02)
    assert warnings(flat) == []


def test_growth_demo_and_its_cure(heapshape, python):
    (finding,) = heapshape.profile(python, GROWTH, "append")["findings"]
    assert (finding["kind"], finding["severity"]) == ("geometric-growth", "note")
    assert finding["callsite"]["line"] == line_of(GROWTH, "values.append")
    assert finding["growth"]["factor"] == 1.125
    assert heapshape.profile(python, GROWTH, "reserve")["findings"] == []


def test_array_of_doubles_only_grows(heapshape, python):
    (finding,) = heapshape.profile(python, SHAPES, "flat")["findings"]
    assert (finding["kind"], finding["severity"]) == ("geometric-growth", "note")


def test_start_up_and_imports_give_no_findings(heapshape, python):
    report = heapshape.profile(python, "-c", "import asyncio, decimal, email.parser, unittest")
    assert report["findings"] == [] and report["notices"] == []
    imports, start_up, *others = report["callsites"]
    assert (imports["file"], start_up["function"]) == ("<string>", "[Python interpreter]")
    assert sum(site["allocations"] for site in others) < report["totals"]["allocations"] / 100


def test_other_memory_does_not_pass_for_a_type(heapshape, python):
    profile = heapshape.record(python, TESTS / "python/scripts/lookalikes.py").profile
    assert not any(b"private words" in file.read_bytes() for file in profile.glob("*.heapshape"))
    assert "Sample" in [finding["type"] for finding in heapshape.json(profile)["findings"]]
