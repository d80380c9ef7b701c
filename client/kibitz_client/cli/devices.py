"""Commands for being one player in several places: pair, key and devices."""

import click

from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.notation import quote

from ..address import pasted
from ..shared import words
from ..shared.schedule import when
from .groups import kibitz
from .keyboard import agrees, interactive
from .login import PAIRING
from .options import Options, command
from .output import say, show_qr, warn
from .session import session


@command(kibitz)
async def pair(options: Options) -> None:
    """Get a code with which a phone, a browser or another terminal becomes you."""
    async with session(options, playing=options.name is not None) as opened:
        player, server = opened.existing_player(), opened.client.server
        code, expires_at = await opened.client.pair()
        if options.full_screen:
            show_qr(server + PAIRING + code)
        # Few lines, so that the QR code stays whole on a screen of 24.
        say(f"Code: {code}. It makes one device {words.who(player)}, until {when(expires_at)}.")
        say(f"In a browser: {server}{PAIRING}{code}")
        say(f"In a terminal: kibitz login {code} --server {server}")


@command(kibitz)
@click.option("--replace", is_flag=True, help="End the recovery key that you have, without asking.")
async def key(options: Options, replace: bool) -> None:
    """Make a recovery key, which signs you in even with no device left.

    It is shown only once. Nothing else goes to standard output, so you can save it to a file.
    """
    async with session(options, playing=options.name is not None) as opened:
        client, player = opened.client, opened.existing_player()
        if (made := await client.key_created_at()) is not None and not replace:
            exists = f"You made a recovery key on {when(made)}, and a new one ends it."
            if not interactive():
                raise KibitzError(f"{exists} To make one anyway, add --replace.")
            if not await agrees(f"{exists} Make a new one?"):
                raise KibitzError("Nothing was changed: that recovery key still works.")
        say(await client.create_key())
        warn(f"Keep this recovery key secret: whoever has it plays as {words.who(player)}.")
        warn(f"It isn't shown again. To use it: kibitz login --server {client.server}")


@command(kibitz)
@click.option("--sign-out", metavar="ID", help="Sign out the device with this id.")
async def devices(options: Options, sign_out: str | None) -> None:
    """List where you are signed in, or sign one device out."""
    async with session(options) as opened:
        opened.existing_player()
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
