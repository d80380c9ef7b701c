"""`kibitz whoami`."""

import click

from kibitz_protocol import Profile
from kibitz_protocol.errors import KibitzError

from ..terminal import words
from .options import Options, command
from .output import say, warn
from .session import Session, session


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
                "--name, or bring a player here with: kibitz login"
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
