"""Commands for an operator. They work on the database, and running servers soon follow."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import click

from kibitz_protocol.errors import NotFound
from kibitz_protocol.notation import read_name

from ..clock import wall_clock
from ..contests import steps
from ..contests.writer import Writers
from ..ids import is_id
from ..players.accounts import Accounts
from ..store import Database, games, open_as_it_is, open_database
from .options import read_settings, run, setting_options

database_option = setting_options("database_url")


@asynccontextmanager
async def existing(url: str) -> AsyncIterator[Database]:
    """A database of this release. A command never makes one, or migrates it under its servers."""
    database = await open_as_it_is(url)
    try:
        yield database
    finally:
        await database.close()


def _id(text: str) -> str:
    """An id, given as such or as the link to its page."""
    return text.strip().rstrip("/").rpartition("/")[2]


@click.command()
@database_option
def migrate(**given: str | None) -> None:
    """Create the database, or bring it up to this release. A server does this too as it starts.

    A SQLite file is first copied to one beside it. Servers of an earlier release can't write to
    the database afterwards.
    """

    async def work(url: str) -> None:
        database = await open_database(url)
        await database.close()
        click.echo(f"The {database.name} is up to date.")

    run(work(read_settings(given).database_url))


@click.command()
@click.argument("game")
@click.option("--undo", is_flag=True, help="Put the result back.")
@database_option
def disqualify(game: str, undo: bool, **given: str | None) -> None:
    """Take a race game's result out of its standings, and stop it. GAME is its id or link."""

    async def work(url: str) -> None:
        async with existing(url) as database:
            (found,) = await database.read(games.load, [_id(game)]) if is_id(_id(game)) else [None]
            if not found or not (row := found.row).race:
                raise NotFound(
                    "No game in a race has that id. The standings' CSV lists them.", "no_race_game"
                )
            status = "in" if undo else "disqualified"
            step = partial(steps.set_status, player=row.player.id, status=status)
            await Writers(database, wall_clock).races.change(row.race, step, row.player.id)
            where = "back on" if undo else "off"
            click.echo(f"{row.player.name!r} is {where} the board of race {row.race}.")

    run(work(read_settings(given).database_url))


@click.command()
@click.argument("player")
@click.argument("name")
@database_option
def rename(player: str, name: str, **given: str | None) -> None:
    """Give a player another name. PLAYER is their id, or the link to their profile."""
    try:
        name = read_name(name)
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint="NAME") from None

    async def work(url: str) -> None:
        async with existing(url) as database:
            accounts = Accounts(database, wall_clock)
            before = (await accounts.find(_id(player))).player
            await accounts.rename(before.id, name, everywhere=True)
            click.echo(f"{before.name!r} is now {name!r}.")

    run(work(read_settings(given).database_url))


@click.command()
@click.argument("player")
@click.option("--undo", is_flag=True, help="Lift the ban.")
@database_option
def ban(player: str, undo: bool, **given: str | None) -> None:
    """Sign a player out, keep them out, and take them out of unfinished races.

    PLAYER is their id, or the link to their profile.
    """

    async def work(url: str) -> None:
        async with existing(url) as database:
            accounts = Accounts(database, wall_clock)
            found = (await accounts.find(_id(player))).player
            await accounts.ban(found.id, not undo)
            if not undo:
                await Writers(database, wall_clock).withdraw(found)
            click.echo(f"{found.name!r} is {'no longer ' if undo else ''}banned.")

    run(work(read_settings(given).database_url))


COMMANDS = (migrate, disqualify, rename, ban)
