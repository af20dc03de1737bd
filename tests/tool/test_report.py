"""Callsites, and the options of `report`."""

import json
import os
import re
import shutil

import pytest

from harness import callsite_at


@pytest.fixture
def weights(heapshape, build, programs):
    """Records weights.c as the newest profile, and gives its source."""
    source = programs / "weights.c"
    heapshape.record(build(source, "-O0", "-fno-builtin"))
    return source


def functions(report):
    return [callsite["function"] for callsite in report["callsites"]]


def test_wrappers_and_libc_are_skipped_but_other_helpers_are_not(heapshape, weights):
    report = heapshape.json()
    wrapped = callsite_at(report, weights, "// through a wrapper")
    assert (wrapped["allocations"], wrapped["via"]) == (500, "xmalloc")
    copied = callsite_at(report, weights, "// through libc")
    assert (copied["allocations"], copied["via"]) == (3, "strdup")
    helper = callsite_at(report, weights, "// no wrapper by name")
    assert (helper["allocations"], helper["bytes"], helper["stack_count"]) == (9, 14, 2)


def test_skip_blames_the_callers(heapshape, weights):
    report = heapshape.json("--skip", "^take$", "--skip", "^most_peak$")
    assert callsite_at(report, weights, "// first caller")["allocations"] == 4
    assert callsite_at(report, weights, "// second caller")["allocations"] == 5
    assert callsite_at(report, weights, "    most_peak();")["bytes"] == 1000000
    assert report["totals"] == heapshape.json()["totals"]


def test_skipping_everything_loses_no_allocation(heapshape, weights):
    report = heapshape.json("--skip", ".")
    assert sum(callsite["allocations"] for callsite in report["callsites"]) == 617


def test_focus_counts_only_matching_stacks_and_says_so(heapshape, weights):
    report = heapshape.json("--focus", "^others$")
    assert (functions(report), report["totals"]["allocations"]) == (["take", "others"], 12)
    assert "--focus" in report["notices"][0]
    assert heapshape.json("--focus", "nothing_has_this")["notices"] == ["No stack matches --focus."]


@pytest.mark.parametrize("counter", ["allocations", "bytes", "copied", "peak", "unfreed"])
def test_sort(heapshape, weights, counter):
    assert functions(heapshape.json("--sort", counter, "--top", 1)) == [f"most_{counter}"]


def test_top_says_what_it_folded_away(heapshape, weights):
    text = heapshape("report", "--top", 2).stdout
    assert re.search(r"^ +17 .* 7 more callsites", text, re.MULTILINE)
    assert heapshape.json("--top", 2)["totals"]["allocations"] == 617


def test_stacks_are_shown_on_request(heapshape, weights):
    assert "in main" not in heapshape("report").stdout
    assert re.search(r"stack with 5 allocations\n.* in take\n.* in others\n.* in main\n",
                     heapshape("report", "--stacks").stdout)


@pytest.mark.parametrize("format_name", ["text", "json"])
def test_no_source(heapshape, weights, format_name):
    arguments = ["report", "--stacks", "--format", format_name]
    assert "free(xmalloc(8))" in heapshape(*arguments).stdout
    assert "free(xmalloc(8))" not in heapshape(*arguments, "--no-source").stdout


def test_process_is_chosen_by_name_or_pid(heapshape, program):
    heapshape.record("sh", "-c", '"$0"; "$0" more; true', program)
    assert heapshape.json("--process", "inlined")["totals"]["allocations"] == 15
    last = heapshape.json()["processes"][-1]
    assert heapshape.json("--process", last["pid"])["totals"]["allocations"] == 8
    assert "inlined (" in heapshape("report", "--process", "other", status=2).stderr


def test_the_newest_profile_is_the_last_recorded_not_the_last_read(heapshape, program):
    heapshape("run", "-o", "z", program)
    heapshape("run", "-o", "a", program, "more")
    os.utime(heapshape.scratch / "z")
    heapshape("report", "z")
    assert heapshape.json()["totals"]["allocations"] == 8


def test_merging_adds_counts_and_takes_the_highest_peak(heapshape, program):
    report = heapshape.json(heapshape.record(program).profile,
                            heapshape.record(program, "more").profile)
    totals = report["totals"]
    assert (totals["allocations"], totals["bytes"], totals["peak_bytes"]) == (15, 26, 19)
    assert report["notices"] == ["This report merges 2 runs."]


def test_a_process_counts_once_however_often_it_is_named(heapshape, program):
    profile = heapshape.record(program).profile
    once = heapshape.json(profile)
    copy = shutil.copytree(profile, heapshape.scratch / "copy")
    assert heapshape.json(profile, profile, copy, *profile.glob("[!.]*")) == once


def test_the_output_file_implies_the_format(heapshape, weights):
    assert heapshape("report", "-o", "out.json").stdout == ""
    assert json.loads((heapshape.scratch / "out.json").read_text()) == heapshape.json()


@pytest.mark.parametrize("pattern", ["*.heapshape", "*.json"])
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_output_never_replaces_a_file_of_a_profile(heapshape, program, pattern, link):
    heapshape("run", "-o", "profile", program)
    (file,) = (heapshape.scratch / "profile").glob(pattern)
    before, output = file.read_bytes(), heapshape.scratch / "link" if link else file
    if link:
        link(file, output)
    assert "profile" in heapshape("report", "profile", "-o", output, status=2).stderr
    assert file.read_bytes() == before


@pytest.mark.parametrize("name", ["new.heapshape", "heapshape-names.json"])
def test_output_never_takes_a_name_that_would_spoil_a_profile(heapshape, program, name):
    profile = heapshape.record(program).profile
    (heapshape.scratch / "other").mkdir()
    heapshape("report", profile, "-o", f"other/{name}", status=2)
    assert not list((heapshape.scratch / "other").iterdir())


@pytest.mark.parametrize("arguments", [["report"], ["report", "-o", "/dev/full"], ["--version"],
                                       ["report", "--format", "json"], ["run", "--help"]])
def test_a_full_output_device_is_an_error(heapshape, weights, arguments):
    with open("/dev/full", "w") as full:
        assert "No space left on device" in heapshape(*arguments, stdout=full, status=2).stderr


@pytest.mark.parametrize("arguments, message", [
    ("", "usage:"),
    ("reprot", "unknown command 'reprot'; choose from run, report"),
    ("report --sort size", "choose from allocations, bytes, copied, peak, unfreed"),
    ("report --format xml", "unknown format 'xml'"),
    ("report --top 0", "not '0'"),
    ("report --top 3x", "not '3x'"),
    ("report --top 99999999999999999999", "--top takes"),
    ("report --top", "--top needs a value"),
    ("report -o", "-o needs a value"),
    ("report --colour", "--colour is not an option"),
    ("report --stacks -xy", "-x is not an option"),
    ("report --skip (", "--skip '(' is not a regular expression"),
    ("report missing", "cannot read missing: No such file"),
    ("report .", ". holds no profile"),
    ("report -o missing/out.txt", "cannot write missing/out.txt: No such file"),
    ("run", "run needs a program"),
    ("run --append --force true", "exclude each other"),
])
def test_bad_usage_names_its_cause(heapshape, weights, arguments, message):
    result = heapshape(*arguments.split(), status=2)
    assert message in result.stderr and result.stdout == ""


def test_with_no_profile_the_next_step_is_given(heapshape):
    assert "record one with heapshape run" in heapshape("report", status=2).stderr


def test_every_command_has_help_with_examples(heapshape):
    commands = re.findall(r"^  (\w+)  ", heapshape("--help").stdout, re.MULTILINE)
    assert {"run", "report"} <= set(commands)
    for command in commands:
        text = heapshape(command, "--help").stdout
        assert text.startswith(f"usage: heapshape {command}") and "example" in text
        assert heapshape("help", command).stdout == text
    assert re.match(r"heapshape \d+\.\d+\.\d+ ", heapshape("--version").stdout)


@pytest.mark.parametrize("call, is_explained", [("p = realloc(p, size)", True),
                                                ("free(p = malloc(size))", False)])
def test_turnover_says_when_reallocs_make_it(heapshape, build, tmp_path, call, is_explained):
    source = tmp_path / "grow.c"
    source.write_text("#include <stdlib.h>\nvoid *volatile p;\n"
                      f"int main(void) {{ for (int size = 1; size < 1000; size++) {call}; }}")
    heapshape.record(build(source))
    assert ("a realloc counts its whole new size" in heapshape("report").stdout) == is_explained
