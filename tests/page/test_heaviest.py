"""What the page calls the heaviest is so by the column that the reader chose."""

import shutil

import pytest

from harness import TESTS


@pytest.fixture
def callers(build):
    return build(TESTS / "page/programs/callers.c", "-O0")


@pytest.mark.parametrize("is_narrowed, count", [(False, 5), (True, 2)])
def test_a_callsite_shows_its_heaviest_stacks_by_each_column(page, heapshape, callers,
                                                             is_narrowed, count):
    profile = heapshape.record("sh", "-c", '"$0"; :', callers).profile
    programs = [process["program"] for process in page.report(profile)["processes"]]
    scope = f"process-{programs.index('callers')}" if is_narrowed else "all"

    def stacks(column):
        page.open(page.path, f"view=callsites&scope={scope}&sort={column}&filter=in+record")
        page.click(".opener")
        return page.texts(".stack summary")

    assert stacks("unfreed")[0] == "20 B unfreed (100%) called from cache"
    assert [text.split()[0] for text in stacks("allocations")] == [
        f"{1014 - rank:,}" for rank in range(count)]
    assert [text.split()[0] for text in stacks("bytes")] == [
        f"{148 - 2 * rank}" for rank in range(count)]
    assert page.texts(".detail h3")[-1].startswith(f"The heaviest {count} of 31 stacks by bytes")


def test_the_program_that_leaks_has_a_report(page, heapshape, build, tmp_path):
    waster = build(TESTS / "page/programs/waster.c", "-O0")
    names = [f"busy{number}" for number in range(6)] + ["leaky"]
    for name in names:
        shutil.copy(waster, tmp_path / name)
    script = "".join(f"./{name} {name}; ./{name} {name}; " for name in names) + ":"
    page.report(heapshape.record("sh", "-c", script).profile)
    assert "leaky (2 processes)" in page.texts("#scope option")
