"""The commands and programs in the manual run, and print what it shows."""

import os
import re
import subprocess

import pytest

from harness import ROOT, run


def blocks_of(page):
    return re.findall(r"^```(\w+)\n(.*?)^```$", (ROOT / "docs" / page).read_text(), re.M | re.S)


def as_pattern(shown):
    """"..." stands for anything."""
    return ".*".join(re.escape(part.strip("\n")) for part in shown.split("..."))


def test_the_tutorial_runs_as_shown(heapshape, tmp_path):
    path = {"PATH": f"{heapshape.tool.parent}:{os.environ['PATH']}"}
    blocks = blocks_of("tutorial.md")
    assert [language for language, _ in blocks] == ["sh", "text"] * 5
    for (_, commands), (_, shown) in zip(blocks[::2], blocks[1::2]):
        printed = run(["sh", "-ec", commands], env=path, cwd=tmp_path, stderr=subprocess.STDOUT)
        assert re.search(as_pattern(shown), printed.stdout, re.S), printed.stdout


@pytest.mark.parametrize("index, shown", [
    (0, "region load: ... s, 1,000 allocations, 62.5 KiB, 0 B copied"),
    (1, "checked"),
    (2, "pool scratch: 1,000 allocations, 48.0 KB, peak 4.80 KB"),
])
def test_the_examples_of_the_header_work(heapshape, build, tmp_path, index, shown):
    source = tmp_path / "example.c"
    source.write_text([text for language, text in blocks_of("api.md") if language == "c"][index])
    result = heapshape("run", build(source, f"-I{heapshape.include}", "-Wall", "-Werror"))
    assert re.search(as_pattern(shown), result.stdout + result.stderr)


def test_the_readme_shows_the_report_of_the_demo(heapshape, build):
    (shown,) = [text for language, text in blocks_of("../README.md") if language == "text"]
    printed = heapshape("run", "--command-lines", build(ROOT / "demo/points.c"), "boxed").stderr
    assert re.search(as_pattern(shown), printed, re.S), printed
