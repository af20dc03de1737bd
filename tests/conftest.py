"""Fixtures for the end-to-end tests, which use the product as installed in HEAPSHAPE_PREFIX."""

import os
from pathlib import Path

import pytest

from harness import Heapshape, compile_program


@pytest.fixture(scope="session")
def prefix():
    if "HEAPSHAPE_PREFIX" not in os.environ:
        pytest.exit("set HEAPSHAPE_PREFIX to an installed heapshape, or run tools/dev test", 2)
    return Path(os.environ["HEAPSHAPE_PREFIX"]).resolve()


@pytest.fixture
def heapshape(prefix, tmp_path):
    return Heapshape(prefix, tmp_path)


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """build(source, *flags) compiles a C, C++ or Rust file once, and returns the program."""
    built = {}

    def build_once(source, *flags):
        key = (str(source), *map(str, flags))
        if key not in built:
            output = tmp_path_factory.mktemp("build") / Path(source).stem
            built[key] = compile_program(source, output, *flags)
        return built[key]

    return build_once
