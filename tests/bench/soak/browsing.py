"""Visits over HTTP alone: the browser's pages and files, and what those pages look up."""

import random
import re
from datetime import date, timedelta

from kibitz_server.web import files
from kibitz_server.web.languages import Languages
from kibitz_server.web.pages import PAGES

from .crowd import NAMES, REMEMBERED, any_variant, chance, rest

LANGUAGES = Languages(files.folder()).tags
SUBJECTS = {"game": "game", "beat": "game", "race": "race", "tournament": "tournament"}
"""What the id in a page's address is of, where that isn't a player."""
INSTALLING = (
    "/app.webmanifest",
    "/worker.js",
    "/favicon.ico",
    "/apple-touch-icon.png",
    "/apple-touch-icon-precomposed.png",
    "/static/icon.svg",
)
LOOKUPS = (
    "/api/asyncapi.json",
    "/api/replays",
    "/api/tournaments",
    "/api/tournaments/{tournament}",
    "/api/races/{race}?player={player}",
    "/api/races/{race}?following=true",
    "/api/games/{game}",
    "/api/daily/{variant}?limit={limit}",
    "/api/daily/{variant}?bots=true",
    "/api/daily/{variant}/days",
    "/api/daily/{variant}/week",
    "/api/daily/{variant}/month?limit={limit}",
    "/api/ratings/{variant}",
    "/api/players?name={name}",
    "/api/players/{player}",
    "/api/players/{player}/games?limit={limit}",
    "/api/players/{player}/games.jsonl",
    "/api/players/{player}/races",
    "/api/players/{player}/runs",
    "/api/players/{player}/tournaments",
    "/api/players/{player}/ratings/{variant}",
    "/api/qr.svg?link=https://example.org/race/{race}",
)


async def visitor(crowd):
    """Follows a shared link to any page, in any language, sometimes with nothing cached."""
    language, page = random.choice(LANGUAGES), random.choice(list(PAGES))
    subject = await crowd.recall(SUBJECTS.get(page.split("/")[1], "player"))
    shared = {
        "lang": random.choice(LANGUAGES),
        "by": await crowd.recall("player"),
        "date": str(date.today() + timedelta(random.randint(-1, 1))),
    }
    async with crowd.browser(language=language) as browser:
        html = await browser.fetch(page.format(id=subject, variant=any_variant()), params=shared)
        needed = re.findall(r'"(/static/[^"]+)"', html.decode())
        for path in needed if chance(0.1) else random.sample(needed, 3):
            await browser.fetch(path)
        await browser.fetch(random.choice(INSTALLING))
        for part in ("site", "variants", "refusals"):
            await browser.fetch(f"/api/{part}?lang={language}")
        await browser.fetch(f"/mistyped/{random.random()}", 404)
        await rest(1, 15)  # The server may close the idle connection first.


async def reader(crowd):
    """Looks up standings, profiles and lists."""
    async with crowd.member() as client, crowd.browser(client.token) as browser:
        for lookup in random.sample(LOOKUPS, 6):
            path = lookup.format(
                **{kind: await crowd.recall(kind) for kind in REMEMBERED},
                variant=any_variant(),
                name=random.choice(NAMES),
                limit=random.randint(1, 100),
            )
            unproved = [503] if lookup.startswith("/api/daily/{variant}?") else []
            await browser.fetch(path, *unproved)
            await rest(1, 3)
