"""heapshape check: budgets, findings, baselines, suppressions, and profiles that must not pass."""

import re
import subprocess

import pytest

from harness import ROOT, line_of

POINTS = ROOT / "demo/points.c"
TWO_LINES = """
    APART void vendor_init(void) { REPEAT(300) kept = malloc(10); }
    int main(void) {
        vendor_init();
        REPEAT(%d) kept = malloc(100); /* own */
    }
"""


def errors(result):
    return [line for line in result.stdout.splitlines() if ": error: " in line]


@pytest.fixture
def profile(record_source):
    """500 allocations of 23,000 bytes, none freed."""
    return record_source(TWO_LINES % 200)


@pytest.fixture
def boxed(heapshape, build):
    return heapshape.record(build(POINTS), "boxed").profile


def test_a_budget_may_be_reached_but_not_passed(heapshape, profile):
    heapshape("check", profile, "--max", "allocations=500", "--max", "bytes=23k")
    result = heapshape("check", profile, "--max", "allocations=500", "--max", "bytes=22999",
                       status=1)
    source = profile.parent / "main.c"
    assert errors(result) == [
        f"{source}:{line_of(source, '/* own */')}: error: bytes is 23,000, over the budget of "
        "22,999; 20,000 from here in main"]


def test_every_counter_has_a_budget(heapshape, build):
    profile = heapshape.record(build(ROOT / "tests/patterns/cases/word_table.c")).profile
    for counter, value in heapshape.json(profile)["totals"].items():
        heapshape("check", profile, "--max", f"{counter}={value}")
        if value:
            heapshape("check", profile, "--max", f"{counter}={value - 1}", status=1)


def test_amounts_read_as_people_type_them(heapshape, profile):
    forms = {
        "64M": 64_000_000, "64m": 64_000_000, "64MB": 64_000_000, "64 MB": 64_000_000,
        "64MiB": 64 << 20, "64Mi": 64 << 20, "64mib": 64 << 20, "1.5GiB": 3 << 29,
        "1e6": 10**6, "1.1e6": 1_100_000, "1E+6": 10**6, "1.1M": 1_100_000, "100k": 100_000,
        "100K": 100_000, "100KB": 100_000, "1,000,000": 10**6, "1_000_000": 10**6,
        "30000B": 30_000, "030000": 30_000, "2T": 2 * 10**12, "1.1MiB": 1_153_433, ".5M": 500_000,
        "9007199254740993": 2**53 + 1,
    }
    result = heapshape("check", profile, *(f"--max=bytes={form}" for form in forms))
    budgets = re.findall(r"budget of ([\d,]+)", result.stdout)
    assert [int(budget.replace(",", "")) for budget in budgets] == list(forms.values())


@pytest.mark.parametrize("words, cause", [
    (["--max", "bytes=1.000"], "ambiguous"),
    (["--max", "bytes=1,5M"], "not an amount"),
    (["--max", "bytes=1.000.000"], "not an amount"),
    (["--max", "bytes=-1"], "not an amount"),
    (["--max", "bytes="], "not an amount"),
    (["--max", "bytes=0x10"], "not an amount"),
    (["--max", "bytes=nan"], "not an amount"),
    (["--max", "bytes=1e30"], "too large"),
    (["--max", "bytes=5%"], "--baseline"),
    (["--max", "allocations=1.5"], "whole number"),
    (["--max", "allocations=64MiB"], "unit of bytes"),
    (["--max", "allocations"], "COUNTER=VALUE"),
    (["--max", "peak=1"], "peak_bytes, unfreed_blocks"),
    (["--max", "arena:bytes=1"], "no pool named 'arena'"),
    (["--fail-on", "boxed"], "boxed-array, linked-nodes"),
    (["--fail-on", ""], "boxed-array, linked-nodes"),
    (["--fail-on", "new"], "needs --baseline"),
    (["--tolerance", "5"], "needs --baseline"),
    (["--baseline", ".", "--tolerance", "-5"], "percentage"),
    (["--baseline", ".", "--tolerance", "2,5"], "percentage"),
    (["--baseline", "missing"], "cannot read missing"),
    (["--suppressions", "missing"], "cannot read missing"),
    (["--suppressions", "."], "Is a directory"),
    (["another"], "one profile"),
])
def test_bad_usage_names_its_cause(heapshape, build, words, cause):
    profile = heapshape.record(build(POINTS), "flat").profile
    assert cause in heapshape("check", profile, *words, status=2).stderr


def test_fail_on_points_at_the_finding(heapshape, boxed):
    line = line_of(POINTS, "xmalloc(sizeof(struct point));")
    for kind in ["boxed-array", "any", "temporaries,boxed-array"]:
        (error,) = errors(heapshape("check", boxed, "--fail-on", kind, status=1))
        assert error.startswith(f"{POINTS}:{line}: error: 250,000 small objects")
    heapshape("check", boxed, "--fail-on", "temporaries")


def test_fail_on_does_not_count_notes(heapshape, build):
    profile = heapshape.record(build(ROOT / "tests/patterns/cases/word_table.c")).profile
    assert "1 note not counted" in heapshape("check", profile, "--fail-on=geometric-growth").stdout


def test_fail_on_new_lets_old_warnings_stay(heapshape, build, boxed):
    flat = heapshape.record(build(POINTS), "flat").profile
    heapshape("check", boxed, "--baseline", boxed, "--fail-on", "new")
    lenient = ["--baseline", flat, "--tolerance", "100000000"]
    heapshape("check", boxed, *lenient)
    heapshape("check", boxed, *lenient, "--fail-on", "new", status=1)


def test_growth_is_blamed_on_the_line_that_grew(heapshape, record_source, profile):
    grown = record_source("\n\n" + TWO_LINES % 223)  # 4.6% more calls, 10% more bytes
    heapshape("check", profile, "--baseline", grown)
    heapshape("check", grown, "--baseline", profile, "--tolerance", "10%")
    result = heapshape("check", grown, "--baseline", profile, "--tolerance", "9.9", status=1)
    assert [line.split()[2] for line in errors(result)] == ["bytes", "peak_bytes", "unfreed_bytes"]
    first = errors(heapshape("check", grown, "--baseline", profile, status=1))[0]
    assert first.endswith("allocations is 523, over the baseline's 500; 23 more from here in main")


def test_unequal_numbers_of_runs_are_refused(heapshape, build):
    for name in ["once", "twice", "twice"]:
        heapshape("run", "--quiet", "--append", "-o", name, build(POINTS), "flat")
    assert "2 runs" in heapshape("check", "once", "--baseline", "twice", status=2).stderr
    assert "2 runs" in heapshape("diff", "twice", "once", status=2).stderr


@pytest.mark.parametrize("content", [
    b"vendor_init", b"vendor_*\n", b"\xef\xbb\xbfvendor_init\r\n", b"# why\rvendor_init\r",
    b"\n# caf\xe9\n\n \tvendor_init \t# until it is replaced\r\n\r\n", b"absent\nvendor_init\n",
])
def test_suppressions_leave_budgets(heapshape, profile, tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    heapshape("check", profile, "--suppressions=list", "--max=allocations=200")
    heapshape("check", profile, "--suppressions=list", "--max=allocations=199", status=1)


def test_file_patterns_match_whole_components(heapshape, record_source, tmp_path):
    profile = record_source(
        "void parse(void); int main(void) { parse(); kept = malloc(1); }",
        files={"vendor/json/parse.c": "void parse(void) { REPEAT(9) kept = malloc(1); }"})
    matching = ["parse.c", "json/parse.c", "vendor/*", "vendor/", "./vendor/json/", "*/json/*.c"]
    for pattern in matching + ["arse.c", "dor/*", "pars", "# parse.c", "json"]:
        (tmp_path / "list").write_text(pattern)
        heapshape("check", profile, "--suppressions=list", "--max=allocations=1",
                  status=pattern not in matching)


def test_suppressions_remove_findings_and_name_unused_lines(heapshape, boxed, tmp_path):
    (tmp_path / "list").write_text("boxed\n\nboxd\n")
    result = heapshape("check", boxed, "--fail-on", "any", "--suppressions", "list")
    assert re.findall(r"^list:.*?matches no", result.stdout, re.M) == [
        "list:3: note: 'boxd' matches no"]


def test_suppressions_apply_to_the_baseline_too(heapshape, record_source, profile, tmp_path):
    (tmp_path / "list").write_text("vendor_init\n")
    traded = record_source(TWO_LINES.replace("300", "1") % 201)
    heapshape("check", traded, "--baseline", profile)
    heapshape("check", traded, "--baseline", profile, "--suppressions", "list", status=1)


def test_a_suppressed_peak_does_not_hide_a_later_one(heapshape, record_source, tmp_path):
    (tmp_path / "list").write_text("vendor_init\n")
    profile = record_source("""
        APART void vendor_init(void) { free(kept = malloc(900000)); }
        int main(void) {
            vendor_init();
            free(kept = malloc(500000));
        }""")
    heapshape("check", profile, "--suppressions=list", "--max=peak_bytes=500k")
    heapshape("check", profile, "--suppressions=list", "--max=peak_bytes=499k", status=1)


def test_utf16_suppressions_are_refused(heapshape, profile, tmp_path):
    (tmp_path / "list").write_text("vendor_init\n", encoding="utf-16")
    assert "UTF-8" in heapshape("check", profile, "--suppressions=list", status=2).stderr


def assert_never_passes(heapshape, unfit, fit, cause):
    assert cause in errors(heapshape("check", unfit, "--max", "bytes=1T", status=1))[0]
    (error,) = errors(heapshape("check", fit, "--baseline", unfit, status=1))
    assert cause in error and "baseline" in error
    assert cause in heapshape("diff", fit, unfit).stdout


def test_an_empty_profile_never_passes(heapshape, record_source, profile):
    assert_never_passes(heapshape, record_source("int main(void) {}"), profile, "Empty")


def test_an_incomplete_profile_never_passes(heapshape, record_source, profile):
    damaged = record_source(TWO_LINES % 200)
    (damaged / "1.lost.heapshape").write_bytes(b"")
    assert_never_passes(heapshape, damaged, profile, "Incomplete")


def test_a_program_with_its_own_heap_never_passes(heapshape, record_source, profile):
    partial = record_source("""
        static char arena[100 << 20];
        int main(void) { other = memset(arena, 1, sizeof arena); kept = malloc(1); }""")
    assert_never_passes(heapshape, partial, profile, "Nearly empty")


def test_a_running_program_never_passes(heapshape, profile, tmp_path):
    environment = {"LD_PRELOAD": str(heapshape.library), "HEAPSHAPE_OUT": str(tmp_path / "live")}
    with subprocess.Popen(["/bin/sh", "-c", "echo; read line"], env=environment,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        program.stdout.readline()
        assert_never_passes(heapshape, "live", profile, "still running")
    heapshape("check", "live")


def test_a_killed_program_passes_only_on_request(heapshape, record_source, profile):
    killed = record_source("int main(void) { kept = malloc(1); raise(SIGTERM); }", status=-15)
    assert_never_passes(heapshape, killed, profile, "killed by SIGTERM")
    heapshape("check", killed, "--allow-killed")
    unwatched = heapshape.record("sh", "-c", "kill -KILL $$", status=-9).profile
    assert_never_passes(heapshape, unwatched, profile, "never reached its exit")


def test_exec_and_killed_helpers_are_no_fault(heapshape):
    script = "sh -c 'kill -KILL $$'; exec ls"
    profile = heapshape.record("sh", "-c", script).profile
    assert "1 process crashed or got killed" in heapshape("check", profile).stdout
    heapshape("check", profile, "--process", "sh")


def test_a_peak_with_threads_may_grow_by_what_the_recorder_can_miss(heapshape, record_source):
    # The same blocks each time; only the moment when the first is freed differs.
    template = """
        #include <pthread.h>
        static void *work(void *unused) { free(kept = malloc(1)); return unused; }
        int main(void) {
            pthread_t thread;
            pthread_create(&thread, NULL, work, NULL);
            pthread_join(thread, NULL);
            other = malloc(%d);
            if (%d) free(other), other = NULL;
            free(kept = malloc(1000000));
            free(other);
        }"""
    for size, status in [(60_000, 0), (70_000, 1)]:
        old, new = (record_source(template % (size, is_early)) for is_early in [1, 0])
        result = heapshape("check", new, "--baseline", old, status=status)
        assert all("peak_bytes" in error for error in errors(result))


def test_an_arena_passes_though_it_asks_for_more(heapshape, record_source):
    cells = "static char *volatile cells[100000];\nint main(void) { %s }"
    apart = record_source(cells % "REPEAT(100000) cells[i] = malloc(6);")
    arena = record_source(cells % "char *all = malloc(800000); REPEAT(100000) cells[i] = all++;")
    wasteful = record_source(cells % "cells[0] = malloc(3300000);")
    assert "with allocator overhead" in heapshape("check", arena, "--baseline", apart).stdout
    heapshape("check", wasteful, "--baseline", apart, status=1)


def test_a_warning_is_new_only_if_its_own_line_grew(heapshape, record_source):
    loops = """int main(void) {
        REPEAT(%d) free(kept = malloc(24));
        REPEAT(%d) free(other = malloc(48));
    }"""
    before, fixed, grown = (record_source(loops % counts)
                            for counts in [(1000000, 15000), (0, 15000), (0, 30000)])
    heapshape("check", fixed, "--fail-on", "any", status=1)
    heapshape("check", fixed, "--baseline", before, "--fail-on", "new")
    heapshape("check", grown, "--baseline", before, "--fail-on", "new", status=1)
