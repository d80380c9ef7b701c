"""Somebody at a shell, with a config folder of their own."""

import asyncio
import contextlib
import os
import pty
import re
from asyncio.subprocess import PIPE
from dataclasses import dataclass

from tests.support import forks
from tests.support.process import BIN, clean_environment, until


@dataclass
class Result:
    status: int
    raw: bytes
    err: str

    def __post_init__(self):
        assert "Traceback" not in self.err or "The strategy failed" in self.err, self.err

    @property
    def out(self):
        return self.raw.decode()

    def link(self, kind="game"):
        return re.search(rf"http://\S+/{kind}/[\w-]+", self.out)[0]

    def id(self, kind="game"):
        return self.link(kind).rpartition("/")[2]


class Running:
    def __init__(self, process):
        self.process, self.seen = process, b""

    async def expect(self, text):
        """Read up to the next line that holds `text`, and give it."""
        async with asyncio.timeout(60):
            while line := await self.process.stdout.readline():
                self.seen += line
                if text in line.decode():
                    return line.decode().strip()
        raise AssertionError(f"no {text!r} in {self.seen}\n{await self.process.stderr.read()}")

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    async def result(self):
        """Wait for it to end by itself: its input stays open."""
        async with asyncio.timeout(60):
            out, err = await asyncio.gather(self.process.stdout.read(), self.process.stderr.read())
            return Result(await self.process.wait(), self.seen + out, err.decode())


class Console:
    """A pseudo-terminal, at which a command may ask questions."""

    def __init__(self, descriptor):
        self._descriptor, self.seen = descriptor, b""

    async def expect(self, text):
        """Read up to `text`, and give all that came before it."""

        def shown():
            with contextlib.suppress(BlockingIOError):
                while True:
                    self.seen += os.read(self._descriptor, 65536)
            return text.encode() in self.seen

        await until(shown, 60)
        before, _, self.seen = self.seen.partition(text.encode())
        return before.decode()

    def type(self, line):
        os.write(self._descriptor, f"{line}\n".encode())


class User:
    def __init__(self, folder, server):
        folder.mkdir()
        self.folder, self.processes = folder, []
        self.env = {k: v for k, v in clean_environment().items() if k != "NO_COLOR"} | {
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "KIBITZ_SERVER": server,
            "PYTHONIOENCODING": "utf-8",
        }

    def token_files(self):
        return list((self.folder / "config").rglob("*.json"))

    async def launch(self, *arguments, env=None, **streams):
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams
        process = await asyncio.create_subprocess_exec(
            BIN / "kibitz", *arguments, env=self.env | (env or {}), cwd=self.folder, **streams
        )
        self.processes.append(process)
        return Running(process)

    async def run(self, *arguments, typed="", env=None, status=0):
        """It is a fork, unless there is an `env`, which may change how Python starts."""
        typed = typed if isinstance(typed, bytes) else typed.encode()
        if env:
            running = await self.launch(*arguments, env=env)
            running.process.stdin.write(typed)
            running.process.stdin.close()
            result = await running.result()
        else:
            done = await forks.run("kibitz", *arguments, env=self.env, cwd=self.folder, typed=typed)
            result = Result(done.returncode, done.stdout, done.stderr.decode())
        assert result.status == status, result
        return result

    @contextlib.asynccontextmanager
    async def at_console(self, *arguments, status=0):
        ours, theirs = pty.openpty()
        os.set_blocking(ours, False)
        try:
            streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
            running = await self.launch("--plain", *arguments, **streams)
            yield Console(ours)
            assert await asyncio.wait_for(running.process.wait(), 60) == status
        finally:
            os.close(ours)
            os.close(theirs)

    async def leave(self):
        for process in self.processes:
            if process.returncode is None:
                process.kill()
            await process.communicate()
