"""Folded stacks, and pprof as Go's own pprof reads it."""

import gzip
import os
import pty
import re
import sys

import pytest

from harness import ROOT, line_of, run

WORDS = ROOT / "tests/patterns/cases/word_table.c"
WEIGHTS = {
    "allocations": ("alloc_objects", ["allocations"]),
    "bytes": ("alloc_space", ["bytes"]),
    "copied": ("copied_space", ["copied_bytes", "regrown_bytes"]),
    "peak": ("peak_space", ["peak_bytes"]),
    "unfreed": ("inuse_space", ["unfreed_bytes"]),
}
NESTED = """
    static inline __attribute__((always_inline)) void inner(void) { kept = malloc(10); }
    APART void outer(void) {
        inner(); /* first */
        inner();
    }
    int main(void) { REPEAT(3) outer(); kept = malloc(1); }
"""


def folded(heapshape, *words):
    lines = heapshape("report", *words, "--format", "folded").stdout.splitlines()
    stacks = {stack: int(weight) for stack, weight in (line.rsplit(" ", 1) for line in lines)}
    assert len(stacks) == len(lines) and all(stacks.values())
    return stacks


def from_main(stacks):
    return {stack[stack.index(";main") + 1:]: weight for stack, weight in stacks.items()}


@pytest.fixture
def pprof(heapshape, tmp_path):
    """pprof(report's arguments, pprof's options) is what pprof prints."""
    def export_and_read(words, *options):
        heapshape("report", *words, "-o", "heap.pb.gz")
        result = run(["go", "tool", "pprof", *options, tmp_path / "heap.pb.gz"])
        assert result.stderr == ""
        return result.stdout

    return export_and_read


def sums(raw):
    """The total of each sample type in the output of pprof -raw."""
    names = re.findall(r"(\w+)/(?:count|bytes)", raw.split("Samples:\n")[1].splitlines()[0])
    rows = [map(int, row.split()) for row in re.findall(r"^([ \d]+): [ \d]+$", raw, re.M)]
    return dict(zip(names, map(sum, zip(*rows))))


@pytest.mark.parametrize("sort", WEIGHTS)
def test_weights_add_up_to_the_totals(heapshape, build, pprof, sort):
    profile = heapshape.record(build(WORDS)).profile
    totals = heapshape.json(profile)["totals"]
    sample_type, counters = WEIGHTS[sort]
    expected = sum(totals[counter] for counter in counters)
    assert sum(folded(heapshape, profile, "--sort", sort).values()) == expected > 0
    raw = pprof([profile, "--sort", sort], "-raw")
    assert sums(raw)[sample_type] == expected
    assert sums(raw)["inuse_objects"] == totals["unfreed_blocks"]
    assert re.findall(r"(\w+)/\w+\[dflt\]", raw) == [sample_type]


def test_inlined_frames_are_frames(heapshape, record_source, pprof):
    profile = record_source(NESTED)
    assert from_main(folded(heapshape, profile)) == {"main;outer;inner": 6, "main": 1}
    assert re.search(r"^ +6 .* inner \(inline\)$", pprof([profile], "-top"), re.M)
    line = line_of(profile.parent / "main.c", "/* first */")
    assert re.search(rf" 3 +42.86% +outer \S+main.c:{line}$", pprof([profile], "-top", "-lines"),
                     re.M)


def test_focus_narrows_an_export(heapshape, record_source, pprof):
    words = [record_source(NESTED), "--focus", "^outer$"]
    assert from_main(folded(heapshape, *words)) == {"main;outer;inner": 6}
    assert sums(pprof(words, "-raw"))["alloc_space"] == 60


def test_stripped_frames_are_named_by_address(heapshape, record_source, pprof):
    profile = record_source(NESTED, "-s")
    assert all(re.search(r";program\+0x[0-9a-f]+$", stack) for stack in folded(heapshape, profile))
    assert "program+0x" in pprof([profile], "-top")


def test_names_cannot_break_a_line_or_a_stack(heapshape, pprof):
    script = ("def f(): return bytearray(5000000)\n"
              "f.__code__ = f.__code__.replace(co_name=NAME, co_qualname=NAME)\nf()")
    name = "a;b\nc\x1b 12"
    profile = heapshape.record(sys.executable, "-c", script.replace("NAME", repr(name))).profile
    stacks = folded(heapshape, profile, "--sort", "bytes")
    assert r"a:b\x0ac\x1b_12" in max(stacks, key=stacks.get).split(";")
    assert r"a;b\x0ac\x1b 12" in pprof([profile, "--sort", "bytes"], "-top")


def test_a_pool_is_exported_apart(heapshape, build, pprof):
    collector = build(ROOT / "demo/collector.c", f"-I{heapshape.include}")
    profile = heapshape.record(collector, "1M").profile
    assert sum(folded(heapshape, profile).values()) == heapshape.json(profile)["totals"][
        "allocations"]
    assert "--pool cells" in heapshape("report", profile, "--format=folded").stderr
    assert sum(folded(heapshape, profile, "--pool=cells").values()) == 250_000
    assert sums(pprof([profile, "--pool=cells"], "-raw"))["alloc_space"] == 6_000_000
    assert "it has cells" in heapshape("report", profile, "-o", "x.folded", "--pool=cell",
                                       status=2).stderr
    assert "folded and pprof" in heapshape("report", profile, "--pool=cells", status=2).stderr


def test_arguments_are_left_out_unless_asked_for(heapshape, pprof, tmp_path):
    profile = heapshape.record("ls", "--hide=hunter2").profile
    assert "Comment: ls\n" in pprof([profile], "-raw")
    assert b"hunter2" not in gzip.decompress((tmp_path / "heap.pb.gz").read_bytes())
    assert "Comment: ls --hide=hunter2\n" in pprof([profile, "--command-lines"], "-raw")


def test_an_empty_profile_exports(heapshape, record_source, pprof):
    profile = record_source("int main(void) {}")
    assert folded(heapshape, profile) == {}
    assert "No allocations were recorded" in pprof([profile], "-raw")


def test_binary_is_not_written_to_a_terminal(heapshape):
    profile = heapshape.record("ls").profile
    screen, terminal = pty.openpty()
    result = heapshape("report", profile, "--format=pprof", stdout=terminal, status=2)
    os.close(screen)
    os.close(terminal)
    assert "-o heap.pb.gz" in result.stderr
