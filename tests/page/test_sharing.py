"""A page gets passed around: it holds only what it says, and users' text stays text."""

import json
import os
import shutil

import pytest

from harness import ROOT, TESTS, compile_program

NAMED = TESTS / "page/programs/named.c"
HOSTILE = "</title></script><img src=x><!--'\"${1}`{{data}}&lt;"
FILE_NAME = HOSTILE.replace("/", "")


def test_names_paths_commands_and_source_are_text(page, heapshape, tmp_path):
    raw, shown = os.fsdecode(b"\xff\x1b\xe2\x80\xae"), r"\xff\x1b\u202e"
    source = shutil.copy(NAMED, tmp_path / f"{FILE_NAME}.c")
    built = compile_program(source, tmp_path / f"<b>&lt;{raw}", "-O0", f"-I{heapshape.include}")
    profile = heapshape.record(built, HOSTILE + raw).profile
    report = page.report(profile, "--command-lines")
    assert page.path.read_bytes().count(b"</script") == 2
    assert page.text("h1").startswith(f"<b>&lt;{shown} '</title></script>")
    assert page.driver.title.startswith(r"<b>&lt;\xff\x1b") and "</title>" in page.driver.title
    assert page.rows("#regions tbody tr")[0][0] == page.text("#pools a") == HOSTILE + shown
    assert page.text("#heaviest .source") == report["callsites"][0]["source"]
    assert "</script><img" in report["callsites"][0]["source"]
    assert page.text("#heaviest td a").startswith(f"{FILE_NAME}.c:")
    for view in page.visit_all_views():
        if view == "view-callsites":
            page.click(".opener")
        assert page.texts("img, b") == []


def test_arguments_are_left_out_unless_asked_for(heapshape, build):
    calls = build(TESTS / "page/programs/calls.c", "-O0")
    profile = heapshape.record("sh", "-c", '"$0" password-one; :', calls, "password-two").profile
    assert "password" not in heapshape("report", profile, "--format", "html").stdout
    text = heapshape("report", profile, "--format", "html", "--command-lines").stdout
    assert "calls password-one" in text and "password-two" in text


def test_no_source_leaves_no_line_in_the_file(page, demo):
    profile = demo("points", "any")
    report = page.report(profile, "--stacks")
    lines = {json.dumps(frame["source"]) for callsite in report["callsites"]
             for stack in callsite["stacks"] for frame in stack["frames"] if frame["source"]}
    assert len([line for line in lines if line in page.path.read_text()]) >= 5
    assert "contains lines of source code" in page.text("footer")
    page.report(profile, "--no-source")
    assert [line for line in lines if line in page.path.read_text()] == []
    assert "no source lines" in page.text("footer")


def test_the_policy_refuses_even_a_file_beside_the_page(page, demo, tmp_path):
    page.report(demo("points", "flat"))
    shutil.copy(ROOT / "docs/images/report.png", tmp_path / "beside.png")
    outcome = page.driver.execute_async_script("""
        const image = new Image();
        image.onload = image.onerror = event => arguments[0](event.type);
        image.src = "beside.png";""")
    assert outcome == "error"
    assert "Content Security Policy" in str(page.faults())


@pytest.mark.parametrize("options", [[], ["--quiet"]])
def test_run_writes_the_page_and_ends_as_the_program_did(page, heapshape, tmp_path, options):
    result = heapshape("run", *options, "-o", "new", "--html", "new/page.html",
                       "sh", "-c", "echo password; exit 3", status=3)
    assert result.stdout == "password\n"
    assert bool(result.stderr) == (not options)
    page.open(tmp_path / "new/page.html")
    assert (page.text("h1"), page.text("header .badge.bad")) == ("sh", "exit 3")
    assert "password" not in page.path.read_text()


@pytest.mark.parametrize("path, cause", [
    ("missing/page.html", "No such file or directory"), (".", "Is a directory"),
    ("new/", "Is a directory"), ("/dev/null/page.html", "Not a directory"),
    ("", "needs a file"), ("-", "needs a file"),
])
def test_run_refuses_an_unwritable_page_before_it_starts(heapshape, tmp_path, path, cause):
    assert cause in heapshape("run", "--html", path, "touch", "started", status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_run_that_cannot_start_keeps_the_earlier_page(heapshape, tmp_path):
    (tmp_path / "page.html").write_text("earlier")
    heapshape("run", "--html", "page.html", "./missing", status=127)
    assert (tmp_path / "page.html").read_text() == "earlier"
