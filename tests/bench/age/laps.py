"""Laps of every route and request, and the check that none is left out."""

import asyncio

from kibitz_server.services import open_services
from kibitz_server.settings import Settings
from kibitz_server.web.app import build
from kibitz_server.web.handlers import HANDLERS
from kibitz_server.web.limits import Limiter
from kibitz_server.web.sockets import Sockets

from .. import servers
from . import routes, sockets


def run(visits, laps):
    """The visits take turns at each script, and at going first.

    The renames come last, since what they leave to a chore would slow the requests after them.
    """
    for scripts in (*routes.SCRIPTS, *sockets.SCRIPTS), (sockets.renaming,):
        for lap in range(laps):
            for script in scripts:
                for visit in visits[:: -1 if lap % 2 else 1]:
                    visit.fresh_start()
                    script(visit)


def untried(visit):
    """The server's routes and requests that the visit hasn't timed."""
    requests = {kind.model_fields["type"].default for kind in HANDLERS}
    return sorted((asyncio.run(_routes()) | requests) - {name for name, _ in visit.waits})


async def _routes():
    with servers.scratch() as folder:
        quiet = {"bots": 0, "reserve": 0, "pack": False}
        settings = Settings(database_url=f"sqlite:///{folder}/kibitz.db", **quiet)
        async with open_services(settings) as services:
            limiter = Limiter(settings)
            found = build(services, limiter, Sockets(services, limiter, 1)).router.routes()
            return {
                f"{one.method} {one.resource.canonical}" for one in found if one.method != "HEAD"
            }
