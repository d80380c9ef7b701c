"""Commands for being one player in several places: login, pair and devices."""

import getpass
import platform
import re
import sys

import click

from kibitz_protocol import Player
from kibitz_protocol.errors import KibitzError, NotFound, Unauthenticated
from kibitz_protocol.notation import quote

from ..address import origin, pasted
from ..client import connect
from ..terminal import words
from ..times import when
from .keyboard import agrees, interactive
from .options import Options, command, command_options, run
from .output import say, show_qr
from .session import Session, session
from .tokens import Tokens

_CODE = re.compile(r"\w{5}\W?\w{5}")
_PAIRING = "/me#pair="


@click.command()
@click.argument("code", nargs=-1)
@command_options
@click.pass_context
def login(context: click.Context, code: tuple[str, ...]) -> None:
    """Be the player that you are in a browser or on another machine.

    CODE, or its link, comes from `kibitz pair` or the browser's page /me. Without one, it asks for
    your token, or reads it from a pipe.
    """
    if code or sys.stdin is None:
        typed = " ".join(code)
    elif sys.stdin.isatty():
        typed = getpass.getpass("Code or token (it won't show): ")
    else:
        typed = sys.stdin.buffer.readline().decode("utf-8-sig", "replace")
    run(_login(context.ensure_object(Options), typed.strip(), by_code=bool(code)))


async def _login(options: Options, typed: str, *, by_code: bool) -> None:
    if not typed:
        raise KibitzError(f"No token was given. Yours is on the page {options.address}/me")
    if _PAIRING in typed:
        options.server, typed, by_code = origin(typed), typed.partition(_PAIRING)[2], True
    by_code = by_code or bool(_CODE.fullmatch(typed))
    tokens = Tokens(options.address)
    async with connect(options.address, guest=True) as client:
        if by_code:  # It works once, so ask before spending it.
            await _check_leaving(tokens, client.server, None)
        async with tokens.lock():
            try:
                if by_code:
                    label = f"Terminal on {platform.system().replace('Darwin', 'macOS')}"
                    await client.sign_in(code=pasted(typed), device=label)
                else:
                    await client.sign_in(token=typed)
            except Unauthenticated:
                raise Unauthenticated(
                    f"{client.server} doesn't know that code. A code works once, for ten minutes."
                    if by_code
                    else f"{client.server} doesn't know that token."
                ) from None
            if not by_code:
                await _check_leaving(tokens, client.server, client.player)
            earlier = tokens.read()
            tokens.keep(str(client.token))
        player = await client.sign_in(name=options.name)
    say(f"You are {words.who(player)} on {client.server}.")
    if earlier and earlier[0] != client.token:
        say(f"Your earlier token is still kept in {tokens.path}.")


async def _check_leaving(tokens: Tokens, server: str, newcomer: Player | None) -> None:
    """Ask before another player takes the place of one with games. A pipe is never asked."""
    if not (interactive() and (kept := tokens.read())):
        return
    async with connect(server, guest=True) as client:
        try:
            saved = await client.sign_in(token=kept[0])
        except Unauthenticated:
            return
        if (newcomer and newcomer.id == saved.id) or not await client.games_of(saved.id, limit=1):
            return
    say(f"Here you are {words.who(saved)}, whose games won't go with you to another player.")
    if not await agrees("Leave that player behind?"):
        raise KibitzError(f"Nothing was changed: you are still {words.who(saved)}.")


def _need_player(opened: Session) -> Player:
    if opened.client.player is None:
        raise KibitzError(
            f"You have no player on {opened.client.server} yet. Play a game, or bring a player "
            "here with: kibitz login CODE"
        )
    return opened.client.player


@command
async def pair(options: Options) -> None:
    """Get a code with which a phone, a browser or another terminal becomes you."""
    async with session(options, playing=options.name is not None) as opened:
        player, server = _need_player(opened), opened.client.server
        code, expires_at = await opened.client.pair()
        if options.full_screen:
            show_qr(server + _PAIRING + code)
        # Few lines, so that the QR code stays whole on a screen of 24.
        say(f"Code: {code}. It makes one device {words.who(player)}, until {when(expires_at)}.")
        say(f"In a browser: {server}{_PAIRING}{code}")
        say(f"In a terminal: kibitz login {code} --server {server}")


@command
@click.option("--sign-out", metavar="ID", help="Sign out the device with this id.")
async def devices(options: Options, sign_out: str | None) -> None:
    """List where you are signed in, or sign one device out."""
    async with session(options) as opened:
        _need_player(opened)
        listed = await opened.client.devices()
        if sign_out is None:
            for one in listed:
                used = "this one" if one.current else f"last used about {when(one.used_at)}"
                say(f"{one.id}  added {when(one.added_at)}, {used}: {one.label or 'Unnamed'}")
            return
        if not (chosen := next((one for one in listed if one.id == pasted(sign_out)), None)):
            raise NotFound(f"You have no device {quote(sign_out)}. List them with: kibitz devices")
        await opened.client.remove_device(chosen.id)
        say(f"Signed out: {chosen.label or 'Unnamed'}")
