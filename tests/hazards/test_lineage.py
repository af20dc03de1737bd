"""A profile knows which of its processes are missing, and how the others ended."""

import shutil
from pathlib import Path

import pytest

from recording import GNU, allocations_by_function, notices, preloading, started

PROGRAMS = Path(__file__).parent / "programs"


@pytest.fixture
def ending(build):
    return build(PROGRAMS / "ending.c", GNU)


def assert_incomplete(heapshape, profile, cause):
    report = heapshape.json(profile)
    assert not report["complete"] and cause in notices(report)
    heapshape("check", profile, "--allow-killed", "--allow-unseen", status=1)


@pytest.mark.parametrize("removal", [
    "rm -r profile", "rm profile/*", "rm -r profile; mkdir profile", "mv profile elsewhere"])
def test_a_profile_removed_in_mid_run(heapshape, ending, removal):
    script = f'"$0"; LD_PRELOAD= sh -c "{removal}"; "$0"; true'
    heapshape("run", "-o", "profile", "sh", "-c", script, ending)
    assert_incomplete(heapshape, "profile", "first process is missing")


def test_a_child_with_a_directory_of_its_own_lacks_nothing(heapshape, ending):
    heapshape.record("sh", "-c", 'HEAPSHAPE_OUT=own sh -c "$0; true"', ending)
    assert heapshape.json("own")["complete"]


def test_one_file_of_a_run_can_be_read_alone(heapshape, ending):
    profile = heapshape.record("sh", "-c", '"$0"; true', ending).profile
    largest = max(profile.glob("*.heapshape"), key=lambda file: file.stat().st_size)
    assert heapshape.json(largest)["complete"]


def test_a_static_first_program_with_recorded_children(heapshape, build, ending, tmp_path):
    (tmp_path / "launcher.c").write_text(
        "#include <stdlib.h>\nint main(int count, char **words) { return system(words[1]); }")
    heapshape("run", "-o", "profile", build(tmp_path / "launcher.c", "-static"), ending)
    assert_incomplete(heapshape, "profile", "first process is missing")


def test_force_spares_a_live_profile(heapshape, ending, tmp_path):
    with started(*preloading(heapshape, tmp_path / "profile"), ending, "wait") as waiting:
        waiting.stdout.readline()
        result = heapshape("run", "-o", "profile", "--force", ending, status=2)
        assert f"still being recorded by ending (pid {waiting.pid})" in result.stderr
        waiting.communicate()
    assert allocations_by_function(heapshape.json("profile"))["walk"] == 2 * 4096
    heapshape("run", "-o", "profile", "--force", ending)


@pytest.mark.parametrize("binding", ["-Wl,-z,lazy", "-Wl,-z,now"])
def test_a_child_of_pidfd_spawn(heapshape, build, ending, binding):
    library = build(PROGRAMS / "spawner.c", GNU, "-DLIBRARY", "-shared", "-fPIC")
    spawner = build(PROGRAMS / "spawner.c", GNU, binding, "-Wl,--no-as-needed", library)
    report = heapshape.profile(spawner, "KEEP", ending)
    assert report["complete"] and len(report["processes"]) == 2
    profile = heapshape.record(spawner, "CLEAR", ending).profile
    assert_incomplete(heapshape, profile, "ending started but left no recording")


def test_pidfd_spawn_exists_only_if_it_does_without_us(heapshape, build):
    command = [build(PROGRAMS / "spawner.c", GNU), "KEEP", "/bin/true"]
    assert heapshape.record(*command).stdout == heapshape.record(
        *command, env={"LD_PRELOAD": ""}).stdout


def test_a_static_child_that_is_killed_late_is_still_missing(heapshape, build, tmp_path):
    shutil.copy(build(PROGRAMS / "ending.c", GNU, "-static"), tmp_path / "static")
    script = "mkfifo in; ./static wait <> in & sleep 1.2; kill $!; wait"
    assert_incomplete(heapshape, heapshape.record("sh", "-c", script).profile, "static started")


@pytest.mark.parametrize("way, status", [
    ("quick_exit", 4), ("exit_group", 5), ("daemon", 0), ("exec", 0), ("raw_exec", 0)])
def test_an_unusual_ending_is_no_crash(heapshape, ending, way, status):
    profile = heapshape.record(ending, way, status=status).profile
    assert "kill" not in heapshape("check", profile).stdout
    assert heapshape.json(profile)["summary"]["ending"] is None


@pytest.mark.parametrize("under_run", [False, True])
def test_a_killed_worker_is_named(heapshape, ending, under_run):
    command = ["sh", "-c", '"$0" kill; "$0"; true', ending]
    if under_run:
        heapshape("run", "-o", "profile1", *command)
    else:
        heapshape.record(*command)
    report = heapshape.json("profile1")
    (killed,) = [each for each in report["processes"] if each["ending"] == "killed or crashed"]
    sentence = ("1 process crashed or got killed, so may count too little: "
                f"ending (pid {killed['pid']})")
    assert report["complete"] and sentence in " ".join(heapshape("report").stdout.split())
    assert sentence in heapshape("report", "--format", "html").stdout


@pytest.mark.parametrize("way", ["spawn", "exec"])
def test_a_failed_launch_costs_no_later_evidence(heapshape, build, way):
    report = heapshape.profile(build(PROGRAMS / "failed_launch.c", GNU), way)
    assert [finding["kind"] for finding in report["findings"]] == ["boxed-array"]
    time_ns, live_bytes, _ = report["processes"][0]["timeline"][-1]
    assert time_ns >= 300_000_000 and live_bytes >= 5000 * 24
