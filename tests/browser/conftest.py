"""A server and a Chromium for each module, and visitors and players for each test."""

from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from kibitz_client import connect
from tests.browser.visitor import Visitor
from tests.support.cases import WINS
from tests.support.club import Visitors
from tests.support.forks import ForkedServer
from tests.support.programs import CHROMIUMS, program

PATIENCE_MS = 30_000
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its dailies and other proven deals are those of `WINS`."""
    with ForkedServer(tmp_path_factory.mktemp("server"), [*WINS.values()] * 8) as running:
        yield running


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def chromium():
    path = program(*CHROMIUMS, install="sudo apt-get install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        await browser.close()


@pytest.fixture(scope="module")
def idle():
    """Plain visitors that a test has done with, by `phone`. A new one takes a second to make."""
    return {False: [], True: []}


@pytest_asyncio.fixture(loop_scope="module")
async def visit(chromium, idle, request):
    """Opens a browser with storage of its own, as `player` if given. Console errors fail the test.

    A test that tampers with the page, or passes options, gets one that is never used again.
    The module's `server` is started only for a visitor who has no other `base_url`.
    """
    visitors = []

    async def visit(path=None, player=None, *, phone=False, tamper=False, **options):
        pool = [] if tamper or options else idle[phone]
        if pool:
            visitor = pool.pop()
        else:
            url = options.get("base_url") or request.getfixturevalue("server").url
            usual = {"base_url": url, "reduced_motion": "reduce", "locale": "en-GB"}
            usual["service_workers"] = "block"  # One would hide requests from a test's routes.
            context = await chromium.new_context(**usual | (PHONE if phone else DESKTOP) | options)
            context.set_default_timeout(PATIENCE_MS)
            page = await context.new_page()
            visitor = Visitor(page, await context.new_cdp_session(page) if phone else None)
            if player or not path:
                await visitor.leave()
        visitors.append((visitor, pool))
        if player:
            await visitor.page.evaluate(
                "(key) => { localStorage['kibitz.token'] = key }", player.token
            )
        if path:
            await visitor.open(path)
        return visitor

    yield visit
    errors = []
    for visitor, pool in visitors:
        errors += visitor.errors
        if any(pool is kept for kept in idle.values()):
            await visitor.leave()
            pool.append(visitor)
        else:
            await visitor.page.context.close()
    assert errors == []


@pytest_asyncio.fixture(loop_scope="module")
async def browse(club, visit):
    """As `visit`, at the module's `club`. Each page is closed before the club is."""
    opened = []

    async def browse(*arguments, **options):
        opened.append(await visit(*arguments, base_url=club.url, **options))
        return opened[-1]

    yield browse
    for visitor in opened:
        for page in visitor.page.context.pages:
            await page.close()


@pytest_asyncio.fixture(loop_scope="module")
async def player(server):
    """Makes a player on the client library."""
    async with AsyncExitStack() as stack:
        yield lambda name="Ada", **more: stack.enter_async_context(
            connect(server.url, **{"name": name} | more)
        )


@pytest_asyncio.fixture(loop_scope="module")
async def peer(server):
    """Makes a player on a bare connection, which watches only what it is told to."""
    async with Visitors(server.url) as visitors:
        yield lambda name=None, **hello: visitors.player(name=name, **hello)


@pytest.fixture
def table(visit, player):
    """Deals a case, plays its first moves, and opens it in its player's browser.

    `before` is given the page first.
    """

    async def table(case, moves=0, *, before=None, **options):
        ada = await player()
        game = await ada.start(case["variant"], deal=case["deal"], audience="link")
        for move in case["moves"][:moves]:
            await game.play(move)
        visitor = await visit(None, ada, **{"tamper": bool(before)} | options)
        if before:
            await before(visitor.page)
        await visitor.open(f"/game/{game.id}")
        await visitor.sees(game.state.piles)
        return visitor, game

    return table
