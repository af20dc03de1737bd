"""Profiles of several hosts, and of MPI ranks, add up."""

import shutil

import pytest

from harness import TESTS, callsite_at, run

RANKS = TESTS / "loop/programs/ranks.c"
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "oob_tcp_if_include", "lo",
          "-n", "4"]


def record_on_host(heapshape, program, rank, profile):
    """In namespaces of its own, where the program has pid 1 and another host name."""
    run(["unshare", "--map-root-user", "--uts", "--pid", "--fork", "sh", "-c",
         f'hostname node{rank} && exec env "$@"', "sh", f"LD_PRELOAD={heapshape.library}",
         f"HEAPSHAPE_OUT={profile}", f"OMPI_COMM_WORLD_RANK={rank}", program])


@pytest.mark.parametrize("names", [["a", "b", "c"], ["shared"] * 3], ids=["apart", "shared"])
def test_hosts_with_one_pid_add_up(heapshape, build, tmp_path, names):
    for rank, name in enumerate(names):
        record_on_host(heapshape, build(RANKS), rank, tmp_path / name)
    report = heapshape.json(*names)
    assert [(p["host"], p["pid"], p["totals"]["allocations"]) for p in report["processes"]] == [
        ("node0", 1, 100), ("node1", 1, 200), ("node2", 1, 300)]
    assert report["complete"] and report["runs"] == 3
    callsite = callsite_at(report, RANKS, "// blocks")
    assert (callsite["allocations"], callsite["peak_bytes"]) == (600, 3000)
    assert heapshape("report", *names, "--format=folded").stdout.endswith(";main 600\n")


def test_a_copied_profile_needs_no_binary(heapshape, record_source, tmp_path):
    profile = record_source("int main(void) { kept = malloc(5); }")
    shutil.copytree(profile, tmp_path / "artifact")
    shutil.rmtree(profile.parent)
    assert "main.c:9: error:" in heapshape("check", "artifact", "--max=bytes=4", status=1).stdout


@pytest.mark.slow
def test_mpi_ranks_land_in_one_profile(heapshape, build, tmp_path):
    run([*MPIRUN, "-x", f"LD_PRELOAD={heapshape.library}", "-x", f"HEAPSHAPE_OUT={tmp_path}/ranks",
         build(RANKS)])
    report = heapshape.json("ranks")
    assert report["complete"] and report["runs"] == 4
    assert report["totals"]["allocations"] == 1000
    heapshape("run", "--quiet", "-o", "whole", *MPIRUN, build(RANKS))
    assert heapshape.json("whole", "--process", "ranks")["totals"] == report["totals"]
