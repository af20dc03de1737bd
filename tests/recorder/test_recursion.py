"""Recursion that branches keeps the profile small, and each callsite's counts exact."""

from pathlib import Path

import pytest

from harness import callsite_at
from recording import GNU
from recorder.auditing import assert_all_match, audit

SOURCE = Path(__file__).parent / "programs/recursion.c"
KINDS = ["halves", "deep", "evaluate", "callback"]
LARGEST_PROFILE = 8_000_000

SCRIPT = """
def tree(depth):
    if not depth:
        return bytes(size)  # the leaf
    tree(depth - 1)
    tree(depth - 1)

size = 100
tree(18)
"""

# The lines that recurse also allocate.
SLICING_SCRIPT = """
def halve(text):
    if len(text) > 64:
        halve(text[:len(text) // 2])  # the first half
        halve(text[len(text) // 2:])

halve(bytes(64 << 18))
"""


def size_of(profile):
    return sum(file.stat().st_size for file in profile.iterdir())


@pytest.fixture
def program(build):
    return build(SOURCE, GNU, "-O0")


@pytest.mark.parametrize("count", [300_000, pytest.param(10_000_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_the_profile_stays_small_and_exact(heapshape, program, kind, count):
    profile = heapshape.record(program, kind, count).profile
    report = heapshape.json(profile, "--skip", "^library$")
    assert report["complete"] and size_of(profile) < LARGEST_PROFILE
    assert callsite_at(report, SOURCE, f"// in {kind}")["allocations"] == count


@pytest.mark.parametrize("kind", KINDS)
def test_a_folded_stack_leaves_out_only_what_it_says(heapshape, program, kind):
    assert_all_match(audit(heapshape, program, kind, 30_000))


def test_only_folded_stacks_are_marked(heapshape, program):
    profile = heapshape.record(program, "halves", 100_000).profile
    (callsite,) = heapshape.json(profile, "--stacks")["callsites"]
    assert {stack["folded"] for stack in callsite["stacks"]} == {False, True}
    for stack in callsite["stacks"]:
        functions = [frame["function"] for frame in stack["frames"]]
        assert stack["folded"] == ("[recursion folded]" in functions) and "main" in functions
    assert "[recursion folded]" in heapshape("report", profile, "--stacks").stdout


def test_focus_says_when_frames_were_left_out(heapshape, program):
    for kind, is_exact in [("callback", True), ("evaluate", False)]:
        report = heapshape.json(heapshape.record(program, kind, 100_000).profile, "--focus", kind)
        assert report["totals"]["allocations"] == 100_000
        assert ("cannot match" not in " ".join(report["notices"])) == is_exact


def test_python(heapshape, tmp_path):
    script = tmp_path / "tree.py"
    script.write_text(SCRIPT)
    profile = heapshape.record("/usr/bin/python3", script).profile
    leaves = callsite_at(heapshape.json(profile), script, "# the leaf")
    assert size_of(profile) < LARGEST_PROFILE
    assert 2**18 <= leaves["allocations"] <= 2**18 + 5  # a few tuples of arguments


def test_python_lines_that_both_allocate_and_recurse(heapshape, tmp_path):
    script = tmp_path / "halve.py"
    script.write_text(SLICING_SCRIPT)
    profile = heapshape.record("/usr/bin/python3", script).profile
    halves = callsite_at(heapshape.json(profile), script, "# the first half")
    assert size_of(profile) < LARGEST_PROFILE
    assert halves["sizes"][-1]["up_to"] == 64 << 18 and halves["allocations"] >= 2**18 - 1


def test_python_recursion_that_branches_only_by_what_it_calls(heapshape):
    script = ("import copy\n"
              "def tree(n): return [{0: tree(n - 1)}, [tree(n - 1)]] if n else []\n"
              "copy.deepcopy(tree(15))")
    assert size_of(heapshape.record("/usr/bin/python3", "-c", script).profile) < LARGEST_PROFILE
