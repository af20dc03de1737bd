"""Functions, files and lines, however the program was built."""

import os
import re
import shutil

import pytest

from harness import callsite_at, line_of, run

CHAIN = [("inner", "// allocates", True), ("middle", "// calls inner", True),
         ("outer", "// calls middle", False), ("main", "// calls outer", False)]


def shell(script, directory):
    run(["sh", "-ec", script], cwd=directory)


def heaviest(heapshape, program):
    report = heapshape.json(heapshape.record(program).profile, "--stacks")
    return report["callsites"][0], " ".join(report["notices"])


BUILDS = [
    *(f"{compiler} -g {flags} inlined.c" for compiler in ("gcc", "clang") for flags in (
        "-O0", "-O2 -gdwarf-4", "-O2 -gdwarf-5", "-O2 -gsplit-dwarf -gdwarf-4",
        "-O2 -gsplit-dwarf -gdwarf-5", "-O2 -no-pie -fno-pie", "-O2 -gdwarf64",
        "-O2 -ffunction-sections -Wl,--gc-sections")),
    "gcc -g -O2 -flto inlined.c",
    "clang -g -O2 -flto -fuse-ld=lld inlined.c",
    "clang -O2 -gline-tables-only inlined.c",
    "gcc -g -O2 -gz=zlib inlined.c",
    "gcc -g -O2 -gz=zlib-gnu inlined.c",
    "gcc -g -O2 -Wl,--build-id=none inlined.c",
    "gcc -g -O2 -Wl,--build-id=0x" + "ab" * 40 + " inlined.c",
    "gcc -g -O2 inlined.c; cp a.out b.out; dwz -m $PWD/common.debug a.out b.out",
    *(f"gcc -g -O2 {flags} inlined.c; mkdir .debug; objcopy --only-keep-debug a.out {file}; "
      f"objcopy --strip-all --add-gnu-debuglink={file} a.out"
      for flags, file in (("", "a.debug"), ("", ".debug/a.debug"), ("-no-pie", "a.debug"),
                          ("-Wl,--build-id=none", "a.debug"))),
]


@pytest.mark.parametrize("script", BUILDS)
def test_every_inlined_frame_has_its_function_and_line(heapshape, source, script):
    shell(script, source.parent)
    callsite, notices = heaviest(heapshape, source.parent / "a.out")
    assert (callsite["allocations"], notices) == (7, "")
    assert callsite["source"] == "kept = malloc(size); // allocates"
    frames = callsite["stacks"][0]["frames"][:len(CHAIN)]
    assert [(f["function"], f["file"], f["line"], f["inlined"]) for f in frames] == [
        (function, str(source), line_of(source, marker), inlined)
        for function, marker, inlined in CHAIN]


@pytest.mark.parametrize("script, file", [
    ("mkdir build; cd build; gcc -g ../inlined.c", "{}/inlined.c"),
    ("mkdir build; gcc -g -fdebug-prefix-map=$PWD=. inlined.c -o build/a.out", "inlined.c"),
    ("mkdir build elsewhere; ln -s ../build elsewhere/link; cd elsewhere/link; gcc -g ../inlined.c",
     "{}/inlined.c"),
    # As Bazel compiles.
    ("mkdir build; PWD=/proc/self/cwd gcc -g inlined.c -o build/a.out", "inlined.c"),
])
def test_relative_source_paths_are_found(heapshape, source, script, file):
    shell(script, source.parent)
    callsite, _ = heaviest(heapshape, source.parent / "build/a.out")
    assert callsite["file"] == file.format(source.parent)
    assert callsite["source"].endswith("// allocates")


def test_without_debug_information_symbols_name_the_function(heapshape, source):
    shell("gcc -O2 inlined.c", source.parent)
    callsite, notices = heaviest(heapshape, source.parent / "a.out")
    assert (callsite["function"], callsite["file"], callsite["line"]) == ("outer", None, None)
    assert "No line information for a.out" in notices


def test_a_stripped_program_gives_an_offset_that_addr2line_takes(heapshape, source):
    shell("gcc -g -O2 inlined.c -o whole; strip whole -o a.out", source.parent)
    callsite, _ = heaviest(heapshape, source.parent / "a.out")
    module, offset = callsite["address"].split("+")
    assert (callsite["function"], module) == (None, "a.out")
    place = run(["addr2line", "-e", source.parent / "whole", offset]).stdout.strip()
    assert place == f"{source}:{line_of(source, '// allocates')}"
    assert callsite["address"] in heapshape("report").stdout


def test_a_debug_file_of_another_build_is_not_used(heapshape, source):
    shell("gcc -g -O2 inlined.c; objcopy --only-keep-debug a.out a.debug; "
          "objcopy --strip-all --add-gnu-debuglink=a.debug a.out; "
          "gcc -g -O1 inlined.c -o other; objcopy --only-keep-debug other a.debug", source.parent)
    callsite, _ = heaviest(heapshape, source.parent / "a.out")
    assert (callsite["function"], callsite["file"]) == (None, None)


def test_without_its_dwo_file_a_function_is_not_given_the_line_of_another(heapshape, source):
    shell("gcc -g -O2 -gsplit-dwarf -c inlined.c; gcc inlined.o; mv inlined.dwo away",
          source.parent)
    callsite, notices = heaviest(heapshape, source.parent / "a.out")
    assert (callsite["function"], callsite["line"]) == ("outer", None)
    assert ".dwo" in notices
    shell("mv away inlined.dwo", source.parent)
    report = heapshape.json()
    assert callsite_at(report, source, "// allocates")["function"] == "inner"
    assert report["notices"] == []


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize("flags", ["-O0", "-O2", "-O2 -flto", "-O2 -gsplit-dwarf"])
def test_cxx_names_are_qualified_and_the_library_is_skipped(heapshape, programs, compiler, flags):
    source = programs / "templates.cc"
    linker = "-fuse-ld=lld" if compiler == "clang++" else ""
    shell(f"{compiler} -g {flags} {linker} '{source}'", heapshape.scratch)
    report = heapshape.profile("./a.out")
    for marker, count, name in [
            ("// template", 11, r"shop::Shelf<std::map<.*basic_string.*>::stock"),
            ("// internal", 12, r"shop::Till::ring"),
            ("// lambda", 13, r"shop::serve(\(\))?::.*::operator\(\)"),
            ("// container", 14, r"main")]:
        callsite = callsite_at(report, source, marker)
        assert callsite["allocations"] == count
        assert re.fullmatch(name, callsite["function"])
    assert "in shop::Shelf<...>::stock\n" in heapshape("report").stdout


@pytest.mark.parametrize("flags", [(), ("-Csymbol-mangling-version=v0",)])
def test_rust_names_have_no_hash_and_the_library_is_skipped(heapshape, build, programs, flags):
    source = programs / "boxes.rs"
    report = heapshape.profile(build(source, "-Awarnings", *flags))
    boxed, closure = (callsite_at(report, source, mark) for mark in ("// boxed", "// closure"))
    assert (boxed["function"], boxed["allocations"]) == ("boxes::shop::pack", 11)
    assert re.fullmatch(r"boxes::main::\{+closure(#0)?\}+", closure["function"])
    assert closure["allocations"] == 12


class TestAfterTheBuildChanges:
    @pytest.fixture(params=["", "-Wl,--build-id=none"])
    def rebuild(self, request, source):
        def edit_and_build():
            source.write_text("\n\n" + source.read_text().replace("inner", "renamed"))
            shell(f"gcc -g -O2 {request.param} inlined.c", source.parent)

        shell(f"gcc -g -O2 {request.param} inlined.c", source.parent)
        return edit_and_build

    def test_a_rebuilt_binary_lends_no_names(self, heapshape, rebuild):
        heapshape.record("./a.out")
        rebuild()
        report = heapshape.json()
        assert [(c["function"], c["allocations"]) for c in report["callsites"]] == [(None, 7)]
        assert "a.out has changed since it was recorded" in report["notices"][0]

    @pytest.mark.parametrize("by_run", [True, False])
    def test_stored_names_outlive_a_rebuild(self, heapshape, rebuild, by_run):
        heapshape("run", "./a.out") if by_run else heapshape.json(
            heapshape.record("./a.out").profile)
        rebuild()
        (callsite,) = heapshape.json()["callsites"]
        assert (callsite["function"], callsite["line"]) == ("inner", 7)
        assert callsite["source"].endswith("// allocates")

    def test_appending_another_build_keeps_the_names_of_both(self, heapshape, rebuild):
        heapshape("run", "-o", "both", "./a.out")
        rebuild()
        heapshape("run", "-o", "both", "--append", "./a.out")
        assert {(c["function"], c["line"]) for c in heapshape.json()["callsites"]} == {
            ("inner", 7), ("renamed", 9)}


def test_a_deleted_binary_is_named_as_the_cause(heapshape, program):
    copy = shutil.copy(program, heapshape.scratch)
    heapshape.record(copy)
    os.remove(copy)
    assert f"{copy} is gone" in heapshape.json()["notices"][0]
    shutil.copy(program, copy)
    assert heapshape.json()["callsites"][0]["function"] == "inner"


def test_any_recorded_copy_of_a_build_lends_its_names(heapshape, program):
    for name in ("one", "two"):
        shutil.copy(program, heapshape.scratch / name)
    heapshape.record("sh", "-c", "./one; ./two; rm one")
    assert heapshape.json("--process", "one")["callsites"][0]["function"] == "inner"


@pytest.mark.parametrize("afterwards", ["true", "touch a.out"])
def test_an_edited_source_is_not_quoted(heapshape, source, afterwards):
    shell("gcc -g inlined.c", source.parent)
    heapshape.record("./a.out")
    shell(f"sleep 0.02; sed -i 1d inlined.c; {afterwards}", source.parent)
    (callsite,) = heapshape.json()["callsites"]
    assert (callsite["line"], callsite["source"]) == (7, None)


def test_a_moved_profile_needs_neither_binary_nor_source(heapshape, source):
    shell("gcc -g inlined.c", source.parent)
    heapshape("run", "-o", "first", "./a.out")
    before = heapshape.json("first", "--stacks")
    shell("rm a.out inlined.c; cp -r first second; rm -r first", source.parent)
    assert heapshape.json("second", "--stacks") == before


def test_frames_that_are_appended_get_names_too(heapshape, program, programs):
    heapshape("run", "-o", "both", program)
    heapshape("run", "-o", "both", "--append", program, "more")
    report = heapshape.json()
    assert callsite_at(report, programs / "inlined.c", "// allocates")["allocations"] == 14
    assert callsite_at(report, programs / "inlined.c", "// only with")["allocations"] == 1


def test_a_read_only_profile_is_reported_and_left_alone(heapshape, program):
    profile = heapshape.record(program).profile
    before = {file: file.stat().st_mtime_ns for file in profile.iterdir()}
    shell("chmod -R a-w .", profile)
    # Root would write all the same.
    launcher = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    result = run([*launcher, heapshape.tool, "report", profile])
    assert ("inlined.c:7 in inner" in result.stdout, result.stderr) == (True, "")
    assert {file: file.stat().st_mtime_ns for file in profile.iterdir()} == before
    shell("chmod -R u+w .", profile)


def test_a_source_whose_path_is_not_utf8_is_quoted(heapshape, source):
    shell(r"d=$(printf 'caf\351'); mkdir $d; cp inlined.c $d; gcc -g $d/inlined.c", source.parent)
    callsite, _ = heaviest(heapshape, source.parent / "a.out")
    assert callsite["file"].endswith(r"/caf\xe9/inlined.c")
    assert callsite["source"] == "kept = malloc(size); // allocates"
