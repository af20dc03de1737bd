"""What reaches a terminal, and symbols from a debuginfod server."""

import http.server
import os
import pty
import re
import shutil
import subprocess
import threading

import pytest

from harness import run

STYLE = re.compile(rb"\x1b\[[0-9;]*m")
HOSTILE = b"a\x1b]0;b\x07\r\x7f\xc2\x9b\xe2\x80\xae\xff\xc3\xa9"


def on_terminal(heapshape, *arguments, env=(), watch=lambda shown: None):
    """What the tool shows on a terminal. `watch` sees it as it grows."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **dict(env)}
    shown = b""
    with subprocess.Popen([heapshape.tool, *arguments], stdout=theirs, stderr=theirs,
                          env=environment, cwd=heapshape.scratch), open(ours, "rb", 0) as screen:
        os.close(theirs)
        with pytest.raises(OSError):  # how a terminal says that its last user has gone
            while True:
                shown += screen.read(65536)
                watch(shown)
    return shown.replace(b"\r\n", b"\n")


def test_colour_is_only_for_a_terminal_that_wants_it(heapshape, program):
    heapshape("run", "--quiet", program)
    plain = heapshape("report", env={"TERM": "xterm"}).stdout.encode()
    coloured = on_terminal(heapshape, "report")
    assert b"\x1b" not in plain
    assert coloured != plain and STYLE.sub(b"", coloured) == plain
    assert on_terminal(heapshape, "report", env={"NO_COLOR": "1"}) == plain
    assert on_terminal(heapshape, "report", env={"TERM": "dumb"}) == plain
    on_terminal(heapshape, "report", "-o", "saved.txt")
    assert (heapshape.scratch / "saved.txt").read_bytes() == plain


@pytest.mark.parametrize("arguments", [
    ["report", "--stacks"], ["report", "--format", "json"], ["report", "--process", "none"],
    ["report", b"missing" + HOSTILE], ["report", "--focus", b"(" + HOSTILE], [HOSTILE],
    ["run", b"missing" + HOSTILE], ["run", b"./" + HOSTILE, HOSTILE],
])
def test_control_characters_and_bad_bytes_are_escaped(heapshape, source, arguments):
    name = os.fsdecode(HOSTILE)
    hostile_source = source.with_name(name + ".c")
    hostile_source.write_bytes(source.read_bytes().replace(b"allocates", HOSTILE[:7] + b"\xff"))
    run(["gcc", "-g", hostile_source, "-o", source.with_name(name)])
    heapshape("run", "--quiet", f"./{name}", name)
    shown = on_terminal(heapshape, *arguments, env={"NO_COLOR": "1"})
    text = shown.decode().replace("\r\x1b[K", "")  # the progress line, on a busy machine
    assert re.search(r"\\x1b|\\u001B", text) and re.search(r"é|\\u00E9", text)
    assert all(line.isprintable() for line in text.split("\n"))


@pytest.fixture
def server(program):
    """A debuginfod server with one file, which it sends while `may_answer` is set."""
    build_id = re.search(r"Build ID: (\w+)", run(["readelf", "-n", program]).stdout)[1]

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != f"/buildid/{build_id}/debuginfo":
                return self.send_error(404)
            self.server.may_answer.wait(30)
            self.send_response(200)
            self.send_header("Content-Length", program.stat().st_size)
            self.end_headers()
            self.wfile.write(program.read_bytes())

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.may_answer = threading.Event()
        threading.Thread(target=running.serve_forever, args=(0.02,)).start()
        yield running
        running.shutdown()


@pytest.fixture
def debuginfod(heapshape, program, server):
    """Records a stripped program, and gives the environment that finds its debug file."""
    run(["strip", shutil.copy(program, heapshape.scratch)])
    heapshape.record("./inlined")
    return {"DEBUGINFOD_URLS": f"http://127.0.0.1:{server.server_port}", "no_proxy": "127.0.0.1",
            "DEBUGINFOD_CACHE_PATH": str(heapshape.scratch / "cache")}


def test_debuginfod_is_asked_only_when_named(heapshape, server, debuginfod):
    server.may_answer.set()
    unnamed = {name: value for name, value in debuginfod.items() if name != "DEBUGINFOD_URLS"}
    assert heapshape.json(env=unnamed)["callsites"][0]["function"] is None
    assert not (heapshape.scratch / "cache").exists()
    assert heapshape.json(env=debuginfod)["callsites"][0]["function"] == "inner"
    assert heapshape.json()["callsites"][0]["function"] == "inner"


def test_slow_symbols_show_progress_which_is_then_erased(heapshape, server, debuginfod):
    progress = b"reading the symbols of inlined"
    shown = on_terminal(heapshape, "report", env=debuginfod,
                        watch=lambda shown: progress in shown and server.may_answer.set())
    before, _, report = shown.rpartition(b"\r\x1b[K")
    assert progress in before
    assert progress not in report and b"inlined.c:7 in inner" in report
