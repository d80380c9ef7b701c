"""A real `kibitz-server` process on a loopback port of its own."""

import asyncio
import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

BIN = Path(sys.executable).parent
LAUNCHER = [sys.executable, "-P", Path(__file__).with_name("launcher.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def clean_environment():
    ours = ("KIBITZ_", "REDIS_URL", "DATABASE_URL", "PORT", "DYNO")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


async def until(probe, seconds=20):
    """Poll `probe`, plain or async, for what no event announces, and return what it finds."""
    async with asyncio.timeout(seconds):
        while True:
            found = probe()
            if found := await found if asyncio.iscoroutine(found) else found:
                return found
            await asyncio.sleep(0.02)


class ServerProcess:
    """Use as `with ServerProcess(tmp_path) as server`. Keywords are environment variables.

    House bots, rate limits and the reserve of proven deals are off unless a test asks for them.
    Its reserve begins with the winning cases in `deals`, each time that it starts.
    Change `command` before the start, to run the server under another program.
    """

    def __init__(self, folder, deals=(), **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(folder, f"server-{self.port}.log")
        defaults = {
            "PORT": self.port,
            "DATABASE_URL": f"sqlite:///{folder}/kibitz.db",
            "KIBITZ_BOTS": 0,
            "KIBITZ_RATE_LIMITS": "off",
            "KIBITZ_RESERVE": 0,
            "KIBITZ_CROWD_RESERVE": 0,
            "KIBITZ_PACK": "off",
            "KIBITZ_DEEP_REVIEWS": "off",
        }
        given = {k: str(v) for k, v in (defaults | variables).items() if v is not None}
        self.env = clean_environment() | given
        self.command = [BIN / "kibitz-server"]
        self.process = None
        if deals:
            known = [(case["variant"], case["deal"], " ".join(case["moves"])) for case in deals]
            (file := Path(folder, f"deals-{self.port}.json")).write_text(json.dumps(known))
            self.env["KNOWN_DEALS"], self.command = str(file), LAUNCHER

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def spawn(self, log):
        return subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log, process_group=0)

    def start(self):
        """Start, or start again on the same port and database, and wait until it is healthy."""
        with self.log.open("ab") as log:
            self.process = self.spawn(log)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), opener.open(f"{self.url}/healthz"):
                return self
            time.sleep(0.03)
        self.kill()
        raise AssertionError(f"the server didn't start:\n{self.log.read_text()}")

    def stop(self):
        """SIGTERM; gives the exit status."""
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        """kill -9 of the server and its workers."""
        if self.process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
