"""Each program in cases/ gets the findings that its comments name, and no other warning.

    // expect: KIND [factor=F] [severity=S]   this line gets that finding
    // holder                                 this line holds the file's boxed-array objects
    // never: KIND                            this line does not get it, even as a note

The programs are model-labelled.
"""

import re
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases").iterdir())
EXPECT = re.compile(r"//.*expect: (?!nothing)([a-z-]+)(?: factor=([\d.]+))?(?: severity=(\w+))?")
NEVER = re.compile(r"//.*never: ([a-z-]+)")


def labels(source, pattern):
    lines = enumerate(source.read_text().splitlines(), 1)
    return {(n, found[1]): found.groups()[1:] for n, text in lines
            if (found := pattern.search(text))}


def line_in(source, place):
    return place["line"] if Path(place["file"] or "").name == source.name else None


@pytest.mark.parametrize("source", CASES, ids=lambda path: path.name)
def test_findings_match_the_labels(heapshape, build, source):
    report = heapshape.profile(build(source))
    findings = {(line_in(source, f["callsite"]), f["kind"]): f for f in report["findings"]}
    expected = labels(source, EXPECT)
    holders = {n for n, _ in labels(source, re.compile("// (holder)"))}

    assert report["complete"]
    assert set(expected) <= set(findings)
    assert not set(labels(source, NEVER)) & set(findings)
    assert {key for key, f in findings.items() if f["severity"] == "warning"} <= set(expected)
    for key, (factor, severity) in expected.items():
        finding = findings[key]
        if severity or "growth" not in finding:
            assert finding["severity"] == (severity or "warning")
        if factor:
            assert finding["growth"]["factor"] == pytest.approx(float(factor), rel=0.05)
    if holders:
        boxed = [findings[key] for key in expected if key[1] == "boxed-array"]
        assert {line_in(source, finding["holder"]) for finding in boxed} == holders
