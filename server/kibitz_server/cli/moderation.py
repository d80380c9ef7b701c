"""The operator's commands about players. They work on the database, and servers soon follow."""

import re
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

import click

from kibitz_protocol.moderation import Action
from kibitz_protocol.notation import count, read_name, read_title

from ..clock import wall_clock
from ..community.deletion import Deletion
from ..community.moderation import Moderation
from ..contests.writer import Writers
from ..games.packer import Packer, call_here
from ..players.accounts import Accounts
from ..store import Database, actions
from .admin import database_option, existing
from .options import read_settings, run

T = TypeVar("T")


class Parts(NamedTuple):
    database: Database
    accounts: Accounts
    moderation: Moderation
    deletion: Deletion


def _with_parts(given: dict[str, str | None], work: Callable[[Parts], Awaitable[T]]) -> T:
    async def opened(url: str) -> T:
        async with existing(url) as database:
            accounts, writers = Accounts(database, wall_clock), Writers(database, wall_clock)
            moderation = Moderation(database, accounts, writers, wall_clock)
            packer = Packer(database, call_here, wall_clock)
            deletion = Deletion(database, accounts, writers, packer, wall_clock)
            return await work(Parts(database, accounts, moderation, deletion))

    return run(opened(read_settings(given).database_url))


def _act(
    given: dict[str, str | None], work: Callable[[Moderation], Awaitable[list[Action]]]
) -> None:
    done = _with_parts(given, lambda parts: work(parts.moderation))
    click.echo("\n".join(map(_in_words, done)) or "That was so already, and nothing has changed.")


def _in_words(action: Action) -> str:
    name = repr(action.player.name)
    match action.kind, action.undo:
        case "rename", _ if action.after:
            return f"{action.before!r} is now {action.after!r}."
        case "rename", True:
            return f"{name} may use their earlier name again."
        case "retitle", _:
            now = f"is now {action.after!r}" if action.after else "is gone"
            return f"The title {action.before or ''!r} {now}, in {count(action.contests, 'place')}."
        case "disqualify", undo:
            races = f"race {action.race}" if action.game else count(action.contests, "race")
            return f"{name} is {'back on' if undo else 'off'} the board of {races}."
        case "ban", undo:
            return f"{name} is {'no longer ' if undo else ''}banned."
        case "moderator", undo:
            return f"{name} is {'no longer ' if undo else ''}a moderator."
        case "dismiss", undo:
            return (
                f"The `{action.reason}` reports about {name} are {'open' if undo else 'dismissed'}."
            )
        case "code", _:
            return f"A pairing code was made for {name}."
        case "delete", _:
            return f"The player {action.player.id} is deleted."
    return f"{name} was renamed."


def _id(text: str) -> str:
    """An id, given as such or as the link to its page."""
    link = re.search(r"/(?:player|game|race|tournament)/(\w+)", text)
    return link[1] if link else text.strip()


def _read(reader: Callable[[str], str], text: str, hint: str) -> str:
    try:
        return reader(text)
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint=hint) from None


player_argument = click.argument("player", callback=lambda _, __, text: _id(text))


@click.command()
@player_argument
@click.argument("name")
@database_option
def rename(player: str, name: str, **given: str | None) -> None:
    """Give a player another name. PLAYER is their id, or the link to their profile."""
    name = _read(read_name, name, "NAME")
    _act(given, lambda moderation: moderation.rename(None, player, name))


@click.command()
@click.argument("contest")
@click.argument("title", required=False)
@database_option
def retitle(contest: str, title: str | None, **given: str | None) -> None:
    """Replace or remove the title of a race or a tournament. CONTEST is its id or link."""
    title = _read(read_title, title, "TITLE") if title else None
    _act(given, lambda moderation: moderation.retitle(None, _id(contest), title))


@click.command()
@click.argument("game")
@click.option("--undo", is_flag=True, help="Put the result back.")
@database_option
def disqualify(game: str, undo: bool, **given: str | None) -> None:
    """Take a race game's result out of its standings, and stop it. GAME is its id or link."""
    _act(given, lambda moderation: moderation.disqualify(None, _id(game), undo=undo))


@click.command()
@player_argument
@click.option("--disqualify", "results", is_flag=True, help="Disqualify all their results too.")
@click.option("--undo", is_flag=True, help="Lift the ban. With --disqualify, put the results back.")
@database_option
def ban(player: str, results: bool, undo: bool, **given: str | None) -> None:
    """Sign a player out, keep them out, and hide their name and their titles.

    PLAYER is their id, or the link to their profile.
    """

    async def work(moderation: Moderation) -> list[Action]:
        done = await moderation.ban(None, player, undo=undo)
        if results:
            change = moderation.requalify_all if undo else moderation.disqualify_all
            done += await change(None, player)
        return done

    _act(given, work)


@click.command()
@player_argument
@click.option("--undo", is_flag=True, help="Make them an ordinary player again.")
@database_option
def moderator(player: str, undo: bool, **given: str | None) -> None:
    """Make a player a moderator, whose page is /mod."""
    _act(given, lambda moderation: moderation.appoint(player, undo=undo))


@click.command()
@player_argument
@database_option
def code(player: str, **given: str | None) -> None:
    """Print a pairing code for somebody who has lost every device.

    Whoever has it becomes that player, so first make sure who is asking.
    """
    made = _with_parts(given, lambda parts: parts.moderation.issue_code(player))
    click.echo(f"Their pairing code is {made}")
    click.echo("It works once, for ten minutes, on the page /me or with `kibitz login`.")


@click.command()
@player_argument
@click.option("--yes", is_flag=True, help="Go ahead. It can't be undone.")
@database_option
def delete(player: str, yes: bool, **given: str | None) -> None:
    """Delete a player for good, as they can themselves."""

    async def work(parts: Parts) -> str:
        name = (await parts.accounts.find(player)).unmasked.name
        if not yes:
            raise click.ClickException(
                f"This would delete {name!r}, and their games outside races, for good."
                " Add --yes to go ahead."
            )
        await parts.deletion.delete(player, by=None)
        return name

    click.echo(f"{_with_parts(given, work)!r} is deleted.")


@click.command()
@click.option("--limit", type=click.IntRange(1, 10**6), default=20, help="How many lines to print.")
@database_option
def log(limit: int, **given: str | None) -> None:
    """Print the latest things that moderators and these commands have done, the oldest first."""
    found = _with_parts(given, lambda parts: parts.database.read(actions.page, None, limit))
    for action in reversed(found):
        when = datetime.fromtimestamp(action.at // 1000, UTC)
        who = repr(action.moderator.name) if action.moderator else "the operator"
        undone = " (undone)" if action.undone else ""
        click.echo(f"{action.id}  {when:%Y-%m-%d %H:%M} UTC  {who}: {_in_words(action)}{undone}")


@click.command()
@click.argument("action", type=click.IntRange(1, 2**53))
@database_option
def undo(action: int, **given: str | None) -> None:
    """Take back an action. ACTION is its number in the log."""
    _act(given, lambda moderation: moderation.undo(None, action))


COMMANDS = (moderator, rename, retitle, disqualify, ban, log, undo, code, delete)
