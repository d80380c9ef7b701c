"""The `kibitz-server` command."""

import asyncio
import atexit
import gc
import os
import signal
import threading

import click
import structlog

from .. import logs
from ..collector import Collector
from ..settings import Settings
from ..tasks import repeat
from . import moderation, tools, transfer
from .admin import migrate
from .compact import compact
from .export import export
from .options import read_settings, run, setting_options

STOP_SECONDS = 15
log = structlog.get_logger()


@click.group(invoke_without_command=True, context_settings={"max_content_width": 100})
@click.version_option(package_name="kibitz")
@setting_options(*Settings.model_fields)
@click.pass_context
def main(context: click.Context, /, **given: str | None) -> None:
    """Serve Kibitz: the browser client, the WebSocket and the HTTP API, on one port."""
    atexit.register(gc.freeze)  # Collecting every module's objects would only delay the exit.
    if context.invoked_subcommand is None:
        settings = read_settings(given)
        logs.configure(settings.log_level)
        run(_serve(settings))


async def _serve(settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    signals = (signal.SIGINT, signal.SIGTERM)

    def on_signal(*_: object) -> None:
        for number in signals:  # A second signal must not cut the shutdown short.
            signal.signal(number, signal.SIG_IGN)
        # A thread, since a database that hangs could hold up the loop, or outlast a cancellation.
        last_resort = threading.Timer(STOP_SECONDS, _give_up)
        last_resort.daemon = True
        last_resort.start()
        loop.call_soon_threadsafe(stop.set)

    for number in signals:
        signal.signal(number, on_signal)

    from ..web.server import serve  # The other commands start faster without aiohttp.
    from .greeting import greet

    async with serve(settings) as (services, sockets, url):
        collector = Collector(lambda: sockets.count + len(services.game_cache.games))
        greet(settings, url, services.database.name)
        log.info("serving", url=url, database=services.database.name)
        collecting = asyncio.create_task(repeat(collector.tick))
        services.superseded.add_done_callback(on_signal)
        await stop.wait()
        collecting.cancel()
        log.info("stopping")
    if services.superseded.done():
        raise services.superseded.result()


def _give_up() -> None:
    """Nothing acknowledged is lost by this, and the workers end with their pipes."""
    log.warning("stopped without waiting for the database")
    os._exit(0)


for command in (
    migrate,
    *moderation.COMMANDS,
    *tools.COMMANDS,
    *transfer.COMMANDS,
    compact,
    export,
):
    main.add_command(command)
