"""The first view gives the model's totals and words, and pictures of each finding's data."""

import pytest

from harness import ROOT, TESTS

DEMOS = [
    ("points", "boxed"), ("points", "any"), ("pixels", "boxed"), ("unions", "boxed"),
    ("nodes", "linked"), ("slices", "copy"), ("growth", "exact"), ("growth", "double"),
    ("growth", "step", "copy"), ("collector", "4000000"), ("scratch", "fresh"),
    ("parameters", "value"), ("capacity", "generous"), ("names", "copied"),
]


def capitalised(text):
    return text[0].upper() + text[1:]


def tiles(page):
    return dict(zip(page.texts(".tile dt"), page.texts(".tile .figure")))


@pytest.mark.parametrize("arguments", DEMOS, ids=" ".join)
def test_a_demo_opens_on_its_findings(page, demo, arguments):
    report = page.report(demo(*arguments))
    assert page.path.stat().st_size < 300_000
    assert tiles(page)["Allocations"] == f"{report['totals']['allocations']:,}"
    assert page.texts(".finding h2") == [capitalised(f["headline"]) for f in report["findings"]]
    first = report["findings"][0]
    shown = page.find(".finding").text
    assert all(row["text"] in shown for row in first["evidence"])
    assert first["callsite"]["source"] in page.texts(".finding .source")
    assert all(capitalised(text) in shown for text in (first["advice"], first["gain"]) if text)
    assert page.find(".finding .pictures svg").size["height"] > 50
    assert not any(word in page.text("main") for word in ("NaN", "undefined", "null"))


def test_a_python_demo_is_small(page, heapshape):
    profile = heapshape.record("/usr/bin/python3", ROOT / "demo/points.py", "boxed").profile
    report = page.report(profile)
    assert page.path.stat().st_size < 300_000
    assert page.texts(".finding h2")[0] == capitalised(report["findings"][0]["headline"])


def test_the_bars_of_a_boxed_array_are_to_scale(page, demo):
    page.report(demo("points", "boxed"))
    bars = "[aria-label^='Memory now']"
    widths = page.each(f"{bars} rect", "node.width.baseVal.value")
    assert [width / widths[0] for width in widths] == pytest.approx([1, 1, 0.5, 1])
    assert page.texts(f"{bars} text") == ["Now", "10.0 MB", "After", "4.00 MB"]
    assert page.texts(".finding .legend > span") == [
        "4.00 MB data", "4.00 MB allocator overhead", "2.00 MB pointers"]


def test_each_step_of_a_staircase_is_marked_by_how_it_moved(page, demo):
    (finding,) = page.report(demo("growth", "double"))["findings"]
    stairs = "[aria-label='Capacity after each step'] .marker"
    shapes = {}
    for move, colour in {"in_place": "green", "copied": "orange", "remapped": "purple"}.items():
        shapes[move] = page.each(f"{stairs}.{colour}", "node.getAttribute('d')")
        assert len(shapes[move]) == finding["growth"][move] > 0
    assert len({outlines[0] for outlines in shapes.values()}) == 3
    heights = sorted(page.each(stairs, "node.transform.baseVal[0].matrix.f"))
    rises = [b - a for a, b in zip(heights, heights[1:])]
    assert max(rises) - min(rises) < 0.3, "doublings are even on a log scale"


def test_the_copying_curve_ends_at_the_total(page, demo):
    (finding,) = page.report(demo("growth", "step", "copy"))["findings"]
    total = page.text("[aria-label='Total copying against size'] text.strong")
    assert total == f"{finding['growth']['copied_bytes'] / 1e9:.2f} GB"


def test_a_finding_opens_closes_and_leads_to_its_callsite(page, demo):
    (finding,) = page.report(demo("nodes", "linked"))["findings"]
    page.click(".finding summary")
    assert not page.is_visible(".finding .fix")
    page.click(".finding summary")
    assert page.driver.current_url.endswith("#finding=0")
    page.click(".evidence a")
    assert page.text(".opener[aria-expanded=true]") == \
        f"nodes.c:{finding['callsite']['line']} in linked"
    page.click(".callsite a.badge")
    assert page.is_visible(".finding[data-chosen] .fix")


def test_a_cured_program_says_that_nothing_was_found(page, demo):
    page.report(demo("points", "flat"))
    assert "No costly pattern was found" in page.texts("h2")


def test_pools_and_regions_are_shown(page, demo):
    report = page.report(demo("collector", "4000000"))
    assert page.rows("#regions tbody tr") == [
        [region["name"], f"{region['entries']:,}", region["text"]] for region in report["regions"]]
    assert page.rows("#pools tbody tr")[0][:3] == ["cells", "250,000", "6.00 MB"]
    page.click("#pools a")
    assert [row[2] for row in page.rows("tr.callsite")] == [
        f"{callsite['allocations']:,}" for callsite in report["pools"][0]["callsites"]]
    page.click("#view-flame")
    page.click("#layer-1")
    assert page.text("#flame-0") == "all250,000"


def test_reuse_of_a_pool_is_not_summed_over_processes(page, heapshape, build):
    named = build(TESTS / "page/programs/named.c", "-O0", f"-I{heapshape.include}")
    page.report(heapshape.record("sh", "-c", '"$0" arena; "$0" arena; :', named).profile,
                fragment="view=timeline&layer=1")
    assert "choose one process" in page.text("#reuse")


def test_an_empty_profile_says_so_in_every_view(page, heapshape):
    report = page.report(heapshape.record("/bin/true").profile)
    assert page.texts("main .notice") == [f"Notice: {text}" for text in report["notices"]]
    assert tiles(page)["Allocations"] == "0"
    for _ in page.visit_all_views():
        assert "NaN" not in page.evaluate("document.querySelector('main').outerHTML")
        assert "No costly pattern" not in page.text("main")


def test_an_incomplete_profile_is_marked(page, demo):
    profile = demo("points", "flat")
    (profile / "damaged.heapshape").write_text("not a recording")
    report = page.report(profile)
    assert report["notices"][0] in page.text(".notice.bad")
    for _ in page.visit_all_views():
        assert "INCOMPLETE" in page.texts("header .badge")
