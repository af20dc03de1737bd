"""heapshape diff: callsites match across a rebuild, and only what changed is shown as changed."""

import html
import os
import re
import sys

import pytest

from harness import ROOT, TESTS, run

PROGRAM = """
    APART void load(void) {
        REPEAT(100) kept = malloc(16);
        REPEAT(200) other = malloc(24);
    }
    APART void save(void) {
        REPEAT(300) kept = malloc(32);
    }
    int main(void) {
        load();
        save();
    }
"""
SHIFTED = "\nAPART void added(void) { puts(\"unused\"); }\n\n" + PROGRAM
BOXED = """
    int main(void) {
        void **cells = other = malloc(%d * sizeof *cells);
        REPEAT(%d) cells[i] = malloc(16);
    }
"""
BUILDS = {
    "debug": {},
    "no source": {"keeps_source": False},
    "no debug information": {"flags": ["-g0"]},
    "stripped": {"flags": ["-s"]},
}


def changes(result):
    """(status, allocations, bytes) of each callsite that is not the same."""
    for counter, total in result["totals"].items():
        assert sum(callsite[counter] for callsite in result["callsites"]) == total
    return sorted((c["status"], c["allocations"], c["bytes"])
                  for c in result["callsites"] if c["status"] != "same")


def kinds(result):
    return {fate: [f["kind"] for f in findings] for fate, findings in result["findings"].items()}


@pytest.fixture
def compare(record_source, diff):
    def compare_sources(old, new, flags=(), **options):
        return diff(record_source(old, *flags, **options), record_source(new, *flags, **options))

    return compare_sources


@pytest.mark.parametrize("kind", BUILDS)
def test_shifted_code_in_another_checkout_shows_no_change(compare, kind):
    result = compare(PROGRAM, SHIFTED, **BUILDS[kind])
    assert changes(result) == [] and len(result["callsites"]) == 3
    assert set(result["totals"].values()) == {0}


@pytest.mark.parametrize("kind", BUILDS)
def test_one_changed_count_is_one_change(compare, kind):
    result = compare(PROGRAM, SHIFTED.replace("200", "250"), **BUILDS[kind])
    assert changes(result) == [("changed", 50, 1200)]


@pytest.mark.parametrize("kind", BUILDS)
def test_a_line_added_before_the_others_is_the_only_new_one(compare, kind):
    new = PROGRAM.replace("REPEAT(100)", "REPEAT(7) kept = malloc(64);\nREPEAT(100)")
    assert changes(compare(PROGRAM, new, **BUILDS[kind])) == [("new", 7, 448)]


@pytest.mark.parametrize("flags", [["-g0"], ["-s"], ["-O0"], ["-O3"]], ids=" ".join)
def test_other_flags_and_another_name_show_no_change(record_source, diff, flags):
    result = diff(record_source(PROGRAM, name="old"), record_source(PROGRAM, *flags, name="new"))
    assert changes(result) == []


@pytest.mark.parametrize("old, new, expected", [
    ("malloc(24)", "malloc(20)", [("changed", 0, -800)]),
    ("malloc(24)", "calloc(3, 8)", []),
    ("REPEAT(200) other = malloc(24)", "REPEAT(2) other = strdup(\"ab\")",
     [("changed", -198, -4794)]),
    ("other = malloc(24)", "other=malloc( 24 )", []),
    ("save", "store", []),
    ("REPEAT(200) other = malloc(24);", "REPEAT(5) free(kept = realloc(other, 9));",
     [("gone", -200, -4800), ("new", 5, 45)]),
])
def test_edits(compare, old, new, expected):
    assert changes(compare(PROGRAM, SHIFTED.replace(old, new))) == expected


def test_a_line_that_moves_into_a_helper_is_the_same(compare):
    new = "APART void make(void) { other = calloc(1, 32); }" + PROGRAM.replace(
        "kept = malloc(32)", "make()")
    assert changes(compare(PROGRAM, new)) == []


def test_the_same_text_in_another_function_is_another_callsite(compare):
    template = """
        APART void load(int count) { REPEAT(count)
            kept = malloc(16);
        }
        APART void save(int count) { REPEAT(count)
            kept = malloc(16);
        other = 0; }
        int main(void) { load(%d); save(%d); }"""
    assert changes(compare(template % (5, 0), template % (0, 9))) == [
        ("gone", -5, -80), ("new", 9, 144)]


def twins(*counts, between=""):
    loops = (f"REPEAT({count})\nkept = malloc(16);\n" if count else "" for count in counts)
    return f"int main(void) {{\n{between.join(loops)}}}"


def test_identical_lines_keep_their_order(compare):
    result = compare(twins(100, 200), "\n\n" + twins(200, 400))
    assert changes(result) == [("changed", 100, 1600), ("changed", 200, 3200)]


@pytest.mark.parametrize("left, gone", [((0, 200), -100), ((100, 0), -200)])
def test_the_identical_line_that_went_is_told_by_its_counts(compare, left, gone):
    assert changes(compare(twins(100, 200), twins(*left))) == [("gone", gone, 16 * gone)]


def test_the_identical_line_that_went_is_told_by_its_neighbours(compare):
    between = "other = malloc(1);\n"
    result = compare(twins(100, 100, between=between), twins(0, 100, between=between))
    (gone,) = [c for c in result["callsites"] if c["status"] != "same"]
    assert gone["line"] == min(c["old"]["line"] for c in result["callsites"])


def test_files_of_one_name_are_kept_apart(record_source, diff):
    unit = "static APART void init(void) { REPEAT(COUNT)\nkept = malloc(8); }\n" \
           "void NAME(void) { init(); }"

    def record(**counts):
        files = {f"{name}/util.c": f"#define COUNT {count}\n" + unit.replace("NAME", name)
                 for name, count in counts.items()}
        return record_source("void a(void), b(void); int main(void) { a(); b(); }", files=files)

    result = diff(record(a=10, b=20), record(a=20, b=10))
    assert {c["file"][-8:]: c["allocations"] for c in result["callsites"]} == {
        "a/util.c": 10, "b/util.c": -10}


def test_two_lines_of_one_binary_are_never_matched(heapshape, build, diff, tmp_path):
    source = tmp_path / "branches.c"
    source.write_text("#include <stdlib.h>\nvoid *kept;\nint main(int count, char **words) {\n"
                      "if (count > 1)\nkept = malloc(8);\nelse\nkept = malloc(8);\n}\n")
    program = build(source, "-O0")
    result = diff(heapshape.record(program).profile, heapshape.record(program, "x").profile)
    assert changes(result) == [("gone", -1, -8), ("new", 1, 8)]


def test_a_lost_binary_is_matched_by_behaviour(heapshape, record_source, build, diff, tmp_path):
    named = record_source(PROGRAM)
    program = build(named.parent / "main.c", "-O0")
    nameless = heapshape.record(program).profile
    program.unlink()
    result = diff(nameless, named)
    assert changes(result) == []
    assert any("no names" in notice for notice in result["notices"])


def test_findings_are_fixed_new_or_remaining(record_source, diff):
    boxed = record_source(BOXED % (90000, 90000))
    fewer = record_source("\n" + BOXED % (60000, 60000))
    flat = record_source("int main(void) { kept = malloc(90000 * 16); }")
    assert kinds(diff(boxed, flat)) == {"fixed": ["boxed-array"], "new": [], "remaining": []}
    assert kinds(diff(flat, boxed)) == {"fixed": [], "new": ["boxed-array"], "remaining": []}
    result = diff(boxed, fewer)
    assert kinds(result) == {"fixed": [], "new": [], "remaining": ["boxed-array"]}
    (finding,) = result["findings"]["remaining"]
    assert (finding["old"]["blocks"], finding["blocks"]) == (90000, 60000)
    assert diff(boxed, flat)["peak_overhead_bytes"] == pytest.approx(-90000 * 16, rel=0.01)


def test_totals_are_new_minus_old_and_text_agrees(heapshape, build, diff):
    points = build(ROOT / "demo/points.c")
    old, new = (heapshape.record(points, variant).profile for variant in ["boxed", "flat"])
    before, after = heapshape.json(old)["totals"], heapshape.json(new)["totals"]
    assert diff(old, new)["totals"] == {name: after[name] - before[name] for name in before}
    text = heapshape("diff", old, new).stdout
    assert "1 fixed, 0 new, 0 remaining" in text and "fixed warning[boxed-array]" in text
    assert "-250,000" in text and "allocator overhead" in text
    assert "xmalloc" in text and "xmalloc" not in heapshape("diff", old, new, "--no-source").stdout
    assert "No callsite changed." in heapshape("diff", old, old).stdout


@pytest.mark.parametrize("words, cause", [
    (["one"], "two profiles"),
    (["one", "two"], "cannot read one"),
    (["one", "two", "--format", "pprof"], "text, html, json"),
])
def test_bad_usage_names_its_cause(heapshape, words, cause):
    assert cause in heapshape("diff", *words, status=2).stderr


def test_a_python_script_matches_after_an_edit(heapshape, diff, tmp_path):
    script = "def load():\n    return [bytearray(1000) for _ in range(%d)]\n" \
             "def index():\n    return [bytearray(2000) for _ in range(50)]\n" \
             "kept = load(), index()\n"
    for name, text in {"old": script % 100, "new": "\n# shifted\n" + script % 105}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "job.py").write_text(text)
        heapshape("run", "--quiet", "-o", f"{name}/profile", sys.executable, f"{name}/job.py")
    lines = {(c["old"] and c["old"]["line"], c["line"]): c["allocations"]
             for c in diff("old/profile", "new/profile")["callsites"]
             if "bytearray" in (c["source"] or "")}
    assert lines == {(2, 4): 10, (4, 6): 0}  # a header and a buffer for each


@pytest.mark.parametrize("name", ["follower_graph.cc", "shape_areas.cc", "tag_cloud.rs"])
def test_templates_and_closures_match_after_a_shift(heapshape, build, diff, tmp_path, name):
    original, shifted = TESTS / "patterns/cases" / name, tmp_path / name
    shifted.write_text("\n\n\n" + original.read_text())
    result = diff(*(heapshape.record(build(source)).profile for source in [original, shifted]))
    assert {c["status"] for c in result["callsites"]} <= {"same", "changed"}
    assert {(c["allocations"], c["bytes"]) for c in result["callsites"]} == {(0, 0)}
    assert kinds(result)["remaining"] and kinds(result)["fixed"] == kinds(result)["new"] == []


def test_the_page_shows_the_diff_and_keeps_text_as_text(heapshape, record_source, tmp_path):
    markup = "</script><img src=x>"
    old = record_source(BOXED % (90000, 90000))
    new = record_source(f"int main(void) {{ kept = malloc(sizeof \"{markup}\"); }}")
    heapshape("diff", old, new, "-o", "diff.html")
    page = run(["chromium", "--headless", "--disable-gpu", "--disable-background-networking",
                "--disable-component-update", f"--user-data-dir={tmp_path}/browser",
                *["--no-sandbox"] * (os.geteuid() == 0), "--dump-dom",
                (tmp_path / "diff.html").as_uri()]).stdout
    shown = re.sub("<[^>]*>", "", page[page.rindex("<header"):])
    for text in ["1 fixed", "warning: boxed-array", "−90,000", html.escape(markup)]:
        assert text in shown
    assert "<img" not in page


def test_where_the_kernel_puts_a_block_is_no_change(heapshape, build):
    program = build(TESTS / "patterns/cases/sql_insert_text.c")
    text = heapshape("diff", *(heapshape.record(program).profile for _ in range(2))).stdout
    assert "No callsite changed." in text and " more" not in text and " less" not in text


OWNED = """
    struct item { char *name; long id; };
    int main(void) {
        struct item **items = other = calloc(50000, sizeof *items);
        char **names = kept = calloc(50000, sizeof *names);
        REPEAT(50000) {
            items[i] = calloc(1, sizeof **items);
            char *name = calloc(1, 40);
            *(OWNS ? &items[i]->name : &names[i]) = name;
        }
    }
"""


def test_objects_that_join_or_leave_their_owners_finding_are_not_fixed_or_new(record_source, diff):
    apart, owned = (record_source(OWNED, f"-DOWNS={owns}") for owns in [0, 1])
    for pair, remaining in [((apart, owned), 1), ((owned, apart), 2)]:
        found = {fate: names.count("boxed-array") for fate, names in kinds(diff(*pair)).items()}
        assert found == {"fixed": 0, "new": 0, "remaining": remaining}


def test_a_finding_is_not_fixed_while_its_blocks_are_all_still_there(record_source, diff):
    source = """
        int main(void) {
            REPEAT(1000) memset(kept = calloc(1, 4000), 1, WRITTEN);
        }
    """
    result = diff(*(record_source(source, f"-DWRITTEN={size}") for size in [100, 4000]))
    assert kinds(result) == {"fixed": [], "new": [], "remaining": ["unused-capacity"]}
    (finding,) = result["findings"]["remaining"]
    assert finding["old"]["headline"] == finding["headline"]
