"""A search of the flame graph counts what --focus does, and finds what the tables show."""

import re

import pytest

from harness import TESTS


def allocations(status):
    return int(re.match(r"Matches hold ([\d,]+) allocation", status)[1].replace(",", ""))


def focused(heapshape, profile, pattern, *options):
    return heapshape.json(profile, "--focus", pattern, "--top", "1", *options)["totals"]


def test_totals_are_exact_in_folded_and_recursive_stacks(page, heapshape, build):
    profile = heapshape.record(build(TESTS / "page/programs/large.c", "-O0", "-g0")).profile
    heapshape("report", profile, "-o", "large.html")
    totals = {name: focused(heapshape, profile, name)["allocations"]
              for name in ("leaf", "left", "descend", "main")}
    for direction in ("top-down", "bottom-up"):
        page.open(heapshape.scratch / "large.html", f"view=flame&direction={direction}")
        assert page.texts("#folding")
        assert {name: allocations(page.search(name)) for name in totals} == totals


def test_bottom_up_counts_a_wrapper_that_it_does_not_draw(page, program):
    page.report(program("calls"), "--skip", "^shared$", fragment="view=flame&direction=bottom-up")
    assert page.search("shared") == \
        "Matches hold 400 allocations (88%). None has a box of its own in this graph."


@pytest.mark.parametrize("weight, status", [
    ("bytes", "20 B allocated (<1%)"), ("unfreed", "20 B unfreed (100%)")])
def test_a_narrowed_page_counts_only_its_own_process(page, heapshape, build, weight, status):
    callers = build(TESTS / "page/programs/callers.c", "-O0")
    report = page.report(heapshape.record("sh", "-c", '"$0"; "$0"; :', callers).profile)
    index = [process["program"] for process in report["processes"]].index("callers")
    page.open(page.path, f"view=flame&scope=process-{index}&weight={weight}")
    assert page.search("cache") == f"Matches hold {status}."


@pytest.mark.parametrize("source, flags", [
    ("calls.c", []), ("calls.c", ["-g0"]), ("calls.c", ["-g0", "-s"]), ("templates.cc", [])])
def test_what_the_tables_show_is_found(page, heapshape, build, source, flags):
    profile = heapshape.record(build(TESTS / "page/programs" / source, "-O0", *flags)).profile
    page.report(profile, fragment="view=callsites")
    counts = [int(row[2]) for row in page.rows("tr.callsite")]
    names = page.texts(".opener")
    lines = page.each("tr.callsite", "node.querySelector('.source')?.textContent")
    page.click(".opener")
    frame = page.each(".stack [aria-current]",
                      "node.children[0].textContent + (node.children[1]?.textContent || '')")[0]
    in_text = re.findall(r"^ +\d+(?: +(?:[\d.]+ \w?B|-)){4}  (.*)$",
                         heapshape("report", profile).stdout, re.MULTILINE)
    assert len(in_text) == len(names)
    page.click("#view-flame")
    for count, *texts in [*zip(counts, names, lines, in_text), (counts[0], frame)]:
        for text in filter(None, texts):
            assert allocations(page.search(text)) == count, text
    assert page.texts(".box.match")


def test_case_is_ignored_only_if_nothing_else_matches(page, program):
    page.report(program("calls"), fragment="view=flame")
    assert allocations(page.search("SHARED")) == 400
    assert page.search("calls.c:1") == "No function, file or line matches."


def test_stacks_outside_the_focus_lend_no_names(heapshape, program):
    text = heapshape("report", program("calls"), "--focus", "bulky", "--format", "html").stdout
    assert '"bulky"' in text and '"leaky"' not in text


def test_template_arguments_that_are_not_shown_still_match(page, heapshape, build):
    profile = heapshape.record(build(TESTS / "page/programs/templates.cc", "-O0")).profile
    page.report(profile, fragment="view=flame")
    assert "std::map" not in page.text(".flame")
    assert allocations(page.search("std::map")) == 300 == \
        focused(heapshape, profile, "std::map")["allocations"]


def test_a_callsite_that_is_a_marker_is_found_whole(page, heapshape):
    report = page.report(heapshape.record("/usr/bin/python3", "-c", "pass").profile,
                         fragment="view=flame")
    (marker,) = [site for site in report["callsites"] if site["function"] == "[Python interpreter]"]
    assert allocations(page.search(marker["function"])) >= marker["allocations"]


def test_the_path_of_a_module_is_found(page, heapshape, build):
    built = build(TESTS / "page/programs/calls.c", "-O0", "-g0")
    report = page.report(heapshape.record(built).profile, fragment="view=flame")
    assert allocations(page.search(report["callsites"][0]["module"])) == 452
