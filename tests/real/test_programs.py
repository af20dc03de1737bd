"""Real programs give the same results as without heapshape, and their profiles are whole."""

import shutil
from pathlib import Path

import pytest

from harness import run
from recording import allocations_by_function, notices, programs_in

HERE = Path(__file__).parent

MAKE = r"""
for n in 1 2 3 4 5 6; do echo "int part$n(int x) { return x * $n; }" > part$n.c; done
echo '#include <stdio.h>
int part6(int); int main(void) { printf("%d\n", part6(7)); }' > main.c
printf 'program: $(patsubst %%.c,%%.o,$(wildcard *.c))\n\tgcc -o $@ $^\n' > Makefile
make -s -j4 CC=gcc CFLAGS=-O2 && ./program && sha256sum program
"""

GIT = """
export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_NAME=test
export GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
export GIT_{AUTHOR,COMMITTER}_DATE='1000000000 +0000'
git init -q -b main first && cd first
for n in 1 2 3 4 5; do seq $((n * 500)) | tee all > file$n; git add .; git commit -qm "Add $n"; done
git gc -q && git clone -q --no-local . ../second && cd ../second
git fsck && git log --stat && git grep -c 77
"""

PIPELINES = """
trap 'echo trapped' USR1; kill -USR1 $$
seq 20000 | sort -r | awk '{ sum += $1 } NR % 5000 == 0 { print sum }' | sed 's/0/o/g' | tee copy
diff <(cat copy) <(gzip < copy | gunzip) && for n in {1..20}; do echo "$(basename /a/$n)"; done
yes | head -1; echo "${PIPESTATUS[@]}"; (exit 3) & wait $! || echo $?
"""

PYTHON = """
import multiprocessing, subprocess, numpy, extension
print(extension.fill(1000), numpy.fft.fft(numpy.sort(numpy.arange(64)[::-1]))[0])
try:
    extension.fill(-1)
except ValueError as error:
    print(error)
with multiprocessing.Pool(2) as pool:
    print(pool.map(extension.fill, [100, 200]))
print(subprocess.check_output(["echo", "child"]))
"""

NODE = """
const {Worker} = require('worker_threads'), zlib = require('zlib');
const rows = Array.from({length: 200000}, (_, i) => ({i, text: 'row ' + i}));
console.log(zlib.gunzipSync(zlib.gzipSync(JSON.stringify(rows))).length);
console.log(String(require('child_process').execSync('echo child')));
new Worker('console.log(Buffer.alloc(1e6).length)', {eval: true});
"""

JULIA = """
using LinearAlgebra
square(x) = [i * x for i in 1:1000]
tasks = [Threads.@spawn sum(sum(square(j)) for j in 1:2000) for _ in 1:4]
println(sum(fetch, tasks), " ", round(det(Matrix(2.0I, 10, 10))), " ", factorial(big(30)))
try sqrt(-1) catch error println(typeof(error)) end
GC.gc()
print(read(`echo child`, String))
"""


@pytest.fixture
def compare(heapshape, tmp_path):
    """Runs a command natively and recorded, each in an empty directory, and returns the report."""

    def run_both(*command, has_own_heap=False, **env):
        for name in ("native", "recorded"):
            (tmp_path / name).mkdir()
        native = run(command, env=env, cwd=tmp_path / "native")
        recorded = heapshape.record(*command, env=env, cwd=tmp_path / "recorded")
        assert native.stdout
        assert (recorded.stdout, recorded.stderr) == (native.stdout, native.stderr)
        report = heapshape.json(recorded.profile)
        assert report["complete"] != has_own_heap, report["notices"]
        assert report["totals"]["allocations"] > 1000
        return report

    return run_both


def test_parallel_make(compare):
    report = compare("bash", "-ec", MAKE)
    assert {"make", "gcc", "cc1", "as", "ld", "program"} <= programs_in(report)


def test_git(compare):
    assert "git" in programs_in(compare("bash", "-ec", GIT))


def test_pipelines(compare):
    assert {"sort", "awk", "gzip", "yes"} <= programs_in(compare("bash", "-ec", PIPELINES))


@pytest.mark.parametrize("follows_python", [0, 1])
def test_python_with_extensions(compare, build, tmp_path, follows_python):
    flags = run(["/usr/bin/python3-config", "--includes"]).stdout.split()
    shutil.copy(build(HERE / "extension.cc", "-shared", "-fPIC", *flags), tmp_path / "extension.so")
    report = compare("/usr/bin/python3", "-c", PYTHON, PYTHONPATH=tmp_path,
                     HEAPSHAPE_PYTHON=follows_python, has_own_heap=not follows_python)
    assert allocations_by_function(report)["fill_table"] >= 1300


@pytest.mark.slow
def test_node(compare):
    assert "javascript objects" in notices(compare("node", "-e", NODE, has_own_heap=True))


@pytest.mark.slow
def test_java(compare):
    assert "java" in notices(compare("java", HERE / "Job.java", has_own_heap=True))


@pytest.mark.slow
def test_julia(compare, tmp_path):
    if not shutil.which("julia"):
        pytest.skip("Debian has no Julia; put conda-forge's on PATH")
    report = compare("julia", "--threads=2", "-e", JULIA, has_own_heap=True,
                     JULIA_DEPOT_PATH=tmp_path / "depot")
    assert "julia pools" in notices(report)
