"""Fixtures for programs that a test writes, edits and rebuilds."""

import itertools
import json
import textwrap

import pytest

from harness import run

PRELUDE = """\
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define REPEAT(count) for (int i = 0; i < (count); i++)
#define APART __attribute__((noinline))
static void *volatile kept, *volatile other;
"""


@pytest.fixture
def record_source(heapshape, tmp_path):
    """Builds C text in a checkout of its own, profiles it, and returns the profile.

    The binary is deleted afterwards, as a rebuild would overwrite it."""
    numbers = itertools.count(1)

    def record(text, *flags, files=(), name="program", status=0, keeps_source=True):
        checkout = tmp_path / f"checkout{next(numbers)}"
        sources = {checkout / path: body for path, body in {"main.c": text, **dict(files)}.items()}
        for path, body in sources.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(PRELUDE + textwrap.dedent(body))
        program, profile = checkout / name, checkout / "profile"
        run(["gcc", "-O1", "-g", f"-I{heapshape.include}", *flags, *sources, "-o", program])
        for path in [] if keeps_source else sources:
            path.unlink()
        heapshape("run", "--quiet", "-o", profile, program, status=status)
        program.unlink()
        return profile

    return record


@pytest.fixture
def diff(heapshape):
    return lambda *words: json.loads(heapshape("diff", *words, "--format", "json").stdout)
