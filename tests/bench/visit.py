"""A first visit in Chromium, on a slow link."""

import asyncio
import shutil
import tempfile
from functools import partial

from playwright.async_api import async_playwright

from tests.browser.newcomer import MOST_BYTES, MOST_SECONDS, SLOW_LINK, first_visit
from tests.support.cases import WINS
from tests.support.club import Visitors
from tests.support.process import ServerProcess
from tests.support.programs import CHROMIUMS

from .report import Failed, line, medians, section, verdict


async def _watched_game(url):
    """It waits for the featured game, since a visitor would find one on a server in use."""
    async with Visitors(url) as visitors:
        peer = await visitors.visitor()
        if not (featured := (await peer.ok("lobby.watch"))["featured"]):
            featured = (await peer.push("lobby", lambda push: push["featured"]))["featured"]
        return featured


async def _visit(chromium, url, path, play, locale="en-GB"):
    address = url + path.format(game=await _watched_game(url))
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        await (await browser.new_page()).goto("about:blank")
        async with asyncio.timeout(60):
            return await first_visit(browser, address, play=play, link=SLOW_LINK, locale=locale)


def visit(runs):
    """Requests, bytes and time to a newcomer's first card, at 150 ms and 1.6 Mbit/s."""
    with section("A first visit at 150 ms and 1.6 Mbit/s"):
        if not (chromium := next(filter(None, map(shutil.which, CHROMIUMS)), None)):
            raise Failed("it needs Chromium")
        ways = {
            "The home page's first card": ("/", False),
            "Home, Play, a card on the table": ("/", True),
            "The same in German": ("/", True, "de-DE"),
            "A link to a live game": ("/game/{game}", False),
        }
        usual = dict.fromkeys(["KIBITZ_BOTS", "KIBITZ_RATE_LIMITS"])
        usual["deals"] = [*WINS.values()] * (30 + runs)
        with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, **usual) as server:

            def trial(*way):
                return asyncio.run(_visit(chromium, server.url, *way))

            found = medians(runs, {name: partial(trial, *way) for name, way in ways.items()})
        for name, figures in found.items():
            line(name, f"{figures['requests']:.0f} requests")
            verdict(f"{name}: received", figures["bytes"] / 1000, " KB", most=MOST_BYTES / 1000)
            verdict(f"{name}: time", figures["seconds"], " s", most=MOST_SECONDS)
