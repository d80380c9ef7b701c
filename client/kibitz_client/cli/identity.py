"""Commands about your player: whoami, preferences, pair, key and devices."""

import click

from kibitz_protocol import Profile
from kibitz_protocol.errors import KibitzError, NotFound
from kibitz_protocol.notation import count, quote

from ..address import pasted
from ..shared import duel_words, words
from ..shared.schedule import when
from .groups import kibitz
from .keyboard import agrees, interactive
from .login import PAIRING
from .notice_lines import mention_unread
from .options import Options, command
from .output import say, show_qr, warn
from .session import Session, open_session


@command(kibitz)
@click.option("--token", is_flag=True, help="Print only this device's token. Keep it secret.")
@click.option(
    "--replace-token",
    is_flag=True,
    help="Get a new token, sign out every other device, and end your recovery key.",
)
async def whoami(options: Options, token: bool, replace_token: bool) -> None:
    """Show your name, statistics, ratings and unfinished games. With --name, rename yourself."""
    async with open_session(options, playing=options.name is not None, links=not token) as session:
        client, player = session.client, session.existing_player()
        if replace_token:
            await session.replace_token()
            warn("Your token is replaced, and every other device is signed out.")
            warn("You now have no recovery key. Make one with: kibitz key")
        if token:
            say(str(client.token))
        else:
            await _show_profile(session, await client.profile(player.id))
            await mention_unread(session)


@command(kibitz)
@click.option(
    "--audience", type=click.Choice(list(words.AUDIENCES)), help="Who may watch your new games."
)
@click.option("--bot", metavar="NAME", help="Those of the bot that `kibitz bot` runs by this name.")
async def preferences(options: Options, audience: str | None, bot: str | None) -> None:
    """Show or change the choices that follow you to all your devices."""
    playing = bool(audience or options.name)
    async with open_session(options, playing=playing, bot=bot, links=False) as session:
        if bot and not session.client.player:
            raise NotFound(f"No bot called {quote(bot)} has played on this server from here.")
        player = session.existing_player()
        chosen = (await session.client.preferences(audience=audience)).audience
        who = words.AUDIENCES.get(chosen, chosen)
        say(f"Who may watch new games of {words.name_of(player)}: {who} (--audience {chosen}).")


async def _show_profile(session: Session, profile: Profile) -> None:
    say(f"You are {words.name_of(profile.player)} on {session.client.server}.")
    say(f"Daily streak: {count(profile.streak, 'day')}, at best {profile.best_streak}.")
    for variant, stats in profile.stats.items():
        line = f"{variant}: won {stats.won} of {stats.played}"
        if stats.best_time_ms is not None:
            best = words.clock(stats.best_time_ms, tenths=True)
            line += f", best time {best}, fewest moves {stats.fewest_moves}"
        if stats.played:
            say(f"{line}.")
    for variant, rating in profile.ratings.items():
        say(f"Rating at {variant}: {duel_words.rating_summary(rating)}.")
    runs = {run.id: run for run in await session.client.runs_of(profile.player.id)}
    for kind, ids in zip(("game", "race"), await session.client.unfinished(), strict=True):
        for name in ids:
            if name not in runs:
                say(f"Unfinished {kind}: {session.link(kind, name)}")
    for run in runs.values():
        say(f"Waiting for a rival at {run.variant}: {session.link('race', run.id)}")


@command(kibitz)
async def pair(options: Options) -> None:
    """Get a code with which a phone, a browser or another terminal becomes you."""
    async with open_session(options, playing=options.name is not None) as session:
        player, server = session.existing_player(), session.address
        code, expires_at = await session.client.pair()
        if options.full_screen:
            show_qr(server + PAIRING + code)
        # Few lines, so that the QR code stays whole on a screen of 24.
        say(f"Code: {code}. It makes one device {words.name_of(player)}, until {when(expires_at)}.")
        say(f"In a browser: {server}{PAIRING}{code}")
        say(f"In a terminal: kibitz login {code} --server {server}")


@command(kibitz)
@click.option("--replace", is_flag=True, help="End the recovery key that you have, without asking.")
async def key(options: Options, replace: bool) -> None:
    """Make a recovery key, which signs you in even with no device left.

    It is shown only once. Nothing else goes to standard output, so you can save it to a file.
    """
    async with open_session(options, playing=options.name is not None) as session:
        client, player = session.client, session.existing_player()
        if (made := await client.key_created_at()) is not None and not replace:
            exists = f"You made a recovery key on {when(made)}, and a new one ends it."
            if not interactive():
                raise KibitzError(f"{exists} To make one anyway, add --replace.")
            if not await agrees(f"{exists} Make a new one?"):
                raise KibitzError("Nothing was changed: that recovery key still works.")
        say(await client.create_key())
        warn(f"Keep this recovery key secret: whoever has it plays as {words.name_of(player)}.")
        warn(f"It isn't shown again. To use it: kibitz login --server {session.address}")


@command(kibitz)
@click.option("--sign-out", metavar="ID", help="Sign out the device with this id.")
async def devices(options: Options, sign_out: str | None) -> None:
    """List where you are signed in, or sign one device out."""
    async with open_session(options, links=False) as session:
        session.existing_player()
        listed = await session.client.devices()
        if sign_out is None:
            for one in listed:
                used = "this one" if one.current else f"last used about {when(one.used_at)}"
                say(f"{one.id}  added {when(one.added_at)}, {used}: {one.label or 'Unnamed'}")
            return
        if not (chosen := next((one for one in listed if one.id == pasted(sign_out)), None)):
            raise NotFound(f"You have no device {quote(sign_out)}. List them with: kibitz devices")
        await session.client.remove_device(chosen.id)
        say(f"Signed out: {chosen.label or 'Unnamed'}")
