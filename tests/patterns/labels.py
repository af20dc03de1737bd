"""Reads the labels in a program's comments, and builds the program as they say.

A comment may hold several labels, parted by semicolons. A bar parts answers that are equally right.

    expect: KIND [remedy=R] [type=WORD] [saving=BYTES] [factor=F] [severity=S]
                      this line gets that finding, as a warning unless a severity is given;
                      a saving may be 25% off
    holder            this line holds the file's boxed-array objects
    allow: KIND       a warning of that kind is fair on this line
    never: KIND       this line does not get that finding, even as a note
    build: pkg:NAME   the program needs that library
    crates: NAMES     it needs those of Debian's crates

A program that mentions FIXED holds its own cure, which that macro or variable chooses.
"""

import re
from collections import namedtuple

from harness import compile_program, run

Label = namedtuple("Label", "line words conditions")

DEBIAN_CRATES = ["--config", 'source.crates-io.replace-with="debian"',
                 "--config", 'source.debian.directory="/usr/share/cargo/registry"']
MANIFEST = """
[package]
name = "labelled"
version = "0.1.0"
edition = "2021"
[[bin]]
name = "labelled"
path = "{source}"
[profile.release]
debug = true
[dependencies]
{crates}
"""


def labels(source, name):
    found = []
    for number, text in enumerate(source.read_text().splitlines(), 1):
        comment = re.split("//|# ", text, maxsplit=1)[1:]
        for label in re.split("[;,] ", comment[0]) if comment else []:
            if re.match(rf"\s*{name}(: (?!nothing)|\s*$)", label):
                words = label.partition(": ")[2].split()
                conditions = dict(word.split("=") for word in words if "=" in word)
                found.append(Label(number, [word for word in words if "=" not in word], conditions))
    return found


def kinds_by_line(source, name):
    return {(label.line, kind) for label in labels(source, name)
            for kind in label.words[0].split("|")}


def build_with_crates(source, directory, crates, flags):
    needs = "\n".join(f'{crate} = "*"' for crate in crates)
    (directory / "Cargo.toml").write_text(MANIFEST.format(source=source, crates=needs))
    run(["cargo", *DEBIAN_CRATES, "rustc", "--release", "--", *flags], cwd=directory, timeout=600)
    return directory / "target/release/labelled"


def command_for(source, directory, is_cured):
    if source.suffix == ".py":
        return ["env", f"FIXED={'1' * is_cured}", "/usr/bin/python3", source]
    flags = ["--cfg=FIXED" if source.suffix == ".rs" else "-DFIXED"] * is_cured
    for label in labels(source, "build"):
        packages = [word.removeprefix("pkg:") for word in label.words]
        flags += run(["pkg-config", "--cflags", "--libs", *packages]).stdout.split()
    for label in labels(source, "crates"):
        return [build_with_crates(source, directory, label.words, flags)]
    return [compile_program(source, directory / source.stem, *flags)]
