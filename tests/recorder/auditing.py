"""Records with the build of the recorder that checks each stack against libgcc's."""

import os
import struct
from collections import namedtuple
from pathlib import Path

from harness import ROOT

AUDIT_LIBRARY = Path(os.environ.get(
    "HEAPSHAPE_AUDIT_LIBRARY", ROOT / "bazel-bin/tests/recorder/libheapshape_audit.so")).resolve()

Audit = namedtuple("Audit", "too_early stacks frames mismatches first_bad_depth first_bad_offset")


def audit(heapshape, *command, **env):
    assert AUDIT_LIBRARY.exists(), "run: bazel build //tests/recorder:libheapshape_audit.so"
    results = heapshape.scratch / "results"
    results.write_bytes(bytes(8 * len(Audit._fields)))
    env = {"LD_PRELOAD": AUDIT_LIBRARY, "AUDIT_RESULTS": results, **env}
    report = heapshape.profile(*command, env=env)
    found = Audit(*struct.unpack(f"{len(Audit._fields)}Q", results.read_bytes()))
    assert found.too_early + found.stacks == report["totals"]["allocations"]
    assert found.stacks >= 1000
    return found


def assert_all_match(found):
    assert found.mismatches == 0, found
    assert found.frames >= 3 * found.stacks
