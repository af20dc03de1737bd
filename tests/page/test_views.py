"""The table, map, flame graph, timeline and reuse curve, on a program whose counts are known."""

import pytest
from selenium.webdriver import ActionChains, Keys


@pytest.fixture
def calls(page, program):
    """Opens a view of programs/calls.c."""
    return lambda fragment, *options: page.report(program("calls"), *options, fragment=fragment)


def functions(page):
    return [text.split(" in ")[1] for text in page.texts(".opener")]


def boxes(page):
    """Each box's label and its share of the width, from the program's main on."""
    pairs = page.each(".box", "[node.ariaLabel, parseFloat(node.style.width) / 100]")
    return {label: share for label, share in pairs if not label.startswith("_")}


def click_box(page, name):
    page.click(f".box[aria-label^='{name}:']")


def test_the_table_has_the_figures_of_the_json(page, calls):
    report = calls("view=callsites")
    assert functions(page) == [callsite["function"] for callsite in report["callsites"]]
    assert [row[1:] for row in page.rows("tr.callsite")] == [
        ["10 B", "400", "4.00 KB", "–", "–", "–"],
        ["20.0 KB", "50", "1.00 MB", "–", "–", "–"],
        ["90.0 KB", "1", "90.0 KB", "–", "90.0 KB", "–"],
        ["700 B", "1", "700 B", "–", "–", "700 B"],
    ]
    assert [callsite["bytes"] for callsite in report["callsites"]] == [4000, 10**6, 90000, 700]


def test_the_table_sorts(page, calls):
    calls("view=callsites")
    for column, first in {"bytes": "bulky", "peak": "tall", "unfreed": "leaky", "name": "shared",
                          "size": "tall"}.items():
        page.click(f"#sort-{column}")
        assert functions(page)[0] == first
    page.press(Keys.ENTER)
    assert functions(page) == ["shared", "leaky", "bulky", "tall"]
    assert page.text("th[aria-sort=ascending]") == "Mean size ↑"


def test_the_page_starts_with_the_order_and_number_asked_for(page, calls):
    calls("view=callsites", "--sort", "bytes", "--top", "2")
    assert functions(page) == ["bulky", "tall"]
    assert page.rows("tfoot tr")[0][:3] == [
        "2 more callsites, not listed; the heaviest has 4.00 KB allocated", "401", "4.70 KB"]
    page.click("#sort-unfreed")
    assert page.rows("tfoot tr")[0][0].endswith("the heaviest has 700 B unfreed")


def test_the_filter_is_plain_text_and_is_kept_in_the_link(page, calls):
    calls("view=callsites")
    page.find("#filter").send_keys("MALLOC(20")
    assert functions(page) == ["bulky"]
    page.reopen()
    assert functions(page) == ["bulky"]


def test_a_point_of_the_map_opens_its_callsite(page, calls):
    calls("view=callsites")
    places = page.each(".point .marker", "node.getBoundingClientRect()")
    leaky, tall, bulky, shared = places
    assert shared["x"] < leaky["x"] < bulky["x"] < tall["x"]
    assert shared["y"] < bulky["y"] < tall["y"] == leaky["y"]
    page.click(".point[aria-label$='in shared']")
    assert page.texts(".stack summary") == [
        "300 allocations (75%) called from left", "100 allocations (25%) called from right"]
    assert page.texts(".stack[open] .mono")[:3] == ["shared", "left", "main"]
    assert page.rows(".histogram tr") == [
        ["10 B", "", "400", "100%"], ["at once", "", "400", "100%"]]
    page.driver.back()
    page.settle()
    assert page.texts(".detail") == []


def test_the_flame_graph_is_as_wide_as_each_counter(page, calls):
    calls("view=flame&weight=peak")
    assert boxes(page) == {f"{name}: 90.0 KB at the peak": 1 for name in ("all", "main", "tall")}
    page.click("#weight-allocations")
    assert boxes(page)["left: 300 allocations"] == pytest.approx(300 / 452, abs=1e-4)
    page.click("#weight-bytes")
    assert boxes(page)["bulky: 1.00 MB allocated"] == pytest.approx(10**6 / 1094700, abs=1e-4)
    page.click("#weight-unfreed")
    assert boxes(page)["leaky: 700 B unfreed"] == 1
    page.click("#weight-copied")
    assert "0 B copied" in page.text(".nothing")


def test_bottom_up_merges_callers_and_zooms(page, calls):
    calls("view=flame")
    page.click("#direction-bottom-up")
    click_box(page, "shared")
    page.reopen()
    assert boxes(page) == {
        "all: 452 allocations": 1, "shared: 400 allocations": 1,
        "left: 300 allocations": 0.75, "main: 300 allocations": 0.75,
        "right: 100 allocations": 0.25, "main: 100 allocations": 0.25}
    page.click("#reset-zoom")
    assert "bulky: 50 allocations" in boxes(page)


def test_bottom_up_begins_at_the_callsite_and_not_its_wrapper(page, calls):
    calls("view=flame&direction=bottom-up", "--skip", "^shared$")
    assert list(boxes(page))[1] == "left: 300 allocations"


def test_search_counts_nested_matches_once(page, calls):
    calls("view=flame")
    page.find("#search").send_keys("shared")
    assert page.texts(".box.match .name") == ["shared", "shared"]
    assert page.text(".matches") == "Matches hold 400 allocations (88%)."
    page.press(Keys.CONTROL + "a", "calls.c")
    assert page.text(".matches") == "Matches hold 452 allocations (100%)."


def test_the_flame_graph_works_by_keyboard(page, calls):
    calls("view=flame&direction=bottom-up")
    page.click("#search")
    page.press(Keys.TAB, Keys.DOWN, Keys.DOWN, Keys.RIGHT)
    assert page.text(".tooltip strong") == "right"
    page.press(Keys.ENTER)
    assert boxes(page)["right: 100 allocations"] == 1
    page.press(Keys.ESCAPE)
    assert boxes(page)["right: 100 allocations"] < 0.25


def test_the_timeline_marks_the_peak_and_reads_out_points(page, demo):
    page.report(demo("points", "boxed"), fragment="view=timeline")
    assert "peak 6.00 MB requested" in page.texts("#timeline text")
    ActionChains(page.driver).move_to_element(page.find(".sensor")).perform()
    assert "live heap" in page.find(".tooltip").text
    page.click("#scale-log")
    assert "↑ Memory (log scale)" in page.texts("#timeline text")


@pytest.mark.parametrize("size, verdict", [
    ("", "A heap of 90.0 KB is recycled at least 12 times."),
    (547350, "A heap of 547 KB is recycled at least 1 time."),
    (547349, "A heap of 547 KB is recycled at least 2 times."),
    (1094700, "A heap of 1.09 MB need never be recycled."),
    (50000, "A heap of 50.0 KB is recycled at least 21 times, and is too small for the peak."),
])
def test_reuse_follows_the_formula(page, calls, size, verdict):
    calls(f"view=timeline&size={size}")
    assert page.text("#reuse-verdict") == verdict


def test_the_reuse_slider_moves_by_keyboard(page, calls):
    calls("view=timeline")
    page.find("#size").send_keys(Keys.RIGHT * 10)
    page.reopen()
    assert page.text("#reuse-verdict") == "A heap of 900 KB is recycled at least 1 time."


@pytest.mark.parametrize("view", ["findings", "callsites", "flame", "timeline", "constructor"])
def test_a_mangled_link_still_shows_a_view(page, calls, view):
    names = "scope layer sort callsite finding rows weight direction zoom size scale".split()
    calls("")
    for value in ("-1", "1e99", "length", "%"):
        page.open(page.path, "&".join([f"view={view}"] + [f"{name}={value}" for name in names]))
        assert page.texts("h2")


def test_a_narrow_dark_window_needs_no_sideways_scrolling(page, demo):
    page.emulate(width=360, scheme="dark")
    page.report(demo("growth", "exact"))
    assert page.each("html", "getComputedStyle(node).backgroundColor") == ["rgb(15, 18, 24)"]
    for _ in page.visit_all_views():
        assert not any(page.each("html, .scroller", "node.scrollWidth > node.clientWidth"))
