"""The processes under test, and their CPU time and memory."""

import contextlib
import functools
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil
from sqlalchemy import NullPool, create_engine

from kibitz_server.workers import AT_ONCE, SOON
from tests.support.cases import WINS
from tests.support.process import ServerProcess, free_port

from .wire import PATIENCE

HERE = Path(__file__).parent
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
beside = None
"""The command of another release's server, to measure in the same run."""
DEFAULTS = {
    f"KIBITZ_{name}": None
    for name in ("BOTS", "RATE_LIMITS", "RESERVE", "CROWD_RESERVE", "PACK", "DEEP_REVIEWS")
}
"""Given to `ServerProcess`, these put back each default that tests do without."""
RESTED_SECONDS, LONGEST_FILLING = 10, 900
OURS, THEIRS = "Kibitz", "The other release"


class Server:
    def __init__(self, pid, port):
        self.pid, self.port = pid, port

    def cpu(self):
        """Seconds of user and system time in all threads, from Linux's clock for the process."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def wait_for_rest(self):
        """Until the workers have been idle for a while, which means that the reserve is full.

        Cores may share caches and more, so a busy worker adds to the server's own CPU time.
        """
        deadline, before = time.monotonic() + LONGEST_FILLING, None
        while (used := self._workers_cpu()) != before and time.monotonic() < deadline:
            before = used
            time.sleep(RESTED_SECONDS)

    def _workers_cpu(self):
        """Only the prover's and the reviewer's, since house bots never stop asking for hints."""
        workers = psutil.Process(self.pid).children()
        return [one.cpu_times().user for one in workers if AT_ONCE < one.nice() <= SOON]

    def memory(self):
        return psutil.Process(self.pid).memory_info().rss

    def peak_memory(self):
        """The most that has been resident, or 0 once the process has ended."""
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        return int(found[1]) * 1024 if found else 0

    def status(self):
        """The exit status or fatal signal, or None. An ended process is left for its owner."""
        ended = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return ended and ended.si_status * (1 if ended.si_code == os.CLD_EXITED else -1)

    def get(self, path):
        with _OPENER.open(f"http://127.0.0.1:{self.port}{path}", timeout=PATIENCE) as response:
            return response.read()

    def metric(self, name, absent=None):
        lines = self.get("/metrics").decode().splitlines()
        found = (float(line.split()[1]) for line in lines if line.startswith(f"kibitz_{name} "))
        return next(found) if absent is None else next(found, absent)


def scratch():
    """A folder on the checkout's own disk, since /tmp may be in memory, where fsync is free."""
    return tempfile.TemporaryDirectory(prefix=".bench-", dir=HERE)


@contextlib.contextmanager
def kibitz(folder=None, deals=()):
    """`kibitz-server` on the SQLite file in `folder`, or on a new one."""
    with contextlib.ExitStack() as stack:
        home = folder or stack.enter_context(scratch())
        new = not Path(home, "kibitz.db").exists()
        one = stack.enter_context(ServerProcess(home, [*WINS.values(), *deals]))
        server = Server(one.process.pid, one.port)
        for variant in WINS if new else ():  # As on any server that has been up for a minute.
            server.get(f"/api/daily/{variant}")
        yield server
        one.stop()


@contextlib.contextmanager
def _installed(command, **variables):
    with scratch() as folder:
        one = ServerProcess(folder, **variables)
        if command:
            one.command = [command]
            one.env.pop("PYTHONPATH", None)
        with one:
            yield Server(one.process.pid, one.port)


def other_release():
    return _installed(beside)


def with_defaults():
    """For each release that is measured, a way to run it on a new database with no setting."""
    commands = {OURS: None, THEIRS: beside} if beside else {OURS: None}
    return {name: functools.partial(_installed, one, **DEFAULTS) for name, one in commands.items()}


@contextlib.contextmanager
def database(folder):
    """A transaction on the server's file, for filling it faster than play would."""
    engine = create_engine(f"sqlite:///{folder}/kibitz.db", poolclass=NullPool)
    with engine.begin() as connection:
        yield connection


@contextlib.contextmanager
def peer(script, *arguments):
    port, program = free_port(), sys.executable if script.endswith(".py") else _node()
    command = [program, HERE / "peers" / script, str(port), *arguments]
    environment = {"NODE_ENV": "production"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            _wait_for(port, process)
            yield Server(process.pid, port)
        finally:
            process.kill()


def _wait_for(port, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.03)
    sys.exit(f"A peer didn't start: {' '.join(map(str, process.args[:3]))}")


@functools.cache
def _node():
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("This scenario has a peer that needs Node and npm.")
    quietly = ["--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(["npm", "install", *quietly], cwd=HERE, check=True, stdout=subprocess.DEVNULL)
    return shutil.which("node")
