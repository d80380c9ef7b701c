"""Runs `kibitz-server` with one more route, `/soak`, which says what only its process knows."""

import asyncio
import functools
import os
import sys

from aiohttp import web

from kibitz_server.cli import main
from kibitz_server.web import server
from kibitz_server.web.handlers import HANDLERS
from tests.support.launcher import shift_clock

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
            counts = {
                "blocks": sys.getallocatedblocks(),
                "tasks": len(asyncio.all_tasks()),
                "games": len(services.game_cache.games),
                "contests": len(services.races.loaded) + len(services.tournaments.loaded),
            }
            return web.json_response({"counts": counts, "unused": sorted(unused)})

        app = build(services, *others)
        unused.update(name_of(route) for route in app.router.routes() if route.method != "HEAD")
        app.on_response_prepare.append(note_route)
        app.router.add_get("/soak", report)
        return app

    return build_probed


def run():
    shift_clock(float(os.environ["BENCH_CLOCK_SHIFT"]))
    for kind, handler in HANDLERS.items():
        HANDLERS[kind] = noting(kind.model_fields["type"].default, handler)
    server.build = probed(server.build)
    main()


if __name__ == "__main__":
    run()
