"""heapshape.h, in every way that a program may be built, and the collector that shows it."""

import re

import pytest

from harness import ROOT, TESTS, callsite_at, line_of, run

API = TESTS / "loop/programs/api.c"
THREADS = TESTS / "loop/programs/api_threads.c"
COLLECTOR = ROOT / "demo/collector.c"
STRICT = ["-g", "-pedantic", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]
ABSENT, PRESENT = "0 0 0 0 0\n", "1 1 12 101024 12\n"
COMPILERS = [
    "gcc -std=c89 -O0", "gcc -std=c89 -O2 -fno-pie -no-pie", "gcc -O0 -fno-pie -no-pie",
    "gcc -O2 -flto -masm=intel", "gcc -O2 -fno-pie -no-pie -fuse-ld=gold",
    "gcc -O2 -fno-pie -no-pie -mcmodel=large", "gcc -O2 -fvisibility=hidden -Wl,--gc-sections",
    "g++ -xc++ -std=c++98 -O0", "g++ -xc++ -std=c++20 -O2 -Wzero-as-null-pointer-constant",
    "clang -std=c89 -O0", "clang -O2 -fno-pie -no-pie", "clang -O2 -fuse-ld=lld",
    "clang -O2 -fno-pie -no-pie -fuse-ld=lld", "clang++ -xc++ -O2",
]


def pick(counters, *names):
    return tuple(counters[name] for name in names)


def regions(report):
    return {r["name"]: pick(r, "entries", "allocations", "bytes") for r in report["regions"]}


@pytest.fixture
def compile_api(heapshape, tmp_path):
    def compile_with(command, output="api"):
        run([*command.split(), *STRICT, f"-I{heapshape.include}", API, "-o", tmp_path / output])
        return tmp_path / output

    return compile_with


def assert_api_works(heapshape, program):
    assert run([program]).stdout == ABSENT
    recorded = heapshape.record(program)
    assert recorded.stdout == PRESENT
    report = heapshape.json(recorded.profile)
    assert report["complete"]
    assert regions(report) == {"inner": (10, 10, 1000), "outer": (1, 11, 1024)}
    assert pick(callsite_at(report, API, "backing"), "allocations", "frees") == (1, 1)
    (pool,) = report["pools"]
    assert pick(pool["totals"], "allocations", "bytes", "frees", "foreign_frees") == (
        103, 19700, 101, 0)
    assert pick(pool["totals"], "reallocs_in_place", "reallocs_copied", "copied_bytes") == (
        1, 1, 6000)
    assert pick(pool["totals"], "peak_bytes", "unfreed_bytes") == (8693, 14)
    assert pick(callsite_at(pool, API, "odd sizes"), "allocations", "unfreed_blocks") == (100, 2)
    assert callsite_at(pool, API, "wide")["bytes"] == 5000
    return report


@pytest.mark.parametrize("command", COMPILERS)
def test_every_call_works_with_the_library_and_without(heapshape, compile_api, command):
    assert_api_works(heapshape, compile_api(command))


def test_a_shared_library_may_use_it(heapshape, compile_api, tmp_path):
    library = compile_api("gcc -O2 -shared -fPIC -Wl,-z,defs -DAS_LIBRARY", "libuser.so")
    (tmp_path / "main.c").write_text("int use_api(void); int main(void) { return use_api(); }")
    run(["gcc", tmp_path / "main.c", library, "-o", tmp_path / "main"])
    assert_api_works(heapshape, tmp_path / "main")


@pytest.mark.parametrize("command", ["gcc -O2 -static", "gcc -O2 -static-pie"])
def test_a_static_program_runs_without_it(heapshape, compile_api, command):
    assert heapshape.record(compile_api(command)).stdout == ABSENT


def test_stripped_pool_blocks_go_to_the_allocators_callers(heapshape, compile_api):
    (pool,) = heapshape.profile(compile_api("gcc -O0 -s"))["pools"]
    assert sorted(c["bytes"] for c in pool["callsites"]) == [700, 5000, 14000]


def test_threads_count_apart_and_a_child_starts_anew(heapshape, build):
    report = heapshape.profile(build(THREADS, f"-I{heapshape.include}"))
    assert regions(report) == {
        "work": (12, 60000, 600000), "child": (1, 1, 77), "across the fork": (1, 0, 0)}
    (pool,) = report["pools"]
    assert pool["name"] == "slabs" and pool["totals"]["foreign_frees"] == 1
    assert pick(callsite_at(pool, THREADS, "// worker"), "allocations", "frees") == (60000, 60000)
    for marker in ["// parent", "// child"]:
        assert pick(callsite_at(pool, THREADS, marker), "allocations", "frees") == (1, 0)


ARENA = """
    #include <heapshape.h>
    static char *next;
    static void *take(size_t size) {
        heapshape_pool_alloc(heapshape_pool("arena"), next, size);
        return (next += size) - size;
    }
    int main(void) {
        other = next = malloc(4000000);
        %s
    }
"""


@pytest.mark.parametrize("body, kind", [
    ("void **cells = kept = malloc(800000);\nREPEAT(100000) cells[i] = take(16); // here",
     "boxed-array"),
    ("REPEAT(100000) { void **node = take(16); *node = kept; kept = node; } // here",
     "linked-nodes"),
    ("REPEAT(200000) heapshape_pool_free(1, take(16)); // here", "temporaries"),
])
def test_pool_blocks_get_findings_and_are_not_counted_twice(heapshape, record_source, body, kind):
    profile = record_source(ARENA % body)
    report = heapshape.json(profile)
    assert [(f["kind"], f["pool"], f["callsite"]["line"]) for f in report["findings"]] == [
        (kind, "arena", line_of(profile.parent / "main.c", "// here"))]
    assert report["totals"]["allocations"] == 1 + body.count("malloc")


def test_check_and_diff_see_pools(heapshape, record_source, diff):
    old, new = (record_source(ARENA % f"REPEAT({count})\nkept = take(8);") for count in [10, 15])
    (pool,) = diff(old, new)["pools"]
    assert [pick(c, "status", "allocations") for c in pool["callsites"]] == [("changed", 5)]
    heapshape("check", new, "--max=allocations=1", "--max=arena:allocations=15")
    heapshape("check", new, "--max=arena:allocations=14", status=1)
    assert "arena:bytes is 120" in heapshape("check", new, "--baseline", old, status=1).stdout


def test_misuse_harms_nothing_and_a_sixteenth_pool_is_reported(heapshape, record_source):
    report = heapshape.json(record_source("""
        #include <heapshape.h>
        int main(void) {
            char name[200] = {0};
            int pool = heapshape_pool(memset(name, 'x', 199));
            if (pool != heapshape_pool(name) || !heapshape_pool(NULL)) return 1;
            int wrong[] = {0, -1, 9, 1000};
            REPEAT(4) heapshape_pool_alloc(wrong[i], name, 1);
            heapshape_pool_alloc(pool, NULL, 1);
            heapshape_pool_move(pool, name + 1, name + 2);
            heapshape_pool_alloc(pool, name, 1);
            heapshape_pool_move(pool, name, name);
            heapshape_pool_resize(pool, name, NULL, 9);
            heapshape_pool_free(pool, name);
            heapshape_pool_free(pool, name);
            struct heapshape_region region = heapshape_region_begin(NULL);
            heapshape_region_end(&region);
            REPEAT(14) { sprintf(name, "%d", i); pool = heapshape_pool(name); }
            return pool;
        }"""))
    (pool,) = report["pools"]
    assert pick(pool["totals"], "allocations", "frees", "foreign_frees") == (1, 1, 1)
    assert not report["complete"] and "more than 15 pools" in report["notices"][0]


@pytest.mark.parametrize("word, size", [("20000", 20000), ("100k", 10**5), ("10M", 10**7)])
def test_the_collectors_spaces_cover_what_it_allocates(heapshape, build, word, size):
    collector = build(COLLECTOR, f"-I{heapshape.include}")
    recorded = heapshape.record(collector, word)
    assert recorded.stdout == run([collector, word]).stdout
    assert recorded.stdout.split()[-1] == run([collector, "1M"]).stdout.split()[-1]
    collections = int(re.match(r"\((\d+) collections", recorded.stdout)[1])
    report = heapshape.json(recorded.profile)
    (pool,) = report["pools"]
    cells = callsite_at(pool, COLLECTOR, "= new_cell()")
    assert pick(cells, "allocations", "frees", "bytes") == (250_000, 250_000, 6_000_000)
    assert cells["peak_bytes"] == min(size // 24 * 24, 6_000_000)
    assert regions(report)["run"] == (1, collections + 1, (collections + 1) * size)
    assert (collections + 1) * size >= cells["bytes"]
    assert re.search(r"^region run: \d\.\d{3} s, \d+ allocations?, [\d.]+ MiB, 0 B copied$",
                     heapshape("report", recorded.profile).stdout, re.M)


@pytest.mark.parametrize("word, status", [("100", 1), ("0", 2), ("-5", 2), ("1x", 2)])
def test_the_collector_refuses_a_heap_that_cannot_work(heapshape, build, word, status):
    assert run([build(COLLECTOR, f"-I{heapshape.include}"), word], status=status).stderr
