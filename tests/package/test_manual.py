"""The man page and the completion know all that the tool does."""

import re

import pytest

from harness import run


@pytest.fixture
def options(heapshape):
    """The options of each command, by its help."""
    commands = re.findall(r"^  (\w+)  ", heapshape("--help").stdout, re.MULTILINE)
    return {command: set(re.findall(r"(?<![\w-])(?:--[a-z][a-z-]+|-o\b)",
                                    heapshape(command, "--help").stdout)) for command in commands}


@pytest.fixture
def complete(prefix):
    def offers(line):
        script = """. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _heapshape "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                    printf '%s\\n' "${COMPREPLY[@]}" """
        result = run(["bash", "-c", script, prefix / "share/bash-completion/completions/heapshape",
                      prefix / "bin/heapshape", *line.split(" ")])
        assert result.stderr == ""
        return set(result.stdout.split())

    return offers


def test_the_man_page_has_every_command_and_option(prefix, options):
    page = run(["man", "--warnings", "-l", prefix / "share/man/man1/heapshape.1"],
               env={"LC_ALL": "C"})
    assert page.stderr == ""
    for command, names in options.items():
        section = re.search(rf"^   {command}\n(.*?)^ {{0,3}}\S", page.stdout, re.M | re.S)[1]
        assert {name for name in names if name not in section} == set()


def test_commands_and_options_are_completed(complete, options):
    assert complete("") == {*options, "--help", "--version"}
    for command, names in options.items():
        assert complete(f"{command} -") == names | {"--help"}


@pytest.mark.parametrize("line, offered", [
    ("rep", {"report"}),
    ("report --sort p", {"peak"}),
    ("report --format = j", {"json"}),
    ("explain lin", {"linear-growth", "linked-nodes"}),
    ("check --fail-on a", {"any"}),
    ("check --max pe", {"peak_bytes="}),
    ("run -o out printen", {"printenv"}),
    ("run -- printen", {"printenv"}),
    # Bash then offers files.
    ("report ", set()),
    ("run -o ", set()),
    ("run ls --", set()),
])
def test_values_are_completed(complete, line, offered):
    assert complete(line) == offered
