"""The user's own line gets the blame, with the dependency's line beside it."""

import shutil
from pathlib import Path

import pytest

from harness import TESTS, callsite_at, line_of, run

PROGRAMS = Path(__file__).parent / "programs"
CLIENT = PROGRAMS / "client.c"


def warnings(report):
    return [finding for finding in report["findings"] if finding["severity"] == "warning"]


@pytest.fixture
def client(heapshape, build):
    return heapshape.record(build(CLIENT, "-O1", PROGRAMS / "third_party/notes.c")).profile


def test_a_vendored_library_is_passed_through(heapshape, client):
    report = heapshape.json(client)
    made = callsite_at(report, CLIENT, "notes_create(")
    library = PROGRAMS / "third_party/notes.c"
    assert (made["allocations"], made["via"]) == (30_000, "notes_create")
    assert (made["inside"]["file"], made["inside"]["line"]) == (
        str(library), line_of(library, "// the note"))
    assert callsite_at(report, CLIENT, "// own")["inside"] is None
    assert "inside     notes.c:" in heapshape("report", client).stdout


def test_what_a_library_does_for_itself_is_a_note(heapshape, client):
    by_line = {f["callsite"]["line"]: (f["kind"], f["severity"], f["remedy"])
               for f in heapshape.json(client)["findings"]}
    assert by_line == {line_of(CLIENT, "notes_create("): ("temporaries", "warning", "reuse"),
                       line_of(CLIENT, "notes_checksum("): ("temporaries", "note", None)}


def test_own_says_whose_code_is_whose(heapshape, client):
    report = heapshape.json(client, "--own", "third_party/")
    assert {Path(f["callsite"]["file"]).name for f in warnings(report)} == {"notes.c"}
    assert len(warnings(report)) == 2
    assert callsite_at(report, CLIENT, "// own")["allocations"] == 1
    heapshape("check", client, "--own", "^notes_", "--fail-on", "any", status=1)
    heapshape("diff", client, client, "--own", "^notes_")
    assert "--own" in heapshape("report", client, "--own", "(", status=2).stderr


@pytest.mark.parametrize("pattern, left", [
    ("third_party/", 1), ("notes.c", 1), ("notes_*", 1), ("notes_create", 40_001), ("client.c", 0)])
def test_a_suppression_of_a_library_follows_it_to_the_users_line(heapshape, client, pattern, left):
    (heapshape.scratch / "list").write_text(pattern)
    check = ["check", client, "--suppressions", "list", "--fail-on", "any", "--max"]
    assert f"allocations is {left:,}, within" in heapshape(*check, f"allocations={left}").stdout


@pytest.fixture
def slices(build):
    flags = run(["pkg-config", "--cflags", "--libs", "glib-2.0"]).stdout.split()
    return build(PROGRAMS / "slices.c", *flags)


def test_slabs_are_not_objects(heapshape, slices):
    if run(["pkg-config", "--max-version=2.75", "glib-2.0"], status=None).returncode:
        pytest.skip("this GLib has no slice allocator")
    report = heapshape.profile(slices)
    assert not warnings(report) and "G_SLICE=always-malloc" in " ".join(report["notices"])


def test_a_system_library_is_passed_through(heapshape, slices):
    profile = heapshape.record(slices, env={"G_SLICE": "always-malloc"}).profile
    report = heapshape.json(profile)
    (finding,) = warnings(report)
    assert (finding["kind"], finding["blocks"]) == ("boxed-array", 200_000)
    assert finding["callsite"]["line"] == line_of(PROGRAMS / "slices.c", "g_slice_new0")
    assert "libglib" in finding["callsite"]["inside"]["module"] and not report["notices"]
    (heapshape.scratch / "list").write_text("libglib-2.0.so*")
    heapshape("check", profile, "--suppressions", "list", "--fail-on", "any", "--max", "bytes=9k")


@pytest.mark.parametrize("mangling", [[], ["-C", "symbol-mangling-version=v0"]])
def test_rusts_methods_on_primitives_are_the_librarys(heapshape, tmp_path, mangling):
    run(["rustc", *mangling, PROGRAMS / "primitives.rs", "-o", tmp_path / "primitives"])
    callsites = heapshape.profile(tmp_path / "primitives")["callsites"]
    assert [callsite["function"] for callsite in callsites if callsite["allocations"] >= 1000] == [
        f"primitives::{name}" for name in ("copies", "owns", "joins", "replaces", "repeats")]


def test_an_address_comes_with_the_nearest_caller_that_has_a_name(heapshape, build, tmp_path):
    (tmp_path / "main.c").write_text("""
        #include <stdlib.h>
        void *volatile kept;
        static __attribute__((noinline)) void hidden(void) { kept = malloc(8); }
        __attribute__((noinline)) void exported(void) { hidden(); kept = NULL; }
        int main(void) { exported(); }""")
    profile = heapshape.record(build(tmp_path / "main.c", "-s", "-rdynamic")).profile
    (callsite,) = heapshape.json(profile)["callsites"]
    assert (callsite["function"], callsite["caller"]["function"]) == (None, "exported")
    assert "called by exported" in heapshape("report", profile).stdout


@pytest.mark.parametrize("launch, is_own", [("sys.exit(main())", True), ("main()", False)])
def test_an_installed_application_is_the_users(heapshape, tmp_path, launch, is_own):
    packages = tmp_path / "lib/python3/site-packages"
    packages.mkdir(parents=True)
    application = Path(shutil.copy(TESTS / "python/scripts/application.py", packages))
    launcher = tmp_path / "bin/application"
    launcher.parent.mkdir()
    launcher.write_text(f"import sys\nfrom application import main\n{launch}\n")
    report = heapshape.profile("/usr/bin/python3", launcher, env={"PYTHONPATH": packages})
    heaviest = report["callsites"][0]
    assert (heaviest["file"], heaviest["line"]) == (
        (str(application), line_of(application, "json.loads")) if is_own else (str(launcher), 3))
