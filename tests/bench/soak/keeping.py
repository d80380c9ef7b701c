"""Visits that keep accounts and the site in order: by owners, a moderator and the operator."""

import asyncio
import contextlib
import random
import tempfile
from asyncio.subprocess import PIPE, STDOUT

from kibitz_protocol import requests
from tests.support.process import BIN

from .browsing import LANGUAGES
from .crowd import any_name, any_variant, ask, chance, rest
from .hosting import run, seat
from .playing import play


async def owner(crowd):
    """Changes their name and preferences, and signs other devices in and out."""
    async with crowd.member() as client:
        await ask(client, requests.WatchAccount)
        await client.sign_in(name=any_name())
        await client.preferences(language=random.choice(LANGUAGES))
        (code, _), key = await client.pair(), await client.create_key()
        async with crowd.browser(client.token) as browser:
            await browser.fetch("/api/cookie", method="POST", headers={"Origin": crowd.url})
            await browser.fetch("/api/qr.svg", method="POST", data=f"{crowd.url}/me#{code}")
            await browser.fetch("/api/players/me/export")
        async with crowd.stranger(guest=True) as phone, crowd.stranger(key=key):
            assert (await phone.owner_of(code)).id == client.player.id
            await phone.sign_in(code=code, device="Phone")
            await rest(5, 15)
            other = next(one for one in await client.devices() if not one.current)
            await client.rename_device(other.id, any_name())
            await client.remove_device(other.id)
            await client.replace_token()
        if chance(0.5):
            await ask(client, requests.UnwatchAccount)
        await rest(5, 15)


@contextlib.asynccontextmanager
async def short_race(crowd):
    """A newcomer hosts a race, and plays it against a regular. Gives them both, and the race."""
    async with crowd.stranger(name=any_name()) as newcomer, crowd.member() as regular:
        terms = {"number": random.randint(1, 32_000), "countdown_ms": 1000, "time_limit_ms": 10_000}
        race = await newcomer.create_race("freecell", title=any_name(), **terms)
        seats = await seat([newcomer, regular], race)
        await race.start()
        await run(crowd, seats)
        yield newcomer, regular, race


async def leaver(crowd):
    """Deletes their player, in the middle of a game."""
    async with short_race(crowd) as (client, regular, _):
        await regular.follow(client.player.id)
        await play(crowd, await client.start(any_variant()), 20)
        await client.delete_player(client.player.name)
    await rest(10, 30)


async def moderator(crowd):
    """Acts on a regular's reports about a newcomer, and takes some of that back."""
    async with (
        short_race(crowd) as (suspect, regular, race),
        crowd.stranger(token=crowd.moderator) as client,
        crowd.browser(crowd.moderator) as browser,
    ):
        player, powers = suspect.player.id, client.moderator
        for reason in ("name", "title", "cheating"):
            await regular.report(player, reason, race=None if reason == "name" else race.id)
        for part in ("reports", f"players/{player}", "log"):
            await browser.fetch(f"/api/mod/{part}")
        actions = [
            *await powers.dismiss(player, "name"),
            *await powers.rename(player),
            *await powers.retitle(race.id),
            *await powers.disqualify((await race.game()).id),
            *await powers.ban(player, disqualify=chance(0.5)),
        ]
        await rest(1, 5)
        for action in reversed(actions[random.randrange(len(actions)) :]):
            await powers.undo(action.id)
    await rest(10, 30)


async def command(crowd, *arguments):
    process = await asyncio.create_subprocess_exec(
        BIN / "kibitz-server", *arguments, env=crowd.server.env, stdout=PIPE, stderr=STDOUT
    )
    try:
        said, _ = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    assert process.returncode == 0, said[-500:]


async def appoint_moderator(crowd):
    async with crowd.stranger(name="Moderator") as client:
        await command(crowd, "moderator", client.player.id)
        crowd.moderator = client.token


async def operator(crowd):
    """Monitors the server, and backs it up every five minutes."""
    for _ in range(20):
        async with crowd.browser() as browser:
            await browser.fetch("/healthz")
            await browser.fetch("/metrics")
        await asyncio.sleep(15)
    with tempfile.TemporaryDirectory() as folder:
        await command(crowd, "backup", f"{folder}/backup.db")
