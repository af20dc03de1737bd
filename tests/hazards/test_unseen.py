"""Where heapshape cannot see, the program runs as usual and the user is told why."""

import os
import re
import shutil
from pathlib import Path

import pytest

from harness import TESTS, run
from recording import GNU, NOBODY, allocations_by_function, needs_root, notices

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs"
ENDING = PROGRAMS / "ending.c"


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


def assert_blind_spot(heapshape, profile, cause):
    report = heapshape.json(profile)
    assert not report["complete"] and cause in notices(report)
    for shown in ("text", "html"):
        assert "No costly pattern" not in heapshape("report", profile, "--format", shown).stdout
    assert "--allow-unseen" in heapshape("check", profile, "--max", "bytes=1T", status=1).stdout
    assert "is complete" not in heapshape("check", profile, "--allow-unseen").stdout


@pytest.mark.parametrize("flags", [[], ["-s"]], ids=["named", "stripped"])
@pytest.mark.parametrize("archive, family", [
    ("libjemalloc_pic.a", "jemalloc"), ("libtcmalloc_minimal.a", "tcmalloc")])
def test_allocator_linked_in_under_other_names(heapshape, build, tmp_path, archive, family, flags):
    original = run(["gcc", f"-print-file-name={archive}"]).stdout.strip()
    exported = run(["nm", "--defined-only", "--extern-only", "--just-symbols", original]).stdout
    (tmp_path / "renames").write_text("".join(
        f"{name} own_{name}\n" for name in set(exported.split())
        if re.search("alloc|free|align|^_Z[nd]|^mmap|^mremap|^munmap|^sbrk", name)
        and not name.startswith("tc_")))
    run(["objcopy", "--redefine-syms=renames", original, "own.a"], cwd=tmp_path)
    program = build(PROGRAMS / "linked_allocator.c", GNU, "-DALLOCATE=own_malloc",
                    tmp_path / "own.a", "-lstdc++", *flags)
    profile = heapshape.record(program).profile
    assert_blind_spot(heapshape, profile, f"has a copy of {family}")
    program.unlink()
    assert_blind_spot(heapshape, profile, f"has a copy of {family}")


def test_allocator_in_a_library_that_never_calls_malloc(heapshape, build, tmp_path):
    (tmp_path / "pool.c").write_text("""#include <stddef.h>
        static char pool[20000000], *next = pool;
        void *je_malloc(size_t size) { return (next += size) - size; }""")
    library = build(tmp_path / "pool.c", "-shared", "-fPIC")
    program = build(PROGRAMS / "linked_allocator.c", GNU, "-DALLOCATE=je_malloc", library)
    assert_blind_spot(heapshape, heapshape.record(program).profile, "pool has a copy of jemalloc")


def test_the_tool_has_no_allocator_of_its_own(heapshape):
    assert heapshape.profile(heapshape.tool, "explain", "temporaries")["complete"]


@pytest.mark.parametrize("name", ["node", "julia"])
def test_a_name_alone_makes_no_runtime(heapshape, build, tmp_path, name):
    assert heapshape.profile(shutil.copy(build(ENDING, GNU), tmp_path / name))["complete"]


def test_python_that_is_not_followed(heapshape, build):
    impostor = build(TESTS / "python/impostor.c", "-rdynamic", '-DVERSION="3.99.0"')
    profile = heapshape.record(impostor).profile
    assert_blind_spot(heapshape, profile, "version or build is not known")
    switched_off = {"HEAPSHAPE_PYTHON": 0}
    profile = heapshape.record("/usr/bin/python3", "-c", "", env=switched_off).profile
    assert_blind_spot(heapshape, profile, "heapshape_python=0")
    for option, is_complete in [("-B", True), ("-I", False)]:
        env = {**switched_off, "PYTHONMALLOC": "malloc"}
        report = heapshape.profile("/usr/bin/python3", option, "-c", "", env=env)
        assert report["complete"] == is_complete


def test_free_threaded_python_is_not_sent_to_an_allocator_that_it_lacks(heapshape, build):
    flags = ["-rdynamic", '-DVERSION="3.13.1"', "-DFREE_THREADED"]
    told = notices(heapshape.profile(build(TESTS / "python/impostor.c", *flags)))
    assert "not free-threaded" in told and "pythonmalloc" not in told


@pytest.mark.parametrize("tool, is_seen", [("memcheck", False), ("dhat", False), ("none", True)])
def test_program_under_valgrind(heapshape, build, tool, is_seen):
    program = build(PROGRAMS / "linked_allocator.c", GNU, "-DALLOCATE=malloc")
    report = heapshape.profile("valgrind", f"--tool={tool}", program)
    assert report["complete"] == is_seen == ("valgrind replaces malloc" not in notices(report))
    assert allocations_by_function(report)["churn"] == (2000 if is_seen else 0)
