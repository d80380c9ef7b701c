"""`kibitz login`: becoming a player from elsewhere, by a pairing code, recovery key or token."""

import getpass
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

import click

from kibitz_protocol import Player
from kibitz_protocol.codes import CODE_LENGTH, KEY_LENGTH, letters_of
from kibitz_protocol.errors import Forbidden, KibitzError, Unauthenticated
from kibitz_protocol.notation import count, read_text

from ..address import origin
from ..client import connect
from ..shared import words
from .groups import kibitz
from .keyboard import agrees, interactive
from .options import Options, command_options, run
from .output import say, warn
from .session import DEVICE, sign_in_as
from .site_address import server_behind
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
    # The secret goes only to the address that was given, whichever server claims to be there.
    async with connect(options.address, guest=True) as client:
        with _explaining_unknown(client.server):
            if secret.kind == "token":
                newcomer = await client.sign_in(token=secret.text)
            else:  # Using it would add a device and spend a code, so only look at first.
                newcomer = await client.owner_of(secret.text)
        home = await server_behind(client.server)
        saved = await _saved_players(home)
        await _check_leaving(home, next(iter(saved.items()), None), newcomer)
        held = [token for token, one in saved.items() if one.id == newcomer.id]
        if held and secret.kind != "token":
            return await _stay(home, held[0], options.name)
        async with tokens.lock():
            if secret.kind != "token":
                with _explaining_unknown(client.server):
                    await client.sign_in(**{str(secret.kind): secret.text}, device=DEVICE)
            earlier = tokens.read()
            tokens.keep(str(client.token))
            tokens.note_player(newcomer.id)
        player = await sign_in_as(client, options.name, warn)
    say(f"You are {words.name_of(player)} on {client.server}.")
    if earlier and earlier[0] != client.token:
        say(f"Your earlier token is still kept in {tokens.path}.")


@contextmanager
def _explaining_unknown(server: str) -> Iterator[None]:
    try:
        yield
    except Unauthenticated as refusal:
        if not (unknown := _UNKNOWN.get(refusal.reason)):
            raise
        raise Unauthenticated(f"{server} doesn't know {unknown}") from None


async def _saved_players(server: str) -> dict[str, Player]:
    """Whom each token that is kept here signs in, if anybody, the current one first."""
    tokens, found = Tokens(server), dict[str, Player]()
    for token in tokens.read():
        for offered in (token, *tokens.successors(token)):
            with suppress(Unauthenticated, Forbidden):
                async with connect(server, guest=True) as client:
                    found[offered] = await client.sign_in(token=offered)
    return found


async def _stay(server: str, token: str, name: str | None) -> None:
    """Be the player of a token that is kept here, which may be an earlier one."""
    tokens = Tokens(server)
    async with connect(server, guest=True) as client, tokens.lock():
        player = await sign_in_as(client, name, warn, token)
        tokens.keep(token)
        tokens.note_player(player.id)
    say(
        f"You are {words.name_of(player)} on {server}.",
        "This computer was already one of that player's devices, so it wasn't added again.",
    )


async def _check_leaving(server: str, saved: tuple[str, Player] | None, newcomer: Player) -> None:
    """Ask before another player takes the place of one with games. A pipe is never asked."""
    if not (interactive() and saved):
        return
    token, present = saved
    if present.id == newcomer.id:
        return
    async with connect(server, token=token) as client:
        if not await client.games_of(present.id, limit=1):
            return
    name = words.name_of(present)
    say(f"Here you are {name}, whose games won't go with you to another player.")
    if not await agrees("Leave that player behind?"):
        raise KibitzError(f"Nothing was changed: you are still {name}.")
