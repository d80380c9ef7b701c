"""Visits by people who play alone, in a daily or in a duel."""

import asyncio
import contextlib
import random

from kibitz_protocol.errors import GameOver
from tests.support.cases import ALL_WINS

from .crowd import any_variant, chance, rest


async def play(crowd, game, moves, *, hints=0.02, undo=True):
    """Random moves at two a second. The clock or a host may end the game at any moment."""
    with contextlib.suppress(GameOver):
        for _ in range(moves):
            await rest(0.2, 0.8)
            hint = await game.hint() if chance(hints) else None
            state = game.state
            if game.over or not state.legal:
                break
            if state.finishable:
                await game.finish()
            elif state.redo and chance(0.5):
                await game.redo()
            else:
                await game.play(hint or random.choice(state.legal))
                if undo and chance(0.05):
                    await game.undo()
            crowd.done["moves"] += 1


async def win(crowd, game, line):
    with contextlib.suppress(GameOver):
        for move in line:
            await rest(0.2, 0.5)
            await (game.finish() if game.state.finishable else game.play(move))
            crowd.done["moves"] += 1


async def resign(game):
    with contextlib.suppress(GameOver):
        await game.resign()


async def look_back(crowd, client, game):
    """What a game's result offers."""
    path = f"/api/games/{game.id}"
    async with crowd.browser(client.token) as browser:
        for part in random.sample(["", "/splits", "/odds", "/timing", "/challenge"], 2):
            await browser.fetch(path + part)
        if chance(0.1):
            for _ in range(30):
                if await browser.fetch(f"{path}/review", 202):
                    crowd.done["reviews"] += 1
                    await browser.fetch(f"{path}/solution", 404)  # It may have found no win.
                    break
                await asyncio.sleep(1)


async def player(crowd):
    async with crowd.member() as client:
        undo, audience = chance(0.9), random.choice(["public"] * 8 + ["link", "nobody"])
        terms = {"undo": undo, "audience": audience}
        if chance(0.05):
            game = await client.start("freecell", number=random.randint(1, 32_000), **terms)
        else:
            game = await client.start(any_variant(), winnable=chance(0.1), **terms)
        await play(crowd, game, random.randint(10, 80), undo=undo)
        if chance(0.7):  # The rest are abandoned.
            await resign(game)
            await look_back(crowd, client, game)
            if audience == "public":
                crowd.remember("game", game.id)


async def winner(crowd):
    """Starts part-way along a known win, and plays the rest."""
    case = random.choice(ALL_WINS)
    given = random.randrange(1, len(case["moves"]) - 1)
    async with crowd.member() as client:
        line = " ".join(case["moves"][:given])
        game = await client.start(case["variant"], deal=case["deal"], moves=line)
        await win(crowd, game, case["moves"][given:])
        assert game.state.outcome == "won"
        await look_back(crowd, client, game)


async def daily_player(crowd):
    """Some follow the hints, which often wins."""
    led = chance(0.1)
    async with crowd.member() as client:
        daily = await client.daily("klondike-draw1" if led else any_variant(), top=10)
        if daily.state.closes_at - client.now() > 5000:
            game = await daily.game()
            await play(crowd, game, 200 if led else random.randint(10, 80), hints=led or 0.02)
            if chance(0.8):
                await resign(game)
        await rest(1, 5)


async def duellist(crowd):
    """Some give up the wait, some race the house bot, and some walk away from their game."""
    async with crowd.member() as client:
        if notices := await client.unread_notices():
            crowd.done["notices"] += len(notices)
            await client.read_notices(notices[-1].id)
        if chance(0.1):
            seek = client.house_race(any_variant(), pace=random.choice(["easy", "fair", "quick"]))
        else:
            seek = client.duel(any_variant())
        try:
            race = await asyncio.wait_for(seek, random.choice([1, 30, 30, 30]))
        except TimeoutError:
            return await rest(1, 2)
        crowd.remember("race", race.id)
        await play(crowd, game := await race.game(), random.randint(0, 60), hints=0, undo=False)
        if chance(0.9):
            await resign(game)
        await rest(1, 3)
