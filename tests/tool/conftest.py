"""Programs that several of the tool's tests profile."""

import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def programs():
    return Path(__file__).resolve().parent / "programs"


@pytest.fixture
def source(programs, tmp_path):
    """A copy of inlined.c that the test may edit."""
    return Path(shutil.copy(programs / "inlined.c", tmp_path))


@pytest.fixture(scope="session")
def program(build, programs):
    """Makes 7 allocations, and one more if given an argument."""
    return build(programs / "inlined.c")


@pytest.fixture(autouse=True)
def no_debuginfod(monkeypatch):
    monkeypatch.delenv("DEBUGINFOD_URLS", raising=False)
