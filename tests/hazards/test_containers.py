"""Containers and services: other file systems, namespaces, filters and kernels."""

import os
import re
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import ROOT, run
from recording import (GNU, allocations_by_function, mounted, mounted_overlay, needs_root, notices,
                       preloading, started)

PROGRAMS = Path(__file__).parent / "programs"
WALKS = 4096
NEW_PIDS = ["unshare", "--pid", "--fork"]
OTHER_HOST = ["unshare", "--uts", "sh", "-c",
              'echo box > /proc/sys/kernel/hostname; exec "$@"', "-"]


@pytest.fixture
def ending(build):
    return build(PROGRAMS / "ending.c", GNU)


@pytest.fixture
def filtered(build):
    return build(PROGRAMS / "filtered.c", GNU, "-lseccomp")


@pytest.fixture
def overlay(tmp_path):
    with mounted_overlay(tmp_path) as directory:
        yield directory


def contents(profile):
    return {file.name: file.read_bytes() for file in profile.glob("*.heapshape")}


def assert_lives_on(heapshape, waiting, profile):
    assert waiting.communicate()[0] == "done\n" and waiting.returncode == 0
    report = heapshape.json(profile)
    assert report["complete"] and allocations_by_function(report)["walk"] == 2 * WALKS


@needs_root
@pytest.mark.parametrize("program_in", [[], NEW_PIDS, OTHER_HOST], ids=["here", "pids", "host"])
@pytest.mark.parametrize("reader_in", [[], [*NEW_PIDS, "--mount-proc"]], ids=["here", "pids"])
def test_no_reader_changes_a_live_file(heapshape, ending, overlay, program_in, reader_in):
    profile = overlay / "profile"
    with started(*program_in, *preloading(heapshape, profile), ending, "wait") as waiting:
        waiting.stdout.readline()
        before = contents(profile)
        shown = " ".join(run([*reader_in, heapshape.tool, "report", profile]).stdout.split())
        assert ("unless still running" if reader_in else "Still running") in shown
        run([*reader_in, heapshape.tool, "check", profile], status=1)
        assert contents(profile) == before
        assert_lives_on(heapshape, waiting, profile)


@needs_root
def test_a_reader_in_another_container_sees_the_lock(heapshape, ending, tmp_path):
    with started(*preloading(heapshape, tmp_path / "profile"), ending, "wait") as waiting:
        waiting.stdout.readline()
        command = [*NEW_PIDS, "--mount-proc", heapshape.tool, "report", tmp_path / "profile"]
        assert "Still running" in run(command).stdout


@needs_root
def test_run_leaves_a_daemon_alone(heapshape, ending, overlay):
    script = 'mkfifo up; exec 3<&0; "$0" wait <&3 | { read -r _; echo > up; cat; } & read -r _ < up'
    with started(heapshape.tool, "run", "-o", "profile", "sh", "-c", script, ending,
                 cwd=overlay) as tool:
        assert tool.wait(60) == 0
        assert_lives_on(heapshape, tool, overlay / "profile")


@needs_root
def test_a_daemon_that_another_container_cannot_see(heapshape, ending, overlay):
    script = 'mkfifo up; exec 3<&0; "$0" wait <&3 | { read -r _; echo > up; cat; } & read -r _ < up'
    elsewhere = [*NEW_PIDS, "--mount-proc", heapshape.tool]
    with started(heapshape.tool, "run", "-o", "profile", "sh", "-c", script, ending,
                 cwd=overlay) as tool:
        assert tool.wait(60) == 0
        assert "or unfinished" in run([*elsewhere, "check", overlay / "profile"], status=1).stdout
        refusal = run([*elsewhere, "run", "--force", "-o", overlay / "profile", "true"], status=2)
        assert "another container" in refusal.stderr
        assert_lives_on(heapshape, tool, overlay / "profile")


@needs_root
def test_a_helper_that_was_seen_to_be_killed_is_no_doubt_elsewhere(heapshape, ending, overlay):
    heapshape("run", "-o", overlay / "profile", "sh", "-c", '"$0" kill; true', ending)
    run([*NEW_PIDS, "--mount-proc", heapshape.tool, "check", overlay / "profile"])


@needs_root
def test_a_file_that_was_out_of_reach_loses_its_hole(heapshape, ending):
    profile = heapshape.record(ending, "shut_in").profile
    (file,) = profile.glob("*.heapshape")
    assert file.stat().st_size == 1 << 30
    report = heapshape.json(profile)
    assert file.stat().st_size < 16 << 20 and heapshape.json(profile) == report
    assert report["complete"] and allocations_by_function(report)["walk"] == WALKS + 20000


@needs_root
def test_a_process_killed_under_another_host_name(heapshape, ending, tmp_path):
    run([*OTHER_HOST, *preloading(heapshape, "profile"), ending, "kill"], cwd=tmp_path, status=-9)
    report = heapshape.json("profile")
    assert report["summary"]["ending"] == "killed or crashed" and "got killed" in notices(report)


@pytest.mark.parametrize("way", ["kill", pytest.param("confine", marks=needs_root)])
def test_a_killed_process_leaves_a_file_near_its_contents(heapshape, ending, way):
    profile = heapshape.record(ending, way, status=-signal.SIGKILL).profile
    (data,) = contents(profile).values()
    assert len(data) <= 1.6 * len(data.rstrip(b"\0"))
    report = heapshape.json(profile)
    assert report["complete"]
    assert allocations_by_function(report)["walk"] == WALKS + 20000 * (way == "confine")


@needs_root
@pytest.mark.parametrize("script, unrecorded", [
    ("$NEW ./static; $NEW true", "static"), ("$NEW true; $NEW ./static", "static"),
    ("$NEW true; $NEW true", None), ("unshare --pid perl -e 'system q(true;)'", None),
])
def test_pids_that_repeat_in_namespaces(heapshape, build, tmp_path, script, unrecorded):
    shutil.copy(build(PROGRAMS / "ending.c", GNU, "-static"), tmp_path / "static")
    report = heapshape.profile("sh", "-c", f"{script}; true", env={"NEW": " ".join(NEW_PIDS)})
    assert re.findall("incomplete: (.*) started but", notices(report)) == [unrecorded] * bool(
        unrecorded)
    assert report["complete"] == (not unrecorded)


def systemd_calls(group):
    for name in run(["systemd-analyze", "syscall-filter", group]).stdout.splitlines()[1:]:
        name = name.strip()
        if name and not name.startswith("#"):
            yield from systemd_calls(name) if name.startswith("@") else [name]


def test_the_recorder_lives_within_systemds_set_for_services(heapshape, filtered, tmp_path):
    allowed = set(systemd_calls("@system-service"))
    (tmp_path / "allowed").write_text("\n".join(allowed))
    script = '$h{$_} = 1 for 1..200000; system("true"); print "done\\n"'
    command = [filtered, "allowed", *preloading(heapshape, "profile"), "perl", "-e", script]
    assert run(command, cwd=tmp_path).stdout == "done\n"
    assert heapshape.json("profile")["complete"]
    listed = re.findall(r"X\((\w+)\)", (ROOT / "preload/system/kernel.h").read_text())
    assert len(listed) > 30 and set(listed) <= allowed


def test_a_kernel_before_5_14_records(heapshape, filtered, ending, tmp_path):
    run([filtered, "old-kernel", *preloading(heapshape, "profile"), ending], cwd=tmp_path)
    report = heapshape.json("profile")
    assert report["complete"] and allocations_by_function(report)["walk"] == WALKS


@needs_root
def test_a_kernel_before_5_14_survives_a_full_disk(heapshape, filtered, ending, tmp_path):
    with mounted(tmp_path / "disk", "-t", "tmpfs", "-o", "size=100k", "none") as disk:
        command = [filtered, "old-kernel", *preloading(heapshape, disk), ending]
        assert run(command).stdout == "done\n"
        report = heapshape.json(disk)
    assert "disk was full" in notices(report) and report["totals"]["allocations"] > 100


@needs_root
def test_a_full_btrfs_disk(heapshape, build, tmp_path):
    if tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) < (6, 17):
        pytest.skip("before Linux 6.17 no mapped file survives this")
    run(["truncate", "--size=128M", tmp_path / "image"])
    run(["mkfs.btrfs", tmp_path / "image"])
    with mounted(tmp_path / "disk", "-o", "loop", tmp_path / "image") as disk:
        command = [*preloading(heapshape, "profile"), build(PROGRAMS / "fills_disk.c", GNU)]
        assert run(command, cwd=disk).stdout == "done\n"
        report = heapshape.json(disk / "profile")
    assert allocations_by_function(report)["churn"] == 4000 or "disk was full" in notices(report)


def test_readers_do_not_take_each_other_for_the_program(heapshape):
    profile = heapshape.record("bash", "-c", "for i in {1..500}; do /bin/true; done").profile
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda _: heapshape("check", profile, status=None), range(60))
        assert {result.stdout for result in results if result.returncode} == set()
