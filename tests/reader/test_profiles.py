"""The reader on an old profile, on damaged ones, and on ones from the future."""

import json
import os
import shutil
import struct
from pathlib import Path

import pytest

from harness import callsite_at

HERE = Path(__file__).resolve().parent
PAGE, CHUNK_HEADER = 4096, 64
VERSION, USED_BYTES, CHECKSUM, STATE, LOSSES = 12, 16, 20, 24, 28
NODE, SITE = 3, 4
SEALED = 1 << 4
MAIN, NAMES = "12.1.heapshape", "heapshape-names.json"


@pytest.fixture
def profile(tmp_path):
    return Path(shutil.copytree(HERE / "fixture-1", tmp_path / "profile"))


def get(data, offset):
    return struct.unpack_from("<I", data, offset)[0]


def put(data, offset, value):
    return data[:offset] + struct.pack("<I", value) + data[offset + 4:]


def unsealed(data):
    return put(put(data, CHECKSUM, 0), STATE, get(data, STATE) & ~SEALED)


def chunks(data):
    """The offset of each chunk."""
    offset = PAGE
    while offset < len(data):
        yield offset
        offset += get(data, offset + 4)


def chunk_of(data, kind):
    return next(offset for offset in chunks(data) if get(data, offset) == kind)


def with_chunk(data, kind, record_size, records):
    size = -(-(CHUNK_HEADER + len(records)) // PAGE) * PAGE
    chunk = struct.pack("<4I48x", kind, size, record_size, len(records) // record_size) + records
    return put(unsealed(data), USED_BYTES, len(data) + size) + chunk.ljust(size, b"\0")


def change(file, how):
    file.write_bytes(how(file.read_bytes()))


def test_the_fixture_holds_every_type_of_record():
    data = b"".join((HERE / "fixture-1" / name).read_bytes()[start:]
                    for name, start in ((MAIN, 0), ("14.1.heapshape", PAGE)))
    assert {get(data, offset) for offset in chunks(data)} == set(range(1, 13))


def test_the_fixture_of_format_1_keeps_its_numbers(heapshape, profile):
    report = heapshape.json(profile, "--command-lines")
    assert (report["complete"], report["notices"]) == (True, [])
    assert report["totals"] == {
        "allocations": 35117, "bytes": 2849876, "frees": 115, "foreign_frees": 1, "reallocs": 14,
        "reallocs_in_place": 11, "reallocs_copied": 1, "reallocs_remapped": 2,
        "copied_bytes": 131072, "remapped_bytes": 786432, "regrown_bytes": 0,
        "peak_bytes": 1791076, "unfreed_blocks": 35002, "unfreed_bytes": 742788}
    handed = callsite_at(report, HERE / "fixture.c", "handed[i] = malloc")
    assert (handed["function"], handed["allocations"], handed["frees"]) == ("hand_over", 100, 100)
    assert {(f["kind"], f["callsite"]["function"]) for f in report["findings"]} >= {
        ("boxed-array", "make_boxes"), ("linked-nodes", "make_list")}
    assert [(p["name"], p["totals"]["bytes"]) for p in report["pools"]] == [("arena", 4096)]
    assert [(r["name"], r["allocations"]) for r in report["regions"]] == [("boxes", 20001)]
    assert [p["command"] for p in report["processes"]] == [
        ["./fixture"], ["./fixture"], ["./fixture", "again"]]
    assert report["summary"]["ending"] == "exit 3"


def in_chunk(kind, offset, value):
    return lambda data: put(unsealed(data), chunk_of(data, kind) + offset, value)


def own_caller(data):
    node = chunk_of(data, NODE) + CHUNK_HEADER
    return put(unsealed(data), node, node)


def too_deep(data):
    parents = [0, *range(len(data) + CHUNK_HEADER, len(data) + 16 * 600, 16)]
    return with_chunk(data, NODE, 16, b"".join(struct.pack("<IIQ", p, 0, 1) for p in parents))


@pytest.mark.parametrize("damage, cause", [
    (lambda data: b"", "truncated: the file is empty"),
    (lambda data: data[:100], "truncated: 100 bytes"),
    (lambda data: data[:-1], "truncated: 61439 of its 61440 bytes"),
    (lambda data: b"\x7fELF" + data, "not a heapshape profile"),
    (lambda data: data.replace(b"\r\n", b"\n"), "not a heapshape profile"),
    (lambda data: put(data, VERSION, 2), "written by a newer heapshape (format version 2"),
    (lambda data: data[:-1] + b"x", "damaged: its checksum does not match"),
    (lambda data: put(data, USED_BYTES, 1 << 31), "damaged: it claims more than the limit"),
    (in_chunk(SITE, 4, 0), "damaged: no valid chunk"),
    (in_chunk(SITE, 8, 32), "damaged: no valid chunk"),
    (in_chunk(SITE, 12, 1 << 20), "damaged: the chunk at byte"),
    (in_chunk(SITE, CHUNK_HEADER, 5), "damaged: a site refers to a record that is not there"),
    (in_chunk(SITE, CHUNK_HEADER + 12, 1 << 31), "damaged: a site has an impossible count"),
    (own_caller, "damaged: a stack is its own caller"),
    (too_deep, "damaged: a stack is deeper than the limit"),
])
def test_a_bad_file_is_refused_with_its_name_and_the_cause(heapshape, profile, damage, cause):
    change(profile / MAIN, damage)
    before = (profile / MAIN).read_bytes()
    result = heapshape("report", profile / MAIN, status=2)
    assert f"{profile / MAIN}: {cause}" in result.stderr and result.stdout == ""
    assert (profile / MAIN).read_bytes() == before


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: os.symlink("absent", path)])
def test_what_is_no_file_is_refused_without_waiting(heapshape, tmp_path, make):
    make(tmp_path / "1.heapshape")
    assert "1.heapshape: " in heapshape("report", tmp_path, status=2).stderr


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize("bad", [MAIN, "14.2.heapshape"])
def test_one_bad_file_among_many_makes_the_report_incomplete(heapshape, profile, bad, one_by_one):
    change(profile / bad, lambda data: data[:5000])
    result = heapshape("report", "--format", "json",
                       *(sorted(profile.glob("*.heapshape")) if one_by_one else [profile]))
    report = json.loads(result.stdout)
    assert (report["complete"], len(report["processes"])) == (False, 2)
    assert f"{bad}: truncated" in report["notices"][0] and f"{bad}: truncated" in result.stderr


@pytest.mark.parametrize("content, cause", [
    (b'{"heapshape_names":1,"pla', "damaged"), (b"", "damaged"), (b"[" * 100000, "damaged"),
    (b"[]", "not ours"), (b'{"heapshape_names":2}', "newer"),
], ids=["cut", "empty", "deep", "foreign", "newer"])
def test_bad_stored_names_cost_only_the_names(heapshape, profile, content, cause):
    totals = heapshape.json(profile)["totals"]
    (profile / NAMES).write_bytes(content)
    report = heapshape.json(profile)
    assert report["totals"] == totals and report["callsites"][0]["function"] is None
    assert any(NAMES in notice and cause in notice for notice in report["notices"])
    assert (profile / NAMES).read_bytes() == content


@pytest.mark.parametrize("stored", [7, [], [7], [[]], [[1, 2, "3", 4, 99]], [["f", "f.c", -1]],
                                    [["", "", 1, "", -1]]], ids=str)
def test_stored_names_of_the_wrong_shape_do_no_harm(heapshape, profile, stored):
    totals = heapshape.json(profile)["totals"]
    names = json.loads((profile / NAMES).read_text())
    for place in names["places"].values():
        place["frames"] = dict.fromkeys(place["frames"], stored)
    (profile / NAMES).write_text(json.dumps(names))
    assert heapshape.json(profile, "--stacks")["totals"] == totals
    assert "35,117 allocations" in heapshape("report", profile, "--stacks").stdout


def test_an_unknown_type_of_chunk_is_skipped(heapshape, profile):
    before = heapshape.json(profile)
    change(profile / MAIN, lambda data: with_chunk(data, 1000, 24, b"\xff" * 240))
    assert heapshape.json(profile) == before


def test_longer_records_are_read_by_their_prefix(heapshape, profile):
    before = heapshape.json(profile)["totals"]
    node = chunk_of((profile / MAIN).read_bytes(), NODE) + CHUNK_HEADER
    sites = b"".join(struct.pack("<I4x4Q24x", node, count, 8 * count, count, 8 * count) +
                     b"\xff" * 16 for count in (1, 10, 100))
    change(profile / MAIN, lambda data: with_chunk(data, SITE, 80, sites))
    after = heapshape.json(profile)["totals"]
    assert [after[name] - before[name] for name in ("allocations", "bytes")] == [111, 888]


def test_an_unknown_reason_for_loss_still_makes_it_incomplete(heapshape, profile):
    change(profile / MAIN, lambda data: put(unsealed(data), LOSSES, 1 << 31))
    assert not heapshape.json(profile)["complete"]


def test_bytes_past_the_limit_make_it_incomplete(heapshape, profile):
    node = chunk_of((profile / MAIN).read_bytes(), NODE) + CHUNK_HEADER
    site = struct.pack("<I4x4Q24x", node, 1 << 30, 1 << 62, 1 << 30, 1 << 62)
    change(profile / MAIN, lambda data: with_chunk(data, SITE, 64, site))
    report = heapshape.json(profile)
    assert report["complete"] and report["totals"]["bytes"] == (1 << 62) + 2849876
    change(profile / MAIN, lambda data: with_chunk(data, SITE, 64, site))
    report = heapshape.json(profile)
    assert not report["complete"] and "more than 2^63" in report["notices"][0]


def test_a_child_may_report_its_loss_after_the_seal(heapshape, profile):
    change(profile / MAIN, lambda data: put(data, LOSSES, 1 << 3))
    assert "a forked child could not" in heapshape.json(profile)["notices"][0]


@pytest.mark.parametrize("field, value", [(0, None), (1, None), (2, None), (4, 0), (4, 3)])
def test_a_missing_part_of_a_stored_name_does_no_harm(heapshape, field, value):
    profile = heapshape.record("/usr/bin/python3", "-c", "import json").profile
    totals = heapshape.json(profile)["totals"]
    names = json.loads((profile / NAMES).read_text())
    for place in names["places"].values():
        for locations in place["frames"].values():
            for location in locations:
                location[field] = value
    for shown in ("text", "html", "folded", "json"):
        (profile / NAMES).write_text(json.dumps(names))
        output = heapshape("report", profile, "--format", shown).stdout
    assert json.loads(output)["totals"]["allocations"] == totals["allocations"]
