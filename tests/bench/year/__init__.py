"""A year of a busy server's data, for a database of either kind.

Every game opens, and every result agrees with its game. The same size always gives the same data,
apart from its dates, which end today.
"""

from functools import partial

import asyncpg
from alembic import command
from alembic.config import Config

from kibitz_server.clock import wall_clock
from kibitz_server.store import locate, migrate, totals

from . import hosted, moderation, solo
from .dailies import Dailies
from .duels import Duels
from .people import MODERATOR, NEWCOMER, VETERAN, token_of
from .sizes import NEW, PAGE, YEAR, Size
from .tables import loading
from .world import World

__all__ = ["MODERATOR", "NEW", "NEWCOMER", "PAGE", "VETERAN", "YEAR", "Size", "fill", "token_of"]


async def fill(url, size, *, format_2=False, now=None):
    """Make the tables of an empty database, fill them, and give each one's count of rows.

    With `format_2` it has the second release's schema, and more lone games in place of duels.
    """
    if format_2:
        size = size._replace(duels=0, house=0, open_runs=0)
    database = locate(url)
    try:
        work = partial(_fill, size=size, now=now or wall_clock(), format_2=format_2)
        counts = await database.maintain(work)
        if database.shared:  # As autovacuum would have by now. It can't be in a transaction.
            await _vacuum(url)
        return counts
    finally:
        await database.close()


async def _vacuum(url):
    connection = await asyncpg.connect(url)
    await connection.execute("VACUUM ANALYZE")
    await connection.close()


def _fill(connection, size, now, format_2):
    if format_2:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "kibitz_server.store:migrations")
        command.upgrade(config, "0008")
    else:
        migrate.upgrade(connection, "database")
    with loading(connection) as tables:
        _live_through(World(tables, size, now, format_2))
    if not format_2:
        totals.recount(connection)
    return tables.counts


def _live_through(world):
    dailies, duels = Dailies(world), Duels(world)
    for day in range(world.size.days):
        world.day = day
        world.people.on_day(day)
        dailies.add_day()
        duels.add_day()
        hosted.add_day(world)
        if day == world.size.days - 1:
            duels.add_present()
            hosted.add_present(world)
            solo.add_present(world)
        solo.add_day(world)
    world.people.add_follows()
    world.add_news()
    moderation.add(world)
