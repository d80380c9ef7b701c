"""What a server prints as it starts, for a room of phones."""

import contextlib
import errno
import io
import os
import pty
import socket
import subprocess

import pytest
import segno
from rich.console import Console
from rich.text import Text

from kibitz_server.cli.greeting import greet
from kibitz_server.settings import Settings
from kibitz_server.web.address import on_local_network
from tests.support.process import ServerProcess

HALVES = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1)}
"""Whether the upper and the lower half of a character take the foreground's colour."""
DARK = {(0, 0, 0): 1, (255, 255, 255): 0}
CLUB = "https://cards.example.org"


def modules(lines):
    """Rows of 1 for dark and 0 for light. It fails if a colour is left to the terminal's theme."""
    rows, console = [], Console()
    for line in map(Text.from_ansi, lines):
        cells = []
        for at, character in enumerate(line.plain):
            style = line.get_style_at_offset(console, at)
            colours = style.bgcolor, style.color
            assert all(one.number >= 16 for one in colours)
            cells.append([DARK[colours[half].get_truecolor()] for half in HALVES[character]])
        rows += zip(*cells, strict=True)
    return rows


def test_a_terminal_shows_the_rooms_address_as_a_code_that_is_dark_on_light(tmp_path):
    server = ServerProcess(tmp_path, KIBITZ_HOST="all", PYTHONIOENCODING="utf-8")
    if not (address := on_local_network(Settings(host="all"), server.port)):
        address = server.env["KIBITZ_PUBLIC_URL"] = CLUB  # This machine is on no network.
    screen, terminal = pty.openpty()
    lines = []
    with (
        open(screen, encoding="utf-8") as shown,
        subprocess.Popen(server.command, env=server.env, stdout=terminal, stderr=terminal) as run,
    ):
        os.close(terminal)
        try:
            while "serving" not in (line := next(shown)):
                lines.append(line.rstrip("\n"))
        finally:
            run.kill()
    assert lines[0].startswith(f"Kibitz is at {server.url}, ")
    assert lines[1] == f"Phones on this network can open {address}"
    code = list(segno.make_qr(address).matrix_iter(border=4))
    assert modules(lines[2:])[: len(code)] == code


@pytest.fixture
def no_route(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.mark.parametrize(
    ("settings", "bound", "said", "has_code"),
    [
        ({}, "127.0.0.1", None, False),
        ({"host": "all"}, "[::]", "as in --public-url http://192.168.1.20:8000", False),
        ({"host": "all", "public_url": CLUB}, "0.0.0.0", f"can open {CLUB}", True),
        ({"host": "laptop.local"}, "10.0.0.7", "can open http://10.0.0.7:8000", True),
        ({"host": "fd00::7"}, "[fd00::7]", "can open http://[fd00::7]:8000", True),
        ({"host": "all", "proxies": 1}, "[::]", None, False),
        ({"host": "10.0.0.7", "proxies": 1}, "10.0.0.7", None, False),
        ({"host": "all", "proxies": 1, "public_url": CLUB}, "[::]", f"address is {CLUB}.", False),
    ],
)
def test_only_an_address_that_phones_can_use_is_offered(
    no_route, capsys, settings, bound, said, has_code
):
    greet(Settings(**settings), f"http://{bound}:8000", "database")
    first, _, rest = capsys.readouterr().out.partition("\n")
    here = "127.0.0.1" if settings.get("host") == "all" else bound
    assert first == f"Kibitz is at http://{here}:8000, with the database."
    assert said in rest if said else not rest
    assert ("█" in rest) == has_code and "\x1b" not in rest


def test_a_terminal_without_blocks_gets_the_address_alone():
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "latin-1")) as output:
        greet(Settings(host="10.0.0.7"), "http://10.0.0.7:8000", "database")
    assert output.buffer.getvalue().endswith(b" can open http://10.0.0.7:8000\n")
