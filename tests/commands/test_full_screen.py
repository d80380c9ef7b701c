"""The choice between the two modes, on a real pseudo-terminal."""

import asyncio
import contextlib
import os
import pty
import re

import pytest

from tests.support.process import until

ALTERNATE_SCREEN = b"\x1b[?1049h"
COLOUR = re.compile(rb"\x1b\[(\d+;)*([34][0-8]|9[0-7]|10[0-7])[;m]")


@pytest.mark.parametrize(
    ("flags", "env", "full", "coloured"),
    [([], {}, True, True), ([], {"NO_COLOR": "1"}, True, False), (["--plain"], {}, False, False)],
)
async def test_a_terminal_gets_the_full_screen(ada, flags, env, full, coloured):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    shown = bytearray()

    def has_shown(text):
        with contextlib.suppress(BlockingIOError):
            while True:
                shown.extend(os.read(ours, 65536))
        return text in shown

    env = env | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    try:
        running = await ada.launch("play", *flags, env=env, **streams)
        await until(lambda: has_shown(b"Undo" if full else b"Legal"), 60)
        os.write(ours, b"q\n")
        await until(lambda: has_shown(b"kibitz play --resume"))
        assert await asyncio.wait_for(running.process.wait(), 20) == 0
    finally:
        os.close(ours)
        os.close(theirs)
    assert (ALTERNATE_SCREEN in shown, bool(COLOUR.search(shown))) == (full, coloured)
