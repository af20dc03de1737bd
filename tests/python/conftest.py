"""Each test runs on Debian's Python, and as a slow test on those in HEAPSHAPE_TEST_PYTHONS."""

import os

import pytest

from harness import run

OTHERS = [path for path in os.environ.get("HEAPSHAPE_TEST_PYTHONS", "").split(":") if path]


@pytest.fixture(scope="session", params=[
    "/usr/bin/python3", *(pytest.param(path, marks=pytest.mark.slow) for path in OTHERS)])
def python(request):
    return request.param


@pytest.fixture(scope="session")
def configuration(python):
    """configuration(name) is one of the interpreter's build variables."""
    query = "import sys, sysconfig; print(sysconfig.get_config_var(sys.argv[1]))"
    return lambda name: run([python, "-c", query, name]).stdout.strip()


@pytest.fixture(autouse=True)
def keep_the_tree_clean(monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
