"""Each way of installing profiles a program, away from the checkout, for a user who is not root."""

import os
import pwd
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from harness import ROOT, TESTS, run

NOBODY = pwd.getpwnam("nobody")
MAINTAINER = {"GIT_CONFIG_COUNT": 2,
              "GIT_CONFIG_KEY_0": "user.name", "GIT_CONFIG_VALUE_0": "Test",
              "GIT_CONFIG_KEY_1": "user.email", "GIT_CONFIG_VALUE_1": "test@example.invalid"}


@pytest.fixture(scope="module")
def dist(prefix, tmp_path_factory):
    directory = tmp_path_factory.mktemp("dist")
    run([ROOT / "tools/package", prefix, directory], env=MAINTAINER, umask=0o077)
    return directory


@pytest.fixture
def home():
    """Outside pytest's directory, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as directory:
        if os.geteuid() == 0:
            os.chown(directory, NOBODY.pw_uid, NOBODY.pw_gid)
        yield Path(directory)


def as_user(home, script, **options):
    user = {"user": NOBODY.pw_uid, "group": NOBODY.pw_gid, "extra_groups": []}
    return run(["env", "-i", f"HOME={home}", "PATH=/usr/local/bin:/usr/bin:/bin", "bash", "-ec",
                script], cwd=home, **(user if os.geteuid() == 0 else {}), **options)


def assert_works(home, installed):
    shutil.copyfile(TESTS / "tool/programs/inlined.c", home / "inlined.c")
    result = as_user(home, f"""
        gcc -g -I'{installed}/include' -include heapshape.h inlined.c
        '{installed}/bin/heapshape' run ./a.out
        MANPATH='{installed}/share/man' man heapshape
        . '{installed}/share/bash-completion/completions/heapshape'; complete -p heapshape""")
    assert "7 allocations" in result.stderr and "inlined.c:7 in inner" in result.stderr
    assert "SYNOPSIS" in result.stdout


def test_the_tarball_works_wherever_it_is_put(dist, home):
    (tarball,) = dist.glob("*.tar.gz")
    run(["tar", "-xf", tarball, "-C", home])
    (unpacked,) = home.iterdir()
    assert_works(home, unpacked.rename(home / "my tools"))


def test_the_debs_files_work(dist, home):
    (deb,) = dist.glob("*.deb")
    run(["dpkg-deb", "--extract", deb, home / "root"])
    assert_works(home, home / "root/usr")
    for line in run(["dpkg-deb", "--contents", deb]).stdout.splitlines():
        assert re.match(r"(.rwxr-xr-x|-rw-r--r--) root/root .* \./(usr/|$)", line)


def test_the_deb_depends_on_every_library_that_is_used(dist, heapshape):
    (deb,) = dist.glob("*.deb")
    depends = run(["dpkg-deb", "--field", deb, "Depends"]).stdout
    linked = re.findall(r"NEEDED.*\[(.*)\]", run(["readelf", "-d", heapshape.tool]).stdout)
    maps = heapshape.record("grep", "-o", r"/lib[^/]*\.so.*", "/proc/self/maps").stdout
    mapped = {name for name in maps.replace("/", "").split() if "unwind" in name}
    assert linked and mapped
    owners = run(["dpkg-query", "--search", *(f"*/x86_64-linux-gnu/{name}"
                                              for name in {*linked, *mapped})]).stdout
    assert ({line.split(":")[0] for line in owners.splitlines()} ==
            {entry.split()[0] for entry in depends.split(",")})
    assert run(["dpkg-deb", "--field", deb, "Maintainer"]).stdout == "Test <test@example.invalid>\n"
    run(["apt-get", "install", "--simulate", deb])


@pytest.mark.slow
def test_a_clone_and_the_install_command(home):
    run(["git", "clone", "--depth=1", ROOT.as_uri(), home / "checkout"])
    run(["chown", "-R", f"--reference={home}", home])
    as_user(home, "cd checkout; trap 'bazel clean --expunge' EXIT; tools/dev install", timeout=1200)
    shutil.rmtree(home / "checkout")
    assert_works(home, home / ".local")
