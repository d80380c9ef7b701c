"""Commands about who you are: login and whoami."""

import getpass
import sys

import click

from kibitz_protocol import Profile
from kibitz_protocol.errors import KibitzError, Unauthenticated

from ..client import connect
from ..terminal import words
from .options import Options, command, command_options, run
from .output import say, warn
from .session import Session, session
from .tokens import Tokens


@click.command()
@command_options
@click.pass_context
def login(context: click.Context) -> None:
    """Be the player that you are in a browser or on another machine.

    It asks for the token, or reads it from a pipe. The browser shows it on the page /me.
    """
    if sys.stdin is None:
        token = ""
    elif sys.stdin.isatty():
        token = getpass.getpass("Token (it won't show): ")
    else:
        token = sys.stdin.buffer.readline().decode("utf-8-sig", "replace")
    run(_login(context.ensure_object(Options), token.strip()))


async def _login(options: Options, token: str) -> None:
    if not token:
        raise KibitzError(f"No token was given. Yours is on the page {options.address}/me")
    tokens = Tokens(options.address)
    async with connect(options.address, guest=True) as client, tokens.lock():
        try:
            player = await client.sign_in(token=token, name=options.name)
        except Unauthenticated:
            raise Unauthenticated(f"{client.server} doesn't know that token.") from None
        earlier = tokens.read()
        tokens.keep(token)
    say(f"You are {words.who(player)} on {client.server}.")
    if earlier and earlier[0] != token:
        say(f"Your earlier token is still kept in {tokens.path}.")


@command
@click.option("--token", is_flag=True, help="Print only your token. Keep it secret.")
@click.option("--replace-token", is_flag=True, help="Get a new token, and sign out all else.")
async def whoami(options: Options, token: bool, replace_token: bool) -> None:
    """Show your name, statistics and unfinished games. With --name, rename yourself."""
    async with session(options, playing=options.name is not None) as opened:
        client = opened.client
        if client.player is None:
            raise KibitzError(
                f"You have no player on {client.server} yet. Play a game, choose a name with "
                "--name, or bring a token with: kibitz login"
            )
        if replace_token:
            async with opened.tokens.lock():
                leaked = client.token
                opened.tokens.keep(await client.replace_token(), instead_of=leaked)
            warn("Your token is replaced, and the old one no longer works.")
        if token:
            say(str(client.token))
        else:
            await _show_profile(opened, await client.profile(client.player.id))


async def _show_profile(opened: Session, profile: Profile) -> None:
    say(f"You are {words.who(profile.player)} on {opened.client.server}.")
    say(f"Daily streak: {words.count(profile.streak, 'day')}, at best {profile.best_streak}.")
    for variant, stats in profile.stats.items():
        line = f"{variant}: won {stats.won} of {stats.played}"
        if stats.best_time_ms is not None:
            best = words.clock(stats.best_time_ms, tenths=True)
            line += f", best time {best}, fewest moves {stats.fewest_moves}"
        if stats.played:
            say(f"{line}.")
    for kind, ids in zip(("game", "race"), await opened.client.unfinished(), strict=True):
        for name in ids:
            say(f"Unfinished {kind}: {opened.link(kind, name)}")
