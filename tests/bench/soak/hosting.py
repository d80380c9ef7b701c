"""Visits by a host and their guests, for a live race or a tournament."""

import asyncio
import contextlib
import random

from kibitz_protocol.errors import WrongState
from tests.support.cases import ALL_WINS

from .crowd import any_name, any_variant, chance, rest
from .playing import play, resign, win

QUICK_WINS = [case for case in ALL_WINS if len(case["moves"]) < 120]


def any_terms():
    boards = random.choice(["open", "sealed"])
    late = boards == "sealed" and chance(0.3)
    return {"countdown_ms": 1000, "time_limit_ms": 30_000, "boards": boards, "late": late}


async def run(crowd, seats, line=None):
    """Each entrant plays until they win, resign or are stopped, and then the race ends."""

    async def enter(seat):
        game = await seat.game()
        if line and chance(0.7):
            await win(crowd, game, line)
        await play(crowd, game, random.randint(20, 80), hints=0.02 * seat.state.hints)
        await resign(game)

    crowd.remember("race", seats[0].id)
    async with asyncio.TaskGroup() as group:
        for seat in seats:
            group.create_task(enter(seat))
    async for _ in seats[0].updates():
        pass


async def seat(clients, race):
    seats = [await client.race(race.id, top=random.choice([10, 100])) for client in clients]
    for one in seats:
        await one.join()
    return seats


async def maybe_end_early(race):
    if chance(0.3):
        await rest(5, 20)
        with contextlib.suppress(WrongState):  # It may be over already.
            await race.end()


async def race(crowd):
    async with crowd.members(6) as clients:
        host, cohost, *_, leaver, unwanted = clients
        terms, variant, line = any_terms() | {"title": any_name()}, any_variant(), None
        if chance(0.2):
            case = random.choice(QUICK_WINS)
            terms |= {"deal": case["deal"], "time_limit_ms": 60_000}
            variant, line = case["variant"], case["moves"]
        audience = random.choice(["public", "public", "link"])
        hosted = await host.create_race(variant, audience=audience, **terms)
        *seats, leaving, _ = await seat(clients, hosted)
        await rest(1, 5)
        await leaving.leave()
        await leaving.close()
        await hosted.remove(unwanted.player.id)
        await hosted.name_cohost(cohost.player.id)
        await seats[1].lock()
        if chance(0.1):
            return await hosted.cancel()
        if chance(0.05):  # They all walk away.
            return
        await seats[1].start()
        await asyncio.gather(run(crowd, seats, line), maybe_end_early(hosted))
        async with crowd.browser(host.token) as browser:
            await browser.fetch(f"/api/races/{hosted.id}/standings.csv")
            if not line:
                await browser.fetch(f"/api/races/{hosted.id}/solution")
        if chance(0.4):
            rematch = await seats[2].rematch()
            seats = await seat([*clients[:3], leaver], rematch)
            await rematch.start()
            await run(crowd, seats)


async def tournament(crowd):
    """A round that its host starts, one at a set time, and a window."""
    async with crowd.members(6) as clients:
        host, cohost, *_, unwanted = clients
        audience = random.choice(["public", "link"])
        hosted = await host.create_tournament(any_name(), audience=audience)
        crowd.remember("tournament", hosted.id)
        places = [await client.tournament(hosted.id) for client in clients]
        for place in places:
            await place.join()
        await hosted.name_cohost(cohost.player.id)
        await hosted.remove(unwanted.player.id)

        first = await hosted.add_round(any_variant(), **any_terms())
        seats = await seat(clients[:5], first)
        await first.start()
        await run(crowd, seats)
        await places[4].leave()
        await places[4].close()
        await places[1].lock()

        # These have deals of their own, since the wait for a proven one could outlast their times.
        terms = {"number": random.randint(1, 32_000), "time_limit_ms": 20_000}
        timed = await places[1].add_round(
            "freecell", starts_at=host.now() + 15_000, countdown_ms=1000, **terms
        )
        async with crowd.browser() as browser:
            await browser.fetch(f"/api/races/{timed.id}/calendar.ics")
        await run(crowd, await seat(clients[:4], timed))
        terms["number"] = random.randint(1, 32_000)
        window = await hosted.add_round("freecell", closes_at=host.now() + 30_000, **terms)
        await run(crowd, await seat(clients[:3], window))

        if chance(0.9):  # The rest are left open.
            await hosted.end()
        async with crowd.browser() as browser:
            await browser.fetch(f"/api/tournaments/{hosted.id}/standings.csv")
