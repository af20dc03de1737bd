"""Runs the installed product the way users do."""

import itertools
import json
import os
import subprocess
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
COMPILERS = {
    ".c": ["gcc", "-O2", "-g", "-pthread"],
    ".cc": ["g++", "-O2", "-g", "-pthread"],
    ".rs": ["rustc", "-O", "-g"],
}


def compile_program(source, output, *flags):
    suffix = Path(source).suffix
    libraries = ["-lm"] if suffix == ".c" else []
    subprocess.run([*COMPILERS[suffix], source, "-o", output, *flags, *libraries], check=True)
    return output


def line_of(source, marker):
    """The number of the one line of `source` that contains `marker`."""
    lines = Path(source).read_text().splitlines()
    (number,) = [n for n, text in enumerate(lines, 1) if marker in text]
    return number


def callsite_at(report, source, marker):
    """The callsite on the line of `source` that contains `marker`."""
    place = (Path(source).name, line_of(source, marker))
    (found,) = [c for c in report["callsites"] if (Path(c["file"] or "").name, c["line"]) == place]
    return found


def run(command, env=None, status=0, **options):
    """Runs a command with `env` added to the environment. `status=None` accepts any."""
    options = {"timeout": 120, "encoding": "utf-8", "errors": "surrogateescape", **options}
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("stderr", subprocess.PIPE)
    environment = {**os.environ, **{name: str(value) for name, value in (env or {}).items()}}
    result = subprocess.run([str(word) for word in command], env=environment, **options)
    assert status in (None, result.returncode), f"exit {result.returncode}: {result.stderr}"
    return result


class Heapshape:
    """Calling it runs the tool, in a scratch directory."""

    def __init__(self, prefix, scratch):
        self.tool = prefix / "bin/heapshape"
        self.library = prefix / "lib/libheapshape.so"
        self.include = prefix / "include"
        self.scratch = scratch
        self.numbers = itertools.count(1)

    def __call__(self, *arguments, **options):
        return run([self.tool, *arguments], **{"cwd": self.scratch, **options})

    def record(self, *command, env=None, **options):
        """Records under the bare library. The result's `profile` is the directory."""
        profile = self.scratch / f"profile{next(self.numbers)}"
        env = {"LD_PRELOAD": self.library, "HEAPSHAPE_OUT": profile, **(env or {})}
        result = run(command, env=env, **{"cwd": self.scratch, **options})
        result.profile = profile
        return result

    def json(self, *arguments, **options):
        return json.loads(self("report", *arguments, "--format", "json", **options).stdout)

    def profile(self, *command, **options):
        """Records a command and returns its JSON report."""
        return self.json(self.record(*command, **options).profile)
