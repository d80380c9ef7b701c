"""Runs `kibitz-server` with short days, and a route, `/soak`, for what only its process knows."""

import asyncio
import functools
import os
import sys
from datetime import date

from aiohttp import web

from kibitz_server.cli import main
from kibitz_server.clock import wall_clock
from kibitz_server.contests.calendar import ONE_DAY, Calendar
from kibitz_server.web import server
from kibitz_server.web.handlers import HANDLERS

unused = set()
"""The socket's requests and the HTTP routes that have yet to succeed."""


def noting(name, handler):
    unused.add(name)

    @functools.wraps(handler)
    async def noted(*arguments, **parts):
        reply = await handler(*arguments, **parts)
        unused.discard(name)
        return reply

    return noted


def name_of(route):
    return f"{route.method} {route.resource.canonical}"


async def note_route(request, response):
    if response.status in (101, 200):
        unused.discard(name_of(request.match_info.route))


def probed(build):
    def build_probed(services, *others):
        async def report(request):
            races = services.races.loaded.values()
            counts = {
                "blocks": sys.getallocatedblocks(),
                "tasks": len(asyncio.all_tasks()),
                "games": len(services.game_cache.games),
                "entrants": sum(len(one.standings.entries) for one in races),
                "contests": len(services.races.loaded) + len(services.tournaments.loaded),
            }
            return web.json_response({"counts": counts, "unused": sorted(unused)})

        app = build(services, *others)
        unused.update(name_of(route) for route in app.router.routes() if route.method != "HEAD")
        app.on_response_prepare.append(note_route)
        app.router.add_get("/soak", report)
        return app

    return build_probed


def shorten_days(day_ms):
    """Begin a new day of dailies this often, from now. The clock keeps its usual speed.

    An unfinished daily holds every entrant in memory. With days of 24 hours that would rise all
    through the run, and the soak would never see whether it is let go.
    """
    first, began = date.today(), wall_clock()
    Calendar.today = lambda calendar: first + (calendar._clock() - began) // day_ms * ONE_DAY
    Calendar.start = lambda calendar, day: began + (day - first).days * day_ms


def run():
    shorten_days(int(os.environ["SOAK_DAY_MS"]))
    for kind, handler in HANDLERS.items():
        HANDLERS[kind] = noting(kind.model_fields["type"].default, handler)
    server.build = probed(server.build)
    main()


if __name__ == "__main__":
    run()
