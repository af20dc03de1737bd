"""The pages give the text reports' figures, with the same hedges."""

import re

import pytest

from harness import TESTS


def text_of(heapshape, *arguments):
    return " ".join(heapshape(*arguments).stdout.split())


def assert_tiles_agree(page, text):
    tiles = {title: rest for title, *rest in page.each(
        ".tile", "[...node.children].map(child => child.textContent)")}
    assert f": {tiles['Allocations'][0]} allocations" in text
    assert "allocated {}; {} peak".format(*tiles["Allocated"]) in text
    peak, scope, parts = tiles["Peak heap"]
    assert f"peak heap {peak} {scope}" in text
    assert re.search(f"peak {re.escape(parts)} (reallocs|regrown|frees) ", text)
    assert "{2}; {0} {1} unfreed".format(*tiles["Unfreed"]) in text
    assert all(remark in text for remark in tiles["Copied"][1:] if remark != "no reallocs")
    for hedge in ("(inferred)", "RSS about"):
        assert (hedge in text) == (hedge in page.text(".tiles"))


@pytest.mark.parametrize("arguments", [
    ("points", "boxed"), ("growth", "double"), ("growth", "step", "copy")], ids=" ".join)
def test_the_tiles_are_the_headline(page, heapshape, demo, arguments):
    profile = demo(*arguments)
    page.report(profile)
    assert_tiles_agree(page, text_of(heapshape, "report", profile))


def test_a_peak_with_threads_is_hedged_wherever_it_is_named(page, heapshape, program):
    profile = program("threads")
    report = page.report(profile)
    assert_tiles_agree(page, text_of(heapshape, "report", profile))
    for index in (4, 12):
        text = text_of(heapshape, "report", profile, "--process", report["processes"][index]["pid"])
        peak = re.search(r"peak (about \S+ MB) requested", text)
        page.open(page.path, f"view=timeline&scope=process-{index}")
        assert page.texts("svg text").count(peak[0]) == 2
    page.open(page.path, "scope=process-4")
    assert "about 4.00 MB" in page.texts(".tile .figure")


def test_regions_are_in_the_units_of_the_text(page, heapshape, demo):
    profile = demo("collector", "4000000")
    page.report(profile)
    text, rows = text_of(heapshape, "report", profile), page.rows("#regions tbody tr")
    assert rows and all(f"region {row[0]}: {row[2]}" in text for row in rows)


def test_no_findings_in_a_part_is_no_verdict_on_the_whole(page, heapshape, demo):
    profile = demo("points", "flat")
    (profile / "damaged.heapshape").write_text("not a recording")
    page.report(profile)
    assert page.texts("h2")[0] in text_of(heapshape, "report", profile, "--top", "1")
    assert "No costly pattern" not in page.text("main")


def test_the_timeline_says_that_focus_does_not_narrow_it(page, program):
    page.report(program("calls"), "--focus", "leaky", fragment="view=timeline")
    assert "only the peak follows --focus" in page.text("#timeline")


def test_inferred_growth_is_marked_in_both_pictures(page, demo):
    page.report(demo("growth", "step", "copy"))
    assert ["(inferred)" in text for text in page.texts(".finding figure")] == [True, True]


def test_the_list_of_processes_says_how_each_ended(page, heapshape, tmp_path):
    heapshape("run", "-o", "new", "sh", "-c", "/bin/true; kill -KILL $$", status=None)
    page.report(tmp_path / "new", fragment="view=processes")
    assert page.texts("#processes .badge.bad") == ["killed by SIGKILL"]


@pytest.fixture
def diff(page, heapshape):
    """Opens the page of a diff, and returns its text."""
    def show(old, new):
        heapshape("diff", old, new, "-o", "diff.html", status=None)
        page.open(heapshape.scratch / "diff.html")
        return " ".join(heapshape("diff", old, new, status=None).stdout.split())

    return show


def test_a_diff_has_the_totals_of_its_text(page, heapshape, build, diff):
    waster = build(TESTS / "page/programs/waster.c", "-O0")
    old, new = heapshape.record(waster, "leaky").profile, heapshape.record(waster).profile
    (new / "damaged.heapshape").write_text("not a recording")
    text = diff(old, new)
    rows = [row for row in page.rows("tbody tr") if len(row) == 6 and not row[1]]
    assert rows[0][-1] == "299900% more"
    for label, _, *cells in rows:
        name, *hedge = re.split(r" (?=\()", label.lower())
        assert " ".join(filter(None, [name, *cells, *hedge])).replace("−", "-") in text
    assert "INCOMPLETE" in text and "INCOMPLETE" in page.texts("header .badge")


def test_a_diff_names_callsites_as_its_text_does(page, heapshape, build, diff):
    templates = build(TESTS / "page/programs/templates.cc", "-O0")
    text = diff(heapshape.record("/bin/true").profile, heapshape.record(templates).profile)
    names = page.texts(".change-place .mono")
    assert names and all(f"{name}(new)" in text for name in names)
