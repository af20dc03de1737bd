"""Callsites and stacks of Python programs."""

import shutil
from pathlib import Path

import pytest

from harness import TESTS, callsite_at, line_of

HERE = TESTS / "python"
FRAMES, USER = HERE / "scripts/frames.py", HERE / "scripts/uses_extension.py"
EXTENSION = HERE / "extension.c"
BYTES_OBJECT = 333


def stacks_at(report, source, marker):
    """Each stack's functions, innermost first."""
    return [[frame["function"] for frame in stack["frames"]]
            for stack in callsite_at(report, source, marker)["stacks"]]


def report_with_stacks(heapshape, *command):
    return heapshape.json(heapshape.record(*command).profile, "--stacks")


def test_stacks_have_python_frames_and_none_of_the_interpreters(heapshape, python):
    report = report_with_stacks(heapshape, python, FRAMES)
    assert stacks_at(report, FRAMES, "# inner") == [["inner", "outer", "<module>"]]
    site = callsite_at(report, FRAMES, "# inner")
    assert site["stacks"][0]["frames"][1]["line"] == line_of(FRAMES, "# calls inner")
    assert ["<lambda>", "raw_decode", "decode", "loads", "through_library", "<module>"] in (
        stacks_at(report, FRAMES, "# callback"))
    deep = stacks_at(report, FRAMES, "# deep")
    assert ["deep"] * 241 + ["<module>"] in deep
    assert ["deep"] * 64 + ["[deeper frames cut]"] in deep


def test_code_at_a_reused_address_and_odd_file_names(heapshape, python):
    sites = heapshape.profile(python, FRAMES)["callsites"]
    made = {(site["file"], site["line"]) for site in sites if site["bytes"] >= BYTES_OBJECT}
    assert {(f"/made/{number}.py", number + 1) for number in range(200)} <= made
    assert {(f"/{name}.py", 1) for name in ("é", "λ", "🐍", r"\xff", "subclass")} <= made


@pytest.fixture
def extension(build, configuration):
    return build(EXTENSION, "-shared", "-fPIC", "-I" + configuration("INCLUDEPY"))


def run_with_extension(heapshape, python, extension, folder):
    directory = heapshape.scratch / folder
    directory.mkdir()
    shutil.copy(extension, directory / "extension.so")
    return report_with_stacks(heapshape, python, "-X", "dev", USER, directory)


def test_own_extension_has_its_own_lines(heapshape, python, extension):
    report = run_with_extension(heapshape, python, extension, "build")
    assert stacks_at(report, EXTENSION, "// without the GIL") == [
        ["make_block", "allocate", "main", "<module>"]]
    assert stacks_at(report, USER, "# callback") == [["made_in_python", "main", "<module>"]]
    (own_thread,) = stacks_at(report, EXTENSION, "// in its own thread")
    assert own_thread[0] == "in_own_thread" and "main" not in own_thread


def test_installed_extension_is_skipped(heapshape, python, extension):
    report = run_with_extension(heapshape, python, extension, "site-packages")
    site = callsite_at(report, USER, "# allocate")
    assert (site["bytes"], site["via"]) == (1234, "allocate")


def test_numpy_is_below_the_scripts_line(heapshape):
    script = HERE / "scripts/arrays.py"
    result = heapshape.record("/usr/bin/python3", script)
    assert result.stdout == "1000000.0 50.0\n"
    report = heapshape.json(result.profile, "--stacks")
    site = callsite_at(report, script, "# ones")
    assert 8_000_000 <= site["peak_bytes"] < 8_010_000
    assert callsite_at(report, script, "# joined")["bytes"] > 8_000_000
    heaviest = max(site["stacks"], key=lambda stack: stack["bytes"])["frames"]
    assert "_multiarray_umath" in heaviest[0]["address"]
    assert [Path(frame["file"]).name for frame in heaviest[-2:]] == ["numeric.py", "arrays.py"]
    assert report["findings"] == [] and report["notices"] == []


def test_library_is_skipped(heapshape, python):
    script = HERE / "scripts/shapes.py"
    site = callsite_at(heapshape.profile(python, script, "parsed"), script, "# parsed")
    assert (site["function"], site["via"]) == ("parsed", "loads")
    assert site["allocations"] > 99_000


def test_program_that_is_all_library_has_the_librarys_lines(heapshape, python):
    report = heapshape.profile(python, "-m", "json.tool", input=str([0.5] * 50_000))
    assert Path(report["callsites"][0]["file"]).parent.name == "json"
