"""Python programs behave as they do alone, and an interpreter that is not known is left alone."""

import re
import signal

import pytest

from harness import ROOT, TESTS, callsite_at, run
from python.conftest import OTHERS

HERE = TESTS / "python"
WORK = HERE / "scripts/concurrent_work.py"


@pytest.mark.parametrize("way", ["threads", "generators", "coroutines", "fork", "spawn"])
def test_concurrent_work(heapshape, python, way):
    result = heapshape.record(python, WORK, way)
    assert (result.stdout, result.stderr) == ("[10000, 15000, 20000, 25000]\n", "")
    report = heapshape.json(result.profile)
    site = callsite_at(report, WORK, "# work")
    # Each of the four calls makes 5,000 objects, and counts through the integers above 256.
    assert site["allocations"] == pytest.approx(4 * (5000 + 5000 - 257), rel=0.01)
    assert report["complete"]


def outcome(result):
    """Some installations fail a test with no profiler, so the failures are compared too."""
    (summary,) = re.findall(r"^(Ran \d+ tests) in \S+\n\n(.*)", result.stdout, re.MULTILINE)
    return summary, re.findall(r"^(?:FAIL|ERROR): .*", result.stdout, re.MULTILINE)


@pytest.mark.parametrize("suite", [
    "list", "dict", *(pytest.param(name, marks=pytest.mark.slow)
                      for name in ("gc", "threading", "json", "tracemalloc"))])
def test_cpythons_own_tests(heapshape, python, suite):
    command = [python, "-m", "test", "-v", f"test_{suite}"]
    # A shell's background jobs ignore SIGINT, which test_threading waits for.
    options = {"timeout": 600, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    native = run(command, cwd=heapshape.scratch, status=None, **options)
    recorded = heapshape.record(*command, status=native.returncode, **options)
    assert outcome(recorded) == outcome(native)


@pytest.mark.parametrize("allocator", ["", "debug"])
def test_embedded_interpreter_that_restarts(heapshape, build, configuration, allocator):
    libraries = configuration("LIBDIR")
    program = build(HERE / "embedding.c", "-I" + configuration("INCLUDEPY"), "-L" + libraries,
                    "-Wl,-rpath," + libraries, "-lpython" + configuration("LDVERSION"))
    code = "size = 200\nfor _ in 'x' * 1000:\n    b'x' * size"
    report = heapshape.profile(program, code, env={
        "PYTHONHOME": configuration("prefix"), "PYTHONMALLOC": allocator})
    site = {(each["file"], each["line"]): each for each in report["callsites"]}["<string>", 3]
    assert (site["allocations"], site["bytes"]) == (2000, 2000 * 233)
    assert callsite_at(report, HERE / "embedding.c", "// starts")["allocations"] > 1000


def test_switch_gives_the_native_view(heapshape, python):
    report = heapshape.profile(python, WORK, "generators", env={"HEAPSHAPE_PYTHON": "0"})
    assert any("HEAPSHAPE_PYTHON=0" in notice for notice in report["notices"])
    assert not any((site["file"] or "").endswith(".py") for site in report["callsites"])


@pytest.mark.parametrize("version", ["2.7.18", "3.9.18", "3.11.2", "3.13.0b1", "3.14.0", ""])
def test_unknown_interpreter_gets_a_notice(heapshape, build, version):
    source = HERE / "impostor.c"
    report = heapshape.profile(build(source, "-rdynamic", f'-DVERSION="{version}"'))
    assert any("Python version or build is not known" in notice for notice in report["notices"])
    assert callsite_at(report, source, "// allocates")["bytes"] == 100


def test_library_loaded_later_gets_a_notice(heapshape, build):
    report = heapshape.profile(build(HERE / "late_loading.c"), "libpython3.11.so.1.0")
    assert any("loaded by dlopen" in notice for notice in report["notices"])


def test_layout_is_that_of_the_headers(build, configuration):
    include = configuration("INCLUDEPY")
    row = run([build(HERE / "layout.c", f"-I{include}", f"-I{include}/internal")]).stdout
    table = (ROOT / "preload/runtimes/python/interpreter.c").read_text().splitlines()
    assert row.split() in [re.findall(r"\w+", line) for line in table]


@pytest.mark.parametrize("minor", re.findall(
    r"^    {(\d+), {", (ROOT / "preload/runtimes/python/interpreter.c").read_text(), re.M))
def test_each_layout_has_an_interpreter_to_test_it(heapshape, minor):
    query = "import sys; print(sys.version_info.minor)"
    found = [path for path in ["/usr/bin/python3", *OTHERS]
             if run([path, "-c", query]).stdout.strip() == minor]
    if not found:
        pytest.skip(f"CPython 3.{minor} is not tested; name one in HEAPSHAPE_TEST_PYTHONS")
    report = heapshape.profile(found[0], "-c", "size = 5000\nkept = [bytes(size) for _ in 'abc']")
    (line,) = [c for c in report["callsites"] if (c["file"], c["line"]) == ("<string>", 2)]
    assert report["complete"] and 15_000 < line["bytes"] < 16_000
