"""Each program in cases/ behaves as it does natively, and its profile is right or says why not.

A case may have a NAME.plugin.c, built as plugin1.so and plugin2.so, and the comments `// flags:`
and `// needs: root`. Its allocations are counted independently by tally.c, unless it declares them.
Where the tests run as root, each case runs again as an ordinary user, and again on overlayfs.
"""

import os
import re
import shutil
import struct
import tempfile
from collections import Counter
from pathlib import Path

import pytest

from harness import run
from recording import (AS_NOBODY, GNU, NOBODY, allocations_by_function, mounted_overlay, needs_root,
                       notices)

HERE = Path(__file__).parent
CASES = sorted(path for path in (HERE / "cases").iterdir() if len(path.suffixes) == 1)

# What the profile must say, where a limit or a permission forbids a whole one.
INCOMPLETE = {
    "environment_cleared_before_system": "left no recording",
    "privileges_dropped_before_fork": "child",
    "rlimit_file_size": "size",
    "seccomp_allow_list": "sandbox",
    "seccomp_by_library": "sandbox",
    "seccomp_inherited_by_exec": "sandbox",
    "seccomp_on_arguments": "sandbox",
    "seccomp_on_running_threads": "sandbox",
    "seccomp_strict": "sandbox",
    "signal_handler_jumps_out_often": "jumped out of malloc too often",
}

# These may be incomplete, depending on the instruction that a signal interrupts.
INTERRUPTED = {"signal_handler_forks", "signal_handler_jumps_out"}

# The work of these depends on the scheduler, so only its least amount is known.
AT_LEAST = {
    "exit_while_threads_allocate": 1000,
    "malloc_in_dl_iterate_phdr": 1000,
}


def parameters():
    for source in CASES:
        is_privileged = "// needs: root" in source.read_text()
        yield pytest.param(source, "plain", id=source.stem, marks=[needs_root] * is_privileged)
        for setting in ["overlayfs"] if is_privileged else ["overlayfs", "user"]:
            yield pytest.param(source, setting, id=f"{source.stem}-{setting}", marks=needs_root)


@pytest.fixture
def home(setting, tmp_path):
    """Where the case runs and records."""
    if setting == "plain":
        yield tmp_path
    elif setting == "overlayfs":
        with mounted_overlay(tmp_path) as overlay:
            yield overlay
    else:
        with tempfile.TemporaryDirectory() as directory:
            os.chown(directory, NOBODY, NOBODY)
            yield Path(directory)


@pytest.fixture
def run_case(build, source, setting, home):
    """Runs the case in a fresh directory, until all its descendants have closed their output."""
    flags = " ".join(re.findall(r"// flags: (.*)", source.read_text())).split()
    files = {"a.out": build(source, GNU, *flags)}
    plugin = source.with_suffix(".plugin.c")
    for variant in (1, 2) if plugin.exists() else ():
        files[f"plugin{variant}.so"] = build(plugin, "-shared", "-fPIC", f"-DVARIANT={variant}")

    def run_in(name, **env):
        directory = home / name
        directory.mkdir()
        shutil.chown(directory, home.stat().st_uid)
        for file, built in files.items():
            shutil.copy(built, directory / file)
        settings = [f"{key}={value}" for key, value in {"PATH": os.defpath, **env}.items()]
        command = [*AS_NOBODY * (setting == "user"), "env", "-i", *settings, "./a.out"]
        return run(command, cwd=directory, status=None, timeout=60)

    return run_in


def tally(run_case, build, total):
    total.write_bytes(bytes(8))
    total.chmod(0o666)
    library = shutil.copy(build(HERE / "tally.c", GNU, "-shared", "-fPIC"), total.parent)
    # A shell allocates for each variable, and the recorder has two.
    run_case("tallied", LD_PRELOAD=library, TALLY=total, SECOND=total)
    return struct.unpack("q", total.read_bytes())[0]


def declared_in(stderr):
    declared = Counter()
    for function, count in re.findall(r"^made (\w+) (\d+)$", stderr, re.MULTILINE):
        declared[function] += int(count)
    return declared


def without_declarations(stderr):
    return re.sub(r"^made .*\n", "", stderr, flags=re.MULTILINE)


@pytest.mark.parametrize("source, setting", parameters())
def test_case(heapshape, build, run_case, source, home):
    native = run_case("native")
    assert 0 <= native.returncode < 99 and native.stdout, native.stderr
    profile = home / "profile"
    recorded = run_case("recorded", LD_PRELOAD=heapshape.library, HEAPSHAPE_OUT=profile)
    assert (recorded.returncode, recorded.stdout) == (native.returncode, native.stdout)
    assert without_declarations(recorded.stderr) == without_declarations(native.stderr)

    report = heapshape.json(profile)
    declared, counted = declared_in(recorded.stderr), allocations_by_function(report)
    assert {function: counted[function] for function in declared} == declared
    if source.stem in INTERRUPTED and not report["complete"]:
        assert "signal interrupted malloc" in notices(report)
        return
    assert report["complete"] == (source.stem not in INCOMPLETE), report["notices"]
    if source.stem in INCOMPLETE:
        assert INCOMPLETE[source.stem] in notices(report)
    elif source.stem in AT_LEAST:
        assert report["totals"]["allocations"] >= AT_LEAST[source.stem]
    elif not declared:
        assert report["totals"]["allocations"] == tally(run_case, build, home / "total")
