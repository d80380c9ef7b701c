"""`kibitz login`: becoming a player from elsewhere, by a pairing code, recovery key or token."""

import getpass
import re
import sys
import unicodedata
from typing import Literal, NamedTuple

import click

from kibitz_protocol import Player
from kibitz_protocol.codes import CODE_LENGTH, KEY_LENGTH, letters_of
from kibitz_protocol.errors import KibitzError, Unauthenticated
from kibitz_protocol.notation import count, read_text

from ..address import origin
from ..client import connect
from ..shared import words
from .groups import kibitz
from .keyboard import agrees, interactive
from .options import Options, command_options, run
from .output import say
from .session import DEVICE, Session
from .tokens import Tokens

PAIRING = "/me#pair="
SHORTEST_TOKEN, MOST_PIPED = 43, 8192
_WHOLE_TOKEN = re.compile(r"[0-9a-f]{64}|[\w-]{43}")
_UNKNOWN = {
    "unknown_code": "that code. A code works once, for ten minutes.",
    "unknown_key": (
        "that recovery key. Making a new one, or signing out every other device, ends a key."
    ),
    "unknown_token": "that token.",
}


class Secret(NamedTuple):
    kind: Literal["code", "key", "token"]
    text: str


@kibitz.command()
@click.argument("code", nargs=-1)
@command_options
@click.pass_context
def login(context: click.Context, code: tuple[str, ...]) -> None:
    """Be the player that you are in a browser or on another machine.

    CODE, or its link, comes from `kibitz pair` or the browser's page /me. Without one, it asks for
    a code, a recovery key or a token, or reads it from a pipe.
    """
    if code or sys.stdin is None:
        typed = " ".join(code)
    elif sys.stdin.isatty():
        typed = getpass.getpass("Pairing code, recovery key or token (it won't show): ")
    else:
        typed = _read_pipe()
    run(_login(context.ensure_object(Options), typed))


def _read_pipe() -> str:
    """Read the whole input, since a secret may be wrapped, unless its first line is a token."""
    data = sys.stdin.buffer.readline(MOST_PIPED)
    if not _WHOLE_TOKEN.fullmatch(read_text(data).strip()):
        data += sys.stdin.buffer.read(MOST_PIPED)
    first, _, rest = read_text(data).partition("\n")
    return first if _WHOLE_TOKEN.fullmatch(first.strip()) else f"{first}\n{rest}"


def _read_secret(typed: str) -> Secret:
    """Their lengths tell the three kinds apart, whatever typing or pasting has added."""
    letters = letters_of(typed)
    if len(letters) in (CODE_LENGTH, KEY_LENGTH):
        return Secret("code" if len(letters) == CODE_LENGTH else "key", letters)
    token = re.sub("[^A-Za-z0-9_-]", "", unicodedata.normalize("NFKC", typed))
    if len(token) >= SHORTEST_TOKEN:
        return Secret("token", token)
    if not letters:
        raise KibitzError(
            "No pairing code or recovery key was given. Get a code where you are signed in: "
            "with kibitz pair, or on the page /me."
        )
    raise KibitzError(
        f"That has {count(len(letters), 'character')}, but a pairing code has "
        f"{CODE_LENGTH} and a recovery key {KEY_LENGTH}, not counting dashes."
    )


async def _login(options: Options, typed: str) -> None:
    if PAIRING in typed:
        link, _, typed = typed.partition(PAIRING)
        options.server = origin("".join(filter(str.isprintable, link)))
    secret, tokens = _read_secret(typed), Tokens(options.address)
    async with connect(options.address, guest=True) as client:
        if secret.kind != "token":  # Using it adds a device and spends a code, so ask first.
            await _check_leaving(tokens, client.server, None)
        async with tokens.lock():
            try:
                await client.sign_in(**{str(secret.kind): secret.text}, device=DEVICE)
            except Unauthenticated as refusal:
                if not (unknown := _UNKNOWN.get(refusal.reason)):
                    raise
                raise Unauthenticated(f"{client.server} doesn't know {unknown}") from None
            if secret.kind == "token":
                await _check_leaving(tokens, client.server, client.player)
            earlier = tokens.read()
            tokens.keep(str(client.token))
        player = await client.sign_in(name=options.name)
    say(f"You are {words.name_of(player)} on {client.server}.")
    if earlier and earlier[0] != client.token:
        say(f"Your earlier token is still kept in {tokens.path}.")


async def _check_leaving(tokens: Tokens, server: str, newcomer: Player | None) -> None:
    """Ask before another player takes the place of one with games. A pipe is never asked."""
    if not (interactive() and tokens.read()):
        return
    async with connect(server, guest=True) as client:
        present = Session(client, tokens, Options(), None)
        present.warn = lambda _: None  # Whoever is signing in needn't be told how to.
        if (saved := await present.sign_in_saved()) is None:
            return
        if (newcomer and newcomer.id == saved.id) or not await client.games_of(saved.id, limit=1):
            return
    say(f"Here you are {words.name_of(saved)}, whose games won't go with you to another player.")
    if not await agrees("Leave that player behind?"):
        raise KibitzError(f"Nothing was changed: you are still {words.name_of(saved)}.")
