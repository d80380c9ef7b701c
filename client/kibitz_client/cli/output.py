"""Lines that are safe on any terminal, in any locale."""

import codecs
import io
import os
import sys

import click
import orjson

from kibitz_protocol.notation import read_text

from ..shared.qr import qr_lines
from ..shared.words import clean

_PLAINER = dict(zip("♣♦♥♠−–—’‘“”\ufffd", "CDHS---''\"\"?", strict=True)) | {"…": "..."}


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    return "".join(_PLAINER.get(letter, "?") for letter in letters), error.end


def survive_any_locale() -> None:
    """Where the locale has no `♥`, write `H`."""
    codecs.register_error("kibitz.plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="kibitz.plainer")


def can_fill_screen() -> bool:
    return (
        all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
        and os.environ.get("TERM") != "dumb"
        and codecs.lookup(sys.stdout.encoding).name == "utf-8"
    )


def say(*lines: str) -> None:
    print(*map(clean, lines), sep="\n", flush=True)


def warn(line: str) -> None:
    print(clean(line), file=sys.stderr, flush=True)


def show_qr(link: str) -> None:
    """It is white on black from the 256 colours, since a theme may change the first 16."""
    for line in qr_lines(link):
        drawn = click.style(line, fg=231, bg=16)
        click.echo(drawn, color="NO_COLOR" not in os.environ)


def say_json(value: object) -> None:
    show_file(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE))


def show_file(body: bytes) -> None:
    """A file from the server: byte for byte, except to a terminal."""
    if sys.stdout is None or sys.stdout.isatty():
        say(*read_text(body).splitlines())
    else:
        sys.stdout.buffer.write(body)
        sys.stdout.buffer.flush()


class NewLines:
    """Prints the lines of a changing report that weren't in it the time before."""

    def __init__(self) -> None:
        self._before: list[str] = []

    def say(self, lines: list[str], *, everything: bool = False) -> None:
        for line in lines:
            if everything or line not in self._before:
                say(line)
        self._before = lines
