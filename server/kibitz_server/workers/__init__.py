"""Searches, and other long work, run in other processes, so that play never stalls."""

import asyncio
import contextlib
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from typing import Any

from kibitz_games.catalogue import EXPERTS
from kibitz_protocol.errors import Unavailable

PATIENCE = 60
AT_ONCE, SOON, LATER, IDLE = 2, 10, 19, 20
"""Nicenesses, which put play ahead of every job. `IDLE` gets only the time that nothing wants."""


def _log() -> Any:
    import structlog  # It is slow to import, and each worker loads this module but never logs.

    return structlog.get_logger()


def _consult(method: str, variant: str, *arguments: object) -> Any:
    return getattr(EXPERTS[variant], method)(*arguments)


class Worker:
    """One process that does one job at a time. It starts when needed, and again if it dies."""

    def __init__(self, name: str, niceness: int = 0, patience: float = PATIENCE) -> None:
        self._name, self._niceness, self._patience = name, niceness, patience
        self._process: Process | None = None
        self._turn = asyncio.Lock()

    async def run(self, method: str, variant: str, *arguments: object, about: object) -> Any:
        """As `call`, for a method of the variant's `Expert`."""
        return await self.call(_consult, method, variant, *arguments, about=about)

    async def call(self, function: Callable[..., Any], *arguments: object, about: object) -> Any:
        """What a module's function gives, or None if it raises, which is logged with `about`.

        Raises Unavailable if two processes die on it.
        """
        result, fault = await self._ask(pickle.dumps((function, arguments)))
        if fault:
            _log().error("search failed", worker=self._name, about=about, exception=fault)
        return result

    async def _ask(self, request: bytes) -> Any:
        async with self._turn:
            for _ in range(2):
                try:
                    async with asyncio.timeout(self._patience):
                        return await self._exchange(request)
                except (OSError, RuntimeError, asyncio.IncompleteReadError):
                    _log().warning("worker lost", worker=self._name)
                    await self.stop()
                except asyncio.CancelledError:
                    await self.stop()  # Its answer would go to the next caller.
                    raise
        raise Unavailable(
            "The {worker} isn't answering. Try again.",
            "worker_down",
            retry_ms=1000,
            worker=self._name,
        )

    async def _exchange(self, request: bytes) -> Any:
        if self._process is None:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", __name__, str(self._niceness), stdin=PIPE, stdout=PIPE
            )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(len(request).to_bytes(4) + request)
        read = self._process.stdout.readexactly
        return pickle.loads(await read(int.from_bytes(await read(4))))

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
