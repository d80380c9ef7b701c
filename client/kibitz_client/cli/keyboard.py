"""Standard input, which may be a person or a pipe."""

import asyncio
import contextlib
import sys
import threading

from kibitz_protocol.notation import read_text

from .output import say

YES = ("y", "yes")
_reading: asyncio.Future[str] | None = None


def interactive() -> bool:
    """Whether there is somebody to answer a question."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def read_line() -> asyncio.Future[str]:
    """The next line of standard input, which is empty at its end.

    The thread is a daemon and reads unbuffered, so that a game that ends while it waits can
    exit, and input that the game doesn't need is left for the next command. If such a game
    left a read waiting, the next game reuses it, or that read would swallow its first move.
    """
    global _reading
    if _reading and not _reading.done():
        return _reading
    loop = asyncio.get_running_loop()
    future: asyncio.Future[str] = loop.create_future()

    def read() -> None:
        line = b""
        with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as source:
            line = source.readline() if sys.stdin else b""
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(future.set_result, read_text(line))

    threading.Thread(target=read, daemon=True).start()
    _reading = future
    return future


async def agrees(question: str) -> bool:
    say(f"{question} Type y or n.")
    return (await read_line()).strip().lower() in YES
