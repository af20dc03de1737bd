"""Large profiles and many processes make small pages that say what they leave out."""

import re

import pytest
from selenium.webdriver.support.select import Select

from harness import TESTS

STACKS = 2**17


def number(text):
    return int(re.search(r"[\d,]+", text)[0].replace(",", ""))


def test_a_large_profile_is_folded_and_still_adds_up(page, heapshape, build):
    profile = heapshape.record(build(TESTS / "page/programs/large.c", "-O0", "-g0")).profile
    report = page.report(profile, fragment="view=callsites&rows=2000")
    assert (report["stack_count"], report["callsite_count"]) == (STACKS + 1, 2001)
    assert page.path.stat().st_size < 5_000_000

    listed = [number(row[2]) for row in page.rows("tr.callsite")]
    ((remark, unlisted, *_),) = page.rows("tfoot tr")
    assert len(listed) + number(remark) == 2001
    assert sum(listed) + number(unlisted) == STACKS + 1

    page.open(page.path, "view=callsites&sort=peak")
    assert page.texts(".opener")[0].startswith("rare"), "the heaviest by any counter is kept"
    page.open(page.path, "view=flame&weight=peak")
    assert page.texts(".box .name")[-1] == "rare"
    page.click("#weight-allocations")
    assert f"{STACKS:,} stacks end in [folded] boxes" in page.text("#folding")
    assert "left_descend: 65,536 allocations" in page.each(".box", "node.ariaLabel")
    # Narrow boxes are not drawn, so the sums are checked in the rows of [depth, frame, count].
    for rows in page.evaluate("Object.values(JSON.parse(document.getElementById('data')"
                              ".textContent).reports[0].trees).map(tree => tree.rows)"):
        for before, row in zip(rows, rows[1:]):
            row[2:] = row[2:] or before[2:]
        leaves = [row for row, after in zip(rows, rows[1:] + [[0]]) if after[0] <= row[0]]
        assert sum(row[2] for row in leaves) == rows[0][2] == STACKS + 1


@pytest.fixture
def family(page, program):
    return page.report(program("family"), fragment="view=processes")


def test_every_process_is_listed(page, family):
    page.click("#more")
    assert {int(row[1]): number(row[3].replace("–", "0"))
            for row in page.rows("#processes tbody tr")} == {
        process["pid"]: process["totals"]["allocations"] for process in family["processes"]}
    assert page.rows("#programs tbody tr") == [
        ["family", "61", "183,000", "7.38 GB", "–", "60.0 KB", "–"]]


def test_the_selector_shows_a_heavy_process_alone(page, family):
    selector = Select(page.find("#scope"))
    assert len(selector.options) == 1 + 8
    selector.select_by_visible_text(f"family (pid {family['processes'][59]['pid']})")
    assert page.texts(".tile .figure")[:3] == ["5,900", "348 MB", "59.0 KB"]
    page.click("#view-flame")
    assert page.text("#flame-0") == "all5,900"


def test_a_light_process_has_totals_and_says_how_to_get_more(page, family):
    pid = family["processes"][3]["pid"]
    page.open(page.path, "scope=process-3")
    assert page.texts(".tile .figure")[:2] == ["300", "900 KB"]
    assert f"heapshape report --process {pid}" in page.text("main .notice")
    assert page.text("#reuse-verdict") == "A heap of 3.00 KB is recycled at least 299 times."


def test_processes_of_one_name_have_a_report_together(page, heapshape, build):
    calls = build(TESTS / "page/programs/calls.c", "-O0")
    page.report(heapshape.record("sh", "-c", '"$0"; "$0"; :', calls).profile)
    Select(page.find("#scope")).select_by_visible_text("calls (2 processes)")
    assert page.texts(".tile .figure")[:3] == ["904", "2.19 MB", "90.0 KB"]
