"""Servers under load answer as they do natively. Each listens on a loopback port of its own."""

import contextlib
import http.client
import os
import pwd
import signal
import socket
import tempfile
import time
from pathlib import Path

import pytest

from harness import run
from recording import notices, started

NGINX = """
daemon off; worker_processes 2; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off; gzip on; gzip_types *;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{ listen 127.0.0.1:{port}; root .; location ~ ^/echo/(.*) {{ return 200 $1; }} }}
}}
"""

QUERY = """
CREATE TABLE item AS SELECT n, md5(n::text) AS digest FROM generate_series(1, 200000) n;
CREATE INDEX ON item (digest);
SET force_parallel_mode = on;
SELECT left(digest, 1), count(*), sum(n) FROM item GROUP BY 1 ORDER BY 1;
"""


@pytest.fixture
def public():
    """A directory that a server can still reach once it has dropped its privileges."""
    with tempfile.TemporaryDirectory() as directory:
        os.chmod(directory, 0o755)
        yield Path(directory)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, server):
    deadline = time.monotonic() + 30
    while not condition():
        assert server.poll() is None and time.monotonic() < deadline
        time.sleep(0.02)


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def serving(port, stop_signal, *command, **options):
    with started(*command, stdout=None, stderr=None, **options) as server:
        wait_until(lambda: is_listening(port), server)
        yield server
        server.send_signal(stop_signal)
        assert server.wait(30) == 0


def compare(heapshape, session, profile, library=None):
    """`session(launcher)` runs a server with that before its command, and returns its answers."""
    native = session([])
    launcher = ["env", f"LD_PRELOAD={library or heapshape.library}", f"HEAPSHAPE_OUT={profile}"]
    assert native and session(launcher) == native
    report = heapshape.json(profile)
    assert report["complete"], report["notices"]
    return report


def fetch(port, path):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        response = connection.getresponse()
        return response.status, response.read()


def test_nginx(heapshape, public):
    (public / "page").write_text("".join(map(str, range(5000))))

    def session(launcher):
        port = free_port()
        (public / "nginx.conf").write_text(NGINX.format(port=port))
        command = ["/usr/sbin/nginx", "-p", public, "-c", "nginx.conf", "-e", "stderr"]
        with serving(port, signal.SIGQUIT, *launcher, *command):
            answers = [fetch(port, path) for n in range(100) for path in ("/page", f"/echo/{n}")]
        assert {status for status, _ in answers} == {200}
        return answers

    report = compare(heapshape, session, public / "profile")
    master, *workers = sorted(report["processes"], key=lambda process: process["pid"])
    assert len(workers) == 2 and sum(w["totals"]["allocations"] for w in workers) > 400


def test_redis(heapshape, tmp_path):
    def session(launcher):
        port = free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", tmp_path,
                   "--save", "", "--dbfilename", f"{port}.rdb", "--enable-debug-command", "local"]
        address = ["-h", "127.0.0.1", "-p", port]

        def ask(*words):
            return run(["redis-cli", *address, *words]).stdout

        with serving(port, signal.SIGTERM, *launcher, *command) as server:
            run(["redis-benchmark", *address, "-q", "-n", 20000, "-P", 10, "-t", "set,incr,lpush"])
            ask("bgsave")
            wait_until(lambda: "rdb_bgsave_in_progress:0" in ask("info", "persistence"), server)
            assert (tmp_path / f"{port}.rdb").exists()
            return ask("llen", "mylist"), ask("get", "counter:__rand_int__"), ask("debug", "digest")

    report = compare(heapshape, session, tmp_path / "profile")
    assert len(report["processes"]) == 2 and report["totals"]["allocations"] > 60000
    assert "jemalloc" in notices(report)


@pytest.mark.slow
def test_postgresql(heapshape, public):
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    os.chown(public, user.pw_uid, user.pw_gid)
    as_user = {"user": user.pw_uid, "group": user.pw_gid, "cwd": public}
    library = public / heapshape.library.name
    library.write_bytes(heapshape.library.read_bytes())

    def session(launcher):
        port = free_port()
        data = public / str(port)
        run([*launcher, programs / "initdb", "-N", "-U", "test", "-A", "trust", data], **as_user)
        address = ["-h", "127.0.0.1", "-p", port]
        command = [programs / "postgres", "-D", data, *address, "-k", "", "-F"]
        with serving(port, signal.SIGINT, *launcher, *command, **as_user) as server:
            ready = [programs / "pg_isready", *address]
            wait_until(lambda: run(ready, status=None).returncode == 0, server)
            client = [programs / "psql", "-X", "-vON_ERROR_STOP=1", *address, "postgres", "test"]
            return run(client, input=QUERY).stdout

    report = compare(heapshape, session, public / "profile", library)
    assert len(report["processes"]) > 10 and report["totals"]["allocations"] > 10000
