"""Kibitz's commands as real processes, forked from one that has done their imports.

Importing is most of what a short command or a server's start costs. A fork has its own id, process
group, environment, folder and streams, and ends as any program does. What Python settles as it
starts, such as the encoding and buffering of the streams, comes from the template, so a test of
that, or of starting itself, needs an ordinary process.
"""

import asyncio
import atexit
import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile

from .databases import with_tables
from .process import BIN, LAUNCHER, ServerProcess, clean_environment

IMPORTS = {
    "kibitz": ["kibitz_client.cli"],
    "kibitz-server": [
        "kibitz_server.cli",
        "kibitz_server.store.postgres",
        "kibitz_server.web.server",
    ],
}
PATIENCE = 60
_one_at_a_time = threading.Lock()


@cache
def _template(program):
    """The socket on which a program's template takes orders. It ends when that is closed."""
    ours, theirs = socket.socketpair()
    with theirs:
        template = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("template.py"), *IMPORTS[program]],
            env=clean_environment() | {"PYTHONIOENCODING": "utf-8"},
            stdin=theirs,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            process_group=0,
        )
    with template.stdout, template.stderr:
        assert template.stdout.readline(), template.stderr.read().decode()
    atexit.register(template.wait)
    atexit.register(ours.close)
    return ours


class Fork:
    """Runs a Python script with `program` imported. It has the parts of `Popen` that tests use."""

    def __init__(self, program, command, streams, env, cwd="."):
        order = {"argv": list(map(str, command)), "env": env, "cwd": os.path.abspath(cwd)}
        ours, theirs = socket.socketpair()
        with theirs, _one_at_a_time:
            descriptors = [one.fileno() for one in (theirs, *streams)]
            socket.send_fds(_template(program), [b"."], descriptors)
        with ours:
            ours.sendall(f"{json.dumps(order)}\n".encode())
            reports = ours.makefile()
        self.pid, self.status = int(reports.readline()), Future()
        self.status.set_running_or_notify_cancel()  # A waiter who gives up can't cancel it now.
        threading.Thread(target=self._hear_status, args=(reports,), daemon=True).start()

    def _hear_status(self, reports):
        with reports:
            self.status.set_result(int(reports.readline()))

    def poll(self):
        return self.status.result() if self.status.done() else None

    def wait(self, timeout=None):
        return self.status.result(timeout)

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


class ForkedServer(ServerProcess):
    """For a test that needs a server in another process, and isn't about how that starts."""

    def __init__(self, *arguments, **variables):
        super().__init__(*arguments, **variables)
        with_tables(self.env["DATABASE_URL"])

    def spawn(self, log):
        with open(os.devnull) as nothing:
            return Fork("kibitz-server", LAUNCHER[-1:], (nothing, log, log), self.env)


async def run(program, *arguments, env, cwd=".", typed=b""):
    """Run `kibitz` or `kibitz-server` to its end, with `typed` piped in."""
    command, (reader, writer) = [BIN / program, *arguments], os.pipe()

    def type_all():
        with contextlib.suppress(BrokenPipeError), open(writer, "wb") as keyboard:
            keyboard.write(typed)

    with TemporaryFile() as out, TemporaryFile() as err:
        with open(reader) as stdin:
            fork = await asyncio.to_thread(Fork, program, command, (stdin, out, err), env, cwd)
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.to_thread(type_all)
                status = await asyncio.wrap_future(fork.status)
        finally:
            fork.send_signal(signal.SIGKILL)
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(command, status, out.read(), err.read())
