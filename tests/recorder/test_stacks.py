"""Every stack equals the one that libgcc unwinds, and carries the right names."""

from pathlib import Path

import pytest

from harness import TESTS
from recorder.auditing import assert_all_match, audit
from recording import GNU, allocations_by_function, picked

PROGRAMS = Path(__file__).parent / "programs"
HAZARDS = TESTS / "hazards/cases"
PLUGIN = HAZARDS / "plugins_unloaded_while_threads_allocate.plugin.c"
MAX_DEPTH = 256


def frames_program(build, *flags):
    library = build(PROGRAMS / "lazy_library.c", GNU, "-shared", "-fPIC", "-Wl,-z,now")
    return build(PROGRAMS / "frames.cc", library, "-Wl,-z,lazy", *flags)


def plugins(build):
    return [build(PLUGIN, "-shared", "-fPIC", f"-DVARIANT={variant}") for variant in (1, 2)]


@pytest.mark.parametrize("flag", ["-fomit-frame-pointer", "-fno-omit-frame-pointer", "-O0"])
@pytest.mark.parametrize("kind", ["alloca", "realigned", "huge", "deep", "register", "lazy",
                                  "signal", "longjmp", "exception", "coroutine"])
def test_awkward_frames(heapshape, build, kind, flag):
    assert_all_match(audit(heapshape, frames_program(build, flag), kind))


@pytest.mark.parametrize("case", ["signal_storm_handler_allocates", "thousands_of_short_threads",
                                  "coroutines_on_heap_stacks"])
def test_hazards(heapshape, build, case):
    assert_all_match(audit(heapshape, build(HAZARDS / f"{case}.c", GNU)))


def test_rust(heapshape, build):
    assert_all_match(audit(heapshape, build(PROGRAMS / "collections.rs")))


@pytest.mark.parametrize("command", [
    ["sqlite3", ":memory:", f".read '{PROGRAMS / 'job.sql'}'"],
    ["lua5.4", PROGRAMS / "job.lua"],
    ["perl", "-e", "use Data::Dumper; my %h = map { $_ => [1 .. 9] } 1 .. 2000; Dumper(\\%h)"],
    ["/usr/bin/python3", "-c", "import argparse, decimal, json; json.dumps(list(range(9999)))"],
    ["bash", "-c", "for i in {1..30}; do echo $(echo $i | tr 1 2); done"],
    ["g++", "-O1", "-S", PROGRAMS / "deep.c"],
], ids=lambda command: Path(command[0]).name)
def test_real_programs(heapshape, command):
    assert_all_match(audit(heapshape, *command, PYTHONMALLOC="malloc", HEAPSHAPE_PYTHON=0))


def test_the_comparison_can_fail(heapshape, build):
    found = audit(heapshape, frames_program(build, "-O0"), "alloca", AUDIT_SABOTAGE=1)
    assert found.mismatches > found.stacks / 2


def test_reloaded_plugins_keep_their_stacks(heapshape, build):
    assert_all_match(audit(heapshape, build(PROGRAMS / "reload.c", GNU), *plugins(build) * 8))


@pytest.mark.parametrize("is_wrapped", [False, True])
def test_plugin_at_a_reused_address_keeps_its_names(heapshape, build, is_wrapped):
    wrapper = build(PROGRAMS / "wrapper.c", GNU, "-shared", "-fPIC") if is_wrapped else ""
    report = heapshape.profile(build(PROGRAMS / "reload.c", GNU), *plugins(build) * 2,
                               env={"LD_PRELOAD": f"{wrapper} {heapshape.library}"})
    expected = {"make_first": 10 + 30, "make_second": 20 + 40}
    assert picked(allocations_by_function(report), expected) == expected


@pytest.mark.parametrize("depth, is_cut", [(250, False), (256, True), (20000, True)])
def test_deep_stack_keeps_its_leaf_end(heapshape, build, depth, is_cut):
    profile = heapshape.record(build(PROGRAMS / "deep.c", GNU), depth).profile
    (callsite,) = heapshape.json(profile, "--stacks")["callsites"]
    (stack,) = callsite["stacks"]
    frames = [frame["function"] for frame in stack["frames"]]
    assert frames.count("descend") == min(depth, MAX_DEPTH)
    assert ("main" in frames) != is_cut
    assert stack["cut"] == is_cut
