"""Whatever befalls the program or the profile, the one runs on and the other tells the truth."""

import os
import pty
import re
import shlex
import shutil
import signal
import stat
import struct
import subprocess
from pathlib import Path

import pytest

from harness import Heapshape, run
from recording import (GNU, NOBODY, allocations_by_function, needs_root, notices, preloading,
                       started)

PROGRAMS = Path(__file__).parent / "programs"
WALKS = 4096


@pytest.fixture
def ending(build):
    return build(PROGRAMS / "ending.c", GNU)


def walks_in(report):
    return allocations_by_function(report)["walk"]


def assert_ran_on_and_said(result, cause):
    assert result.stdout == "done\n"
    assert re.fullmatch(f"heapshape: cannot record: .*: {cause}\n", result.stderr)


@pytest.mark.parametrize("way, status, walks", [
    ("kill", -signal.SIGKILL, WALKS), ("segfault", -signal.SIGSEGV, WALKS),
    ("abort", -signal.SIGABRT, WALKS), ("_exit", 3, WALKS), ("quick_exit", 4, WALKS),
    ("exit_group", 5, WALKS), ("exec", 0, 2 * WALKS),
])
def test_every_finished_call_outlasts_the_process(heapshape, ending, way, status, walks):
    report = heapshape.profile(ending, way, status=status)
    assert report["complete"] and walks_in(report) == report["totals"]["frees"] == walks
    assert sum(file.stat().st_size for file in heapshape.scratch.glob("profile1/*")) < 4 << 20


@pytest.mark.parametrize("reports", range(6))
def test_busy_process_is_reported_on_and_then_killed(heapshape, build, tmp_path, reports):
    counts, profile = tmp_path / "counts", tmp_path / "profile"
    counts.write_bytes(bytes(16))

    def finished():
        return sum(struct.unpack("2q", counts.read_bytes()))

    with started(*preloading(heapshape, profile), build(PROGRAMS / "busy.c", GNU), counts) as busy:
        assert busy.stdout.readline() == "started\n"
        for _ in range(reports):
            before, report, after = finished(), heapshape.json(profile), finished()
            assert before <= walks_in(report) <= after + 2
            assert "still running" in notices(report)
            assert all(0 <= value < 1 << 40 for value in report["totals"].values() if value)
        assert busy.poll() is None
    report = heapshape.json(profile)
    assert report["complete"] and finished() <= walks_in(report) <= finished() + 2
    assert "still running" not in notices(report)


def test_report_does_not_harm_a_running_process(heapshape, ending, tmp_path):
    with started(*preloading(heapshape, tmp_path / "profile"), ending, "wait") as waiting:
        waiting.stdout.readline()
        assert walks_in(heapshape.json("profile")) == WALKS
        assert waiting.communicate() == ("done\n", "") and waiting.returncode == 0
    report = heapshape.json("profile")
    assert report["complete"] and walks_in(report) == 2 * WALKS


def test_directory_deleted_while_running(heapshape, ending, tmp_path):
    with started(*preloading(heapshape, tmp_path / "profile"), ending, "wait") as waiting:
        waiting.stdout.readline()
        shutil.rmtree(tmp_path / "profile")
        result = subprocess.CompletedProcess([], 0, *waiting.communicate())
    assert waiting.returncode == 0
    assert_ran_on_and_said(result, "No such file or directory")


def on_small_disk(heapshape, size, script):
    """Runs a shell script with a tmpfs of its own at `disk`, which is then copied to `copy`."""
    private = ["unshare", "--mount", *["--map-root-user"] * (os.geteuid() != 0)]
    if run([*private, "true"], status=None).returncode != 0:
        pytest.skip("mounting is not allowed here")
    script = f"mkdir disk && mount -t tmpfs -o size={size} none disk && {script} && cp -r disk copy"
    return run([*private, "sh", "-c", script], cwd=heapshape.scratch)


@pytest.mark.parametrize("size", ["8k", "12k", "16k", "20k", "64k", "300k"])
def test_disk_fills_up(heapshape, ending, size):
    command = shlex.join([*preloading(heapshape, "disk/profile"), str(ending)])
    result = on_small_disk(heapshape, size, f"{command} && {heapshape.tool} report disk/profile")
    assert result.stdout.startswith("done\n") and "disk was full" in " ".join(result.stdout.split())
    report = heapshape.json("copy/profile")
    assert not report["complete"] and walks_in(report) < WALKS


def test_disk_is_full_from_the_start(heapshape, ending):
    command = shlex.join([*preloading(heapshape, "disk/profile"), str(ending)])
    result = on_small_disk(heapshape, "4k", f"echo > disk/filler && {command}")
    assert_ran_on_and_said(result, "No space left on device")


def test_unwritable_directory(heapshape, ending, tmp_path):
    (tmp_path / "closed").mkdir(0o500)
    powerless = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    command = [*powerless, *preloading(heapshape, "closed/p"), "sh", "-c", '"$0"; true', ending]
    assert_ran_on_and_said(run(command, cwd=tmp_path), "Permission denied")
    command = [*powerless, heapshape.tool, "run", "-o", "closed/p", ending]
    assert "Permission denied" in run(command, cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize("profile, cause", [
    ("/dev/null", "Not a directory"), ("x" * 300, "File name too long"),
], ids=["file", "long"])
def test_impossible_directory(heapshape, ending, profile, cause):
    assert_ran_on_and_said(heapshape.record(ending, env={"HEAPSHAPE_OUT": profile}), cause)


def test_deleted_working_directory(heapshape, ending, tmp_path):
    script = 'mkdir gone && cd gone && rmdir ../gone && LD_PRELOAD="$0" exec "$1"'
    result = run(["sh", "-c", script, heapshape.library, ending], cwd=tmp_path)
    assert_ran_on_and_said(result, "No such file or directory")


def test_complaint_to_a_broken_pipe_raises_no_signal(heapshape, ending):
    reader, writer = os.pipe()
    os.close(reader)
    result = heapshape.record(ending, env={"HEAPSHAPE_OUT": "/dev/null"}, stderr=writer)
    os.close(writer)
    assert result.stdout == "done\n"


@pytest.mark.parametrize("limit", [0, 1, 4095])
def test_no_file_is_allowed(heapshape, ending, tmp_path, limit):
    command = ["prlimit", f"--fsize={limit}", *preloading(heapshape, "profile"), ending]
    assert_ran_on_and_said(run(command, cwd=tmp_path), "File too large")


@pytest.mark.parametrize("limit", [4096, 8192, 12288, 100000])
def test_file_size_limit(heapshape, ending, tmp_path, limit):
    command = ["prlimit", f"--fsize={limit}", *preloading(heapshape, "profile"), ending]
    result = run(command, cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("done\n", "")
    report = heapshape.json("profile")
    assert not report["complete"] and "ulimit -f" in notices(report)


@pytest.mark.parametrize("megabytes", [1, 3, 9, 12, 21, 40])
def test_address_space_runs_out(heapshape, build, megabytes):
    result = heapshape.record(build(PROGRAMS / "short_of_memory.c", GNU), megabytes << 20)
    report = heapshape.json(result.profile)
    if report["complete"]:
        assert allocations_by_function(report)["fill"] == int(result.stdout) > 0
    else:
        assert "ulimit -v" in notices(report)


def test_tight_address_space_from_the_start(heapshape, ending, tmp_path):
    outcomes = set()
    for kilobytes in range(9000, 17000, 250):
        profile = tmp_path / str(kilobytes)
        command = ["prlimit", f"--as={kilobytes << 10}", *preloading(heapshape, profile), ending]
        result = run(command, status=None)
        if result.returncode in (98, 127):  # the program or the loader ran out
            continue
        assert (result.returncode, result.stdout) == (0, "done\n"), kilobytes
        if result.stderr:
            assert re.search("cannot record: .*memory|cannot be preloaded", result.stderr)
            continue
        report = heapshape.json(profile)
        assert walks_in(report) == WALKS or not report["complete"], kilobytes
        outcomes.add(report["complete"])
    assert outcomes == {False, True}


def test_files_are_private(heapshape, ending):
    profile = heapshape.record(ending, umask=0).profile
    heapshape("report", profile, umask=0)
    assert stat.S_IMODE(profile.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in profile.iterdir()} == {0o600}
    assert (profile / ".gitignore").read_text() == "*\n"


def test_existing_files_and_links_are_left_alone(heapshape, ending, tmp_path):
    script = """mkdir profile && echo precious | tee victim > profile/$$.1.heapshape &&
                ln -s ../victim profile/$$.2.heapshape && ln -s ../new profile/$$.3.heapshape &&
                LD_PRELOAD="$0" HEAPSHAPE_OUT=profile exec "$1" """
    run(["sh", "-c", script, heapshape.library, ending], cwd=tmp_path)
    first, second, third, ours = sorted((tmp_path / "profile").iterdir())
    assert first.read_text() == second.read_text() == "precious\n" and not third.exists()
    assert walks_in(heapshape.json(ours)) == WALKS


def test_default_directory_is_never_a_planted_link(heapshape, ending, tmp_path):
    script = 'mkdir victim && ln -s victim heapshape.ending.$$ && LD_PRELOAD="$0" exec "$1"'
    run(["sh", "-c", script, heapshape.library, ending], cwd=tmp_path)
    assert not list((tmp_path / "victim").iterdir())
    (profile,) = tmp_path.glob("heapshape.ending.*.2")
    assert walks_in(heapshape.json(profile)) == WALKS


@needs_root
@pytest.mark.parametrize("name", ["link", "link/", "link/.", "link/below"])
def test_another_users_link_is_not_followed(heapshape, ending, tmp_path, name):
    (tmp_path / "victim").mkdir()
    (tmp_path / "link").symlink_to("victim")
    os.lchown(tmp_path / "link", NOBODY, NOBODY)
    result = heapshape.record(ending, env={"HEAPSHAPE_OUT": name})
    assert_ran_on_and_said(result, "it leads through another user's link")
    assert not list((tmp_path / "victim").iterdir())


def test_file_swapped_for_a_link_is_not_trimmed(heapshape, ending, tmp_path):
    victim = tmp_path / "victim"
    victim.write_text("precious")
    with started(*preloading(heapshape, tmp_path / "profile"), ending, "wait") as waiting:
        waiting.stdout.readline()
        (file,) = (tmp_path / "profile").glob("*.heapshape")
        file.unlink()
        file.symlink_to(victim)
        assert waiting.communicate()[0] == "done\n"
    assert victim.read_text() == "precious"


@pytest.mark.parametrize("name", [
    "two words", "größe 大小", "a:b", "$ORIGIN", "it's", "\udcff",
], ids=ascii)
def test_odd_paths(prefix, ending, tmp_path, name):
    home = tmp_path / name
    shutil.copytree(prefix, home / "prefix")
    heapshape = Heapshape(home / "prefix", home)
    program = shutil.copy(ending, home / name)
    (tmp_path / "temporary").mkdir()
    result = heapshape("run", "-o", f"{name} out", "sh", "-c", 'cd / && "$0"', program,
                       env={"TMPDIR": tmp_path / "temporary"})
    assert result.stdout == "done\n" and not list((tmp_path / "temporary").iterdir())
    report = heapshape.json(f"{name} out")
    assert report["complete"] and walks_in(report) == WALKS


def on_terminal(start):
    """What a command, started by `start(stderr)`, shows on a terminal."""
    ours, theirs = pty.openpty()
    start(theirs)
    os.write(theirs, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    return shown[:-1].decode().replace("\r\n", "\n")


def test_summary_gives_the_counts_and_a_command_that_works(heapshape, ending):
    env = {"HEAPSHAPE_OUT": "it's here"}
    shown = on_terminal(lambda terminal: heapshape.record(ending, env=env, stderr=terminal))
    line = "heapshape: 4,096 allocations, 196,608 bytes in this process; next: heapshape (.*)\n"
    assert "4,096" in heapshape(*shlex.split(re.fullmatch(line, shown)[1])).stdout


def test_only_the_first_process_prints_a_summary(heapshape, ending):
    command = ["bash", "-c", '"$0"; ("$0"); exec "$0"', ending]
    shown = on_terminal(lambda terminal: heapshape.record(*command, stderr=terminal))
    assert shown.count("\n") == 1


def test_no_summary_under_run(heapshape, ending):
    assert not on_terminal(lambda terminal: heapshape("run", "--quiet", ending, stderr=terminal))


def test_summary_has_no_control_characters(heapshape, ending):
    env = {"HEAPSHAPE_OUT": "a\x1b[2J\x9b\nb"}
    shown = on_terminal(lambda terminal: heapshape.record(ending, env=env, stderr=terminal))
    assert shown.endswith("a?[2J???b'\n")
