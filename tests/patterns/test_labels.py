"""Each program gets the findings that its labels name, and no other warning. labels.py has the
syntax. The programs are model-labelled.
"""

from pathlib import Path

import pytest

from patterns.labels import command_for, kinds_by_line, labels

HERE = Path(__file__).parent
PROGRAMS = sorted([*HERE.glob("cases/*.*"), *HERE.glob("advice/*.*")])


def line_in(source, place):
    return place["line"] if Path(place["file"] or "").name == source.name else None


def is_near(value, wanted, tolerance):
    return value == pytest.approx(float(wanted), rel=tolerance)


CONDITIONS = {
    "severity": lambda finding, wanted: finding["severity"] == wanted,
    "remedy": lambda finding, wanted: finding["remedy"] in wanted.split("|"),
    "type": lambda finding, wanted: wanted in (finding["type"] or ""),
    "saving": lambda finding, wanted: is_near(finding["saving_bytes"], wanted, 0.25),
    "factor": lambda finding, wanted: is_near(finding["growth"]["factor"], wanted, 0.05),
}


def meets(source, finding, label):
    conditions = {"severity": "warning", **label.conditions}
    return (line_in(source, finding["callsite"]) == label.line
            and finding["kind"] in label.words[0].split("|")
            and all(CONDITIONS[name](finding, wanted) for name, wanted in conditions.items()))


def placed(source, findings, severities=("warning",)):
    return {(line_in(source, finding["callsite"]), finding["kind"]) for finding in findings
            if finding["severity"] in severities}


def record(heapshape, source, is_cured):
    profile = heapshape.record(*command_for(source, heapshape.scratch, is_cured)).profile
    report = heapshape.json(profile)
    assert report["complete"]
    return profile, report["findings"]


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: path.name)
def test_findings_match_the_labels(heapshape, source):
    profile, findings = record(heapshape, source, is_cured=False)
    allowed = kinds_by_line(source, "allow")
    assert labels(source, "expect") or "expect: nothing" in source.read_text() or allowed
    for label in labels(source, "expect"):
        assert any(meets(source, finding, label) for finding in findings), label
    assert not kinds_by_line(source, "never") & placed(source, findings, ("warning", "note"))
    assert placed(source, findings) <= kinds_by_line(source, "expect") | allowed
    holders = {label.line for label in labels(source, "holder")}
    if holders:
        boxed = [f for f in findings if (f["kind"], f["severity"]) == ("boxed-array", "warning")]
        assert {line_in(source, finding["holder"]) for finding in boxed} == holders

    if "FIXED" in source.read_text():
        cured, findings = record(heapshape, source, is_cured=True)
        assert placed(source, findings) <= allowed
        heapshape("check", cured, "--baseline", profile, "--tolerance", "5")
