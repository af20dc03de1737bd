"""`run` stands between the shell and the program without being noticed."""

import os
import pty
import select
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import Heapshape, run
from recording import started

# A test run in the background inherits ignored signals.
WITH_DEFAULT_SIGNALS = ["env", "--default-signal"]


@pytest.mark.parametrize("status", [0, 1, 2, 127, 255])
def test_it_exits_as_the_program_did(heapshape, status):
    result = heapshape("run", "sh", "-c", f"exit {status}", status=status)
    assert f"exit {status}\n" in result.stderr
    assert heapshape.json()["summary"]["ending"] == f"exit {status}"


@pytest.mark.parametrize("death", [signal.SIGSEGV, signal.SIGKILL, signal.SIGPIPE, signal.SIGINT])
def test_it_dies_as_the_program_did(heapshape, death):
    result = run([*WITH_DEFAULT_SIGNALS, heapshape.tool, "run", "sh", "-c",
                  f"ulimit -c 0; kill -{death.value} $$"], status=-death, cwd=heapshape.scratch)
    assert f"killed by {death.name}" in result.stderr


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGALRM])
def test_signals_are_passed_on(heapshape, sent):
    script = f"trap 'exit 42' {sent.value}; echo ready; while :; do sleep 0.01; done"
    command = [*WITH_DEFAULT_SIGNALS, heapshape.tool, "run", "--quiet", "sh", "-c", script]
    with subprocess.Popen(command, cwd=heapshape.scratch, stdout=subprocess.PIPE) as tool:
        tool.stdout.readline()
        tool.send_signal(sent)
        assert tool.wait(60) == 42


def test_the_program_inherits_signals_and_descriptors_as_from_a_shell(heapshape):
    def prepare():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])
        os.close(0)

    for command in (["grep", "^Sig[BI]", "/proc/self/status"], ["ls", "/proc/self/fd"]):
        assert (heapshape("run", *command, preexec_fn=prepare).stdout ==
                run(command, preexec_fn=prepare).stdout)


def test_input_and_output_are_the_programs(heapshape):
    result = heapshape("run", "cat", input="one\ntwo")
    assert result.stdout == "one\ntwo" and result.stderr.startswith("cat: ")


def test_options_after_the_program_are_the_programs(heapshape):
    result = heapshape("run", "--quiet", "--", "printf", "[%s]", "-o", "--help", "", "a b")
    assert (result.stdout, result.stderr) == ("[-o][--help][][a b]", "")


def test_the_status_survives_an_unwritable_report(heapshape):
    with open("/dev/full", "w") as full:
        heapshape("run", "sh", "-c", "exit 7", stderr=full, status=7)
    heapshape("run", "sh", "-c", "exit 7", preexec_fn=lambda: os.close(2), status=7)
    assert heapshape.json()["complete"]


def test_an_existing_preload_is_kept(heapshape):
    result = heapshape("run", "printenv", "LD_PRELOAD", env={"LD_PRELOAD": "libm.so.6 libz.so.1"})
    assert result.stdout == f"{heapshape.library}:libm.so.6:libz.so.1\n"


def test_a_missing_or_unrunnable_program_ends_as_in_a_shell(heapshape):
    (heapshape.scratch / "text").touch()
    assert "cannot run absent: No such file" in heapshape("run", "absent", status=127).stderr
    assert "cannot run ./text: Permission denied" in heapshape("run", "./text", status=126).stderr
    assert os.listdir(heapshape.scratch) == ["text"]


def test_a_static_program_runs_and_the_gap_is_explained(heapshape, build, programs):
    static = build(programs / "inlined.c", "-static")
    assert "statically linked" in heapshape("run", static).stderr
    assert "left no recording" in heapshape("run", "--quiet", "env", static).stderr
    assert not heapshape.json()["complete"]


def test_the_default_directory_is_private_and_ignored_by_git(heapshape, program):
    heapshape("run", program)
    (profile,) = heapshape.scratch.glob("heapshape.inlined.[0-9]*")
    assert (profile / ".gitignore").read_text() == "*\n"
    assert not any(path.stat().st_mode & 0o077 for path in (profile, *profile.iterdir()))


def test_a_relative_directory_holds_children_that_move_away(heapshape, program):
    heapshape("run", "-o", "new/né e", "sh", "-c", 'cd /; "$0"; true', program)
    assert heapshape.json("new/né e", "--process", "inlined")["totals"]["allocations"] == 7


def test_an_existing_profile_needs_append_or_force(heapshape, program):
    def allocations_after(*options, status=0):
        heapshape("run", "-o", "profile", *options, status=status)
        return heapshape.json("profile")["totals"]["allocations"]

    assert allocations_after(program) == 7
    assert allocations_after(program, status=2) == 7
    assert allocations_after("--append", program) == 14
    assert allocations_after("--force", "./mistyped", status=127) == 14
    assert allocations_after("--force", program, "more") == 8


def test_force_deletes_only_what_heapshape_wrote(heapshape, program):
    heapshape("run", "-o", "profile", program)
    theirs = [heapshape.scratch / "profile" / name for name in ("notes.txt", "mine.heapshape")]
    for file in theirs:
        file.write_text("keep")
    heapshape("run", "-o", "profile", "--force", program)
    assert [file.read_text() for file in theirs] == ["keep", "keep"]


def test_an_unusable_directory_is_refused_before_the_program_runs(heapshape):
    (heapshape.scratch / "file").touch()
    result = heapshape("run", "-o", "file/profile", "echo", "ran", status=2)
    assert result.stdout == "" and "Not a directory" in result.stderr


@pytest.mark.parametrize("name", ["a b", "a:b", "a$LIB"])
def test_a_prefix_that_ld_preload_cannot_hold(prefix, tmp_path, program, name):
    moved = Heapshape(Path(shutil.copytree(prefix, tmp_path / name)), tmp_path)
    links = tmp_path / "links"
    links.mkdir()
    assert "7 allocations" in moved("run", program, env={"TMPDIR": links}).stderr
    assert not list(links.iterdir())


def test_the_library_is_found_through_a_link_and_in_bazels_layout(heapshape, tmp_path, program):
    for directory, file in (("report", heapshape.tool), ("preload", heapshape.library)):
        (tmp_path / directory).mkdir()
        shutil.copy(file, tmp_path / directory)
    link = tmp_path / "link"
    link.symlink_to("report/heapshape")
    assert "7 allocations" in run([link, "run", program], cwd=tmp_path).stderr
    shutil.rmtree(tmp_path / "preload")
    assert "lib/libheapshape.so" in run([link, "run", program], cwd=tmp_path, status=2).stderr


def test_a_run_is_named_after_the_program_that_a_launcher_became(heapshape):
    report = heapshape("run", "--command-lines", "env", "LC_ALL=C", "nice", "ls", "/").stderr
    assert report.startswith("ls /: ")


@pytest.fixture
def job(heapshape, build, programs):
    """`run` in a process group of its own, as a shell starts it. `program` is the program's pid."""
    command = [*WITH_DEFAULT_SIGNALS, heapshape.tool, "run", build(programs / "counts_signals.c")]
    with started(*command, cwd=heapshape.scratch, start_new_session=False, process_group=0) as tool:
        tool.program = int(tool.stdout.readline())
        time.sleep(0.2)
        yield tool


def ask(job, line=""):
    print(line, file=job.stdin, flush=True)


def members(job):
    children = Path(f"/proc/{job.pid}/task/{job.pid}/children").read_text()
    return [int(pid) for pid in children.split()]


def signal_each_in_turn(job):
    for pid in [job.pid, *reversed(members(job))]:
        os.kill(pid, signal.SIGTERM)


def signal_by_name(job):
    for pid in [job.pid, *members(job)]:
        names = (Path(f"/proc/{pid}/{file}").read_text() for file in ("comm", "cmdline"))
        if pid != job.program and any("heapshape" in name for name in names):
            os.kill(pid, signal.SIGTERM)


@pytest.mark.parametrize("send", [
    lambda job: os.killpg(job.pid, signal.SIGTERM), lambda job: job.terminate(),
    signal_each_in_turn, signal_by_name], ids=["group", "tool", "service", "name"])
def test_a_signal_arrives_once(job, send):
    for count in range(1, 11):
        send(job)
        time.sleep(0.15)
        ask(job)
        while (seen := int(job.stdout.readline())) < count:
            ask(job)
        assert seen == count


def wait_for_stop(job):
    for _ in range(1000):
        pid, status = os.waitpid(job.pid, os.WUNTRACED | os.WNOHANG)
        if pid:
            return os.WSTOPSIG(status)
        time.sleep(0.01)


@pytest.mark.parametrize("resume", [
    lambda job: os.killpg(job.pid, signal.SIGCONT), lambda job: os.kill(job.pid, signal.SIGCONT),
    lambda job: os.kill(job.program, signal.SIGCONT)], ids=["group", "tool", "program"])
def test_it_stops_and_continues_with_the_program(job, resume):
    for _ in range(2):
        ask(job, "stop")
        assert wait_for_stop(job) == signal.SIGTSTP
        resume(job)
        assert job.stdout.readline() == "0\n"
        time.sleep(0.3)
    assert "exit 0" in job.communicate(timeout=60)[1]


@pytest.mark.parametrize("closed", [1, 7])
def test_a_reader_sees_the_end_when_the_program_closes_its_output(heapshape, closed):
    redirections = f'{closed}>&1 {"" if closed == 1 else ">&-"}'
    script = f'exec {redirections} "$0" run sh -c "exec {closed}>&-; read _"'
    with started("sh", "-c", script, heapshape.tool, cwd=heapshape.scratch) as tool:
        assert select.select([tool.stdout], [], [], 10)[0] and tool.stdout.read() == ""
        assert tool.poll() is None


def test_the_page_may_go_to_an_inherited_descriptor(heapshape):
    assert "<html" in heapshape("run", "--html", "/dev/stdout", "true").stdout


def test_arguments_are_shown_only_on_a_terminal_or_on_request(heapshape):
    command = ["printf", "%.0s", "--token=hunter2"]
    assert "hunter2" not in heapshape("run", "-o", "profile", *command).stderr
    assert "hunter2" in heapshape("run", "--command-lines", *command).stderr
    for shown in ("text", "json", "html"):
        assert "hunter2" not in heapshape("report", "profile", "--format", shown).stdout
        assert "hunter2" in heapshape("report", "profile", "--format", shown,
                                      "--command-lines").stdout
    ours, theirs = pty.openpty()
    heapshape("report", "profile", stdout=theirs)
    assert b"hunter2" in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize("command", [["sh", "-c", "sleep 1 >&- 2>&- &"], ["setsid", "-f", "true"]])
def test_a_program_that_was_started_last_is_in_the_report(heapshape, command):
    for attempt in range(10):
        shown = heapshape("run", "-o", f"profile{attempt}", *command).stderr
        assert "in 3 processes" in shown and "INCOMPLETE" not in shown
