"""Where heapshape cannot see, the program runs as usual and the user is told why."""

import os
import shutil
from pathlib import Path

import pytest

from harness import run
from recording import GNU, allocations_by_function, needs_root, notices

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs"
ENDING = PROGRAMS / "ending.c"
NOBODY = 65534


def told(heapshape, *command):
    """What `run` says about a program that prints "done"."""
    result = heapshape("run", "-o", "profile", *command)
    assert result.stdout == "done\n"
    return " ".join(result.stderr.split())


@pytest.mark.parametrize("flag", ["-static", "-static-pie"])
def test_static_program(heapshape, build, flag):
    assert "statically linked" in told(heapshape, build(ENDING, GNU, flag))


@pytest.mark.parametrize("script", ['"$0"; true', 'exec "$0"'])
def test_static_descendant(heapshape, build, script):
    report = heapshape.profile("sh", "-c", script, build(ENDING, GNU, "-static"))
    assert not report["complete"] and "ending started but left no recording" in notices(report)


def test_descendant_without_the_preload(heapshape, build):
    report = heapshape.profile("env", "-i", build(ENDING, GNU))
    assert not report["complete"] and "ending started but left no recording" in notices(report)


def test_environment_that_preloads_something_else_is_left_alone(heapshape):
    setting = "LD_PRELOAD=libm.so.6"
    assert heapshape.record("env", "-i", setting, "env").stdout == f"{setting}\n"


def test_failed_launch_is_no_gap(heapshape):
    assert heapshape.profile("sh", "-c", "./missing; env missing; true")["complete"]


@needs_root
def test_setuid_program(heapshape, build, tmp_path):
    program = Path(shutil.copy(build(ENDING, GNU), tmp_path))
    os.chown(program, NOBODY, NOBODY)
    program.chmod(0o4755)
    assert "setuid" in told(heapshape, program)


@needs_root
def test_setgid_program_that_links_the_library_creates_no_file(heapshape, build, tmp_path):
    program = Path(shutil.copy(build(ENDING, GNU, heapshape.library), tmp_path))
    os.chown(program, 0, NOBODY)
    program.chmod(0o2755)
    result = heapshape.record(program)
    assert result.stdout == "done\n" and "cannot record: the program is setuid" in result.stderr
    assert not result.profile.exists()


def test_library_loaded_after_libc(heapshape, build):
    env = {"LD_PRELOAD": f"libc.so.6 {heapshape.library}"}
    report = heapshape.profile(build(ENDING, GNU), env=env)
    assert not report["complete"] and "preloaded before heapshape" in notices(report)


def test_second_copy_of_the_library_counts_nothing_twice(heapshape, build, tmp_path):
    env = {"LD_PRELOAD": f"{heapshape.library} {shutil.copy(heapshape.library, tmp_path)}"}
    report = heapshape.profile(build(ENDING, GNU), "exec", env=env)
    assert report["totals"]["allocations"] == 2 * 4096 and not report["notices"]


def test_malloc_in_the_executable(heapshape, build):
    assert "defined in the executable" in told(heapshape, build(PROGRAMS / "own_malloc.c"))
    assert not heapshape.json("profile")["complete"]


def test_own_pool(heapshape, build):
    assert "did not come from malloc" in told(heapshape, build(PROGRAMS / "own_pool.c"))


@pytest.mark.parametrize("flags", [
    ["-fsanitize=address"], ["-fsanitize=address", "-static-libasan"], ["-fsanitize=thread"],
    ["-fsanitize=leak"],
], ids=" ".join)
def test_sanitizer_build(heapshape, build, flags):
    # ThreadSanitizer cannot start where the kernel randomises addresses widely.
    assert "sanitizer" in told(heapshape, "setarch", "-R", build(ENDING, GNU, *flags))
    assert not heapshape.json("profile")["complete"]


def test_undefined_behaviour_sanitizer_hides_nothing(heapshape, build):
    report = heapshape.profile(build(ENDING, GNU, "-fsanitize=undefined"))
    assert report["complete"] and allocations_by_function(report)["walk"] == 4096


def test_deep_bound_plugin(heapshape, build, tmp_path):
    plugin = build(HERE / "cases/dlopen_deepbind.plugin.c", "-shared", "-fPIC", "-DVARIANT=1")
    shutil.copy(plugin, tmp_path / "plugin1.so")
    report = heapshape.profile(build(HERE / "cases/dlopen_deepbind.c", GNU))
    assert "rtld_deepbind" in notices(report)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["pure.go", "with_c.go"])
def test_go(heapshape, source, tmp_path):
    settings = {"GOCACHE": tmp_path / "cache", "GOPROXY": "off"}
    run(["go", "build", "-o", tmp_path / "program", PROGRAMS / source], env=settings, cwd=tmp_path)
    assert "runtime/pprof" in told(heapshape, "./program")
    if source == "with_c.go":
        assert allocations_by_function(heapshape.json("profile"))["from_c"] == 100
