"""Commands about your player: whoami and preferences."""

import click

from kibitz_protocol import Profile
from kibitz_protocol.errors import NotFound
from kibitz_protocol.notation import count, quote

from ..shared import words
from .groups import kibitz
from .options import Options, command
from .output import say, warn
from .session import Session, session


@command(kibitz)
@click.option("--token", is_flag=True, help="Print only this device's token. Keep it secret.")
@click.option(
    "--replace-token",
    is_flag=True,
    help="Get a new token, sign out every other device, and end your recovery key.",
)
async def whoami(options: Options, token: bool, replace_token: bool) -> None:
    """Show your name, statistics and unfinished games. With --name, rename yourself."""
    async with session(options, playing=options.name is not None) as opened:
        client, player = opened.client, opened.existing_player()
        if replace_token:
            await opened.replace_token()
            warn("Your token is replaced, and every other device is signed out.")
            warn("You now have no recovery key. Make one with: kibitz key")
        if token:
            say(str(client.token))
        else:
            await _show_profile(opened, await client.profile(player.id))


@command(kibitz)
@click.option(
    "--audience", type=click.Choice(list(words.AUDIENCES)), help="Who may watch your new games."
)
@click.option("--bot", metavar="NAME", help="Those of the bot that `kibitz bot` runs by this name.")
async def preferences(options: Options, audience: str | None, bot: str | None) -> None:
    """Show or change the choices that follow you to all your devices."""
    async with session(options, playing=bool(audience or options.name), bot=bot) as opened:
        if bot and not opened.client.player:
            raise NotFound(f"No bot called {quote(bot)} has played on this server from here.")
        player = opened.existing_player()
        chosen = (await opened.client.preferences(audience=audience)).audience
        who = words.AUDIENCES.get(chosen, chosen)
        say(f"Who may watch new games of {words.who(player)}: {who} (--audience {chosen}).")


async def _show_profile(opened: Session, profile: Profile) -> None:
    say(f"You are {words.who(profile.player)} on {opened.client.server}.")
    say(f"Daily streak: {count(profile.streak, 'day')}, at best {profile.best_streak}.")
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
