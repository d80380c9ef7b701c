"""What a busy daily race sends to each kind of page, and what that does to a slow link."""

import asyncio
import time
from functools import partial

from . import probes, stores
from .distance import relay
from .report import line, medians, ms, percentile, section, tally, verdict
from .swarm import Refused, many, run

ENTRANTS, PLAYING, PLAIN_GAMES = 120, 20, 12
"""The plain games keep the lobby changing, and one of them is featured."""
SETTLE, COUNTED, TIMED, BITS_A_SECOND = 3, 20, 60, 256_000
TABLE_TOP, LOBBY_TOP, DAILY_TOP = {"top": 8}, {"top": 12}, {"top": 1}
NO_TOP = "not available: the server doesn't know `top`"
DAILIES_SHOWN = ("klondike", "lockout", "freecell", "spider-1suit")


async def _busy_club(swarm, port):
    """Fill the daily but for two who play, and say whether the server knows `top`."""

    async def enter():
        return await (await swarm.player(port)).join_daily()

    async def start():
        return await (await swarm.player(port)).start()

    for seat in await many(ENTRANTS - PLAYING, enter, 10):
        seat.link.close()
    for seat in await many(PLAYING - 2, enter) + await many(PLAIN_GAMES, start):
        swarm.spawn(seat.keep_playing, 1)
    try:
        await seat.link.ask("daily", variant="klondike", **TABLE_TOP)
    except Refused as refusal:
        if refusal.code != "bad_request":
            raise
        return False
    return True


async def _table(swarm, port, top):
    seat = await (await swarm.player(port)).join_daily(**top)
    await seat.link.insist("race.watch", race=seat.race, **top)
    swarm.spawn(seat.keep_playing, 1)
    return seat.link


async def _home(swarm, port, lobby_top, daily_top):
    link = await swarm.player(port)
    featured = (await link.get("lobby.watch", **lobby_top))["featured"]
    for variant in DAILIES_SHOWN:
        race = (await link.get("daily", variant=variant, **daily_top))["race"]["id"]
        await link.insist("race.watch", race=race, **daily_top)
    await link.insist("watch", game=featured)
    return link


async def _traffic(swarm, server):
    port = server.port
    has_top = await _busy_club(swarm, port)
    links = {"client": await _table(swarm, port, {}), "home": await _home(swarm, port, {}, {})}
    if has_top:
        links["our table"] = await _table(swarm, port, TABLE_TOP)
        links["our home"] = await _home(swarm, port, LOBBY_TOP, DAILY_TOP)
    else:
        await _table(swarm, port, {})
    await asyncio.sleep(SETTLE)
    before, began = {name: link.received for name, link in links.items()}, time.monotonic()
    await asyncio.sleep(COUNTED)
    seconds = time.monotonic() - began
    rates = {name: (link.received - before[name]) / seconds for name, link in links.items()}
    return rates | {"troubles": swarm.troubles}


async def _slow_links(swarm, server):
    has_top = await _busy_club(swarm, server.port)
    with relay(server.port, bits_a_second=BITS_A_SECOND) as port:
        thinker = partial(probes.thinker, port=port)
        players = {"plain": partial(thinker, daily=False), "client": partial(thinker, daily=True)}
        if has_top:
            players["our table"] = partial(thinker, daily=True, **TABLE_TOP)
        else:
            await _table(swarm, server.port, {})
        async with probes.probing(swarm.troubles, **players) as found:
            await asyncio.sleep(TIMED)
        # The close frame may still be behind the backlog, so the server is asked.
        dropped = server.metric('drops_total{reason="too_slow"}', absent=0)
    figures = {"dropped": dropped, "troubles": swarm.troubles}
    for name, waits in found.items():
        figures[name, "moves"] = len(waits.during())
        figures |= {(name, rank): percentile(waits.during(), rank) for rank in (50, 95, 100)}
    return figures


def _trial(load):
    with stores.sqlite() as store, store.server() as server:
        return run(TIMED + 90, load, server)


def _report_traffic(found):
    pages = {
        "client": ("To a player who sends no top", 10),
        "our table": ("To our table", 2),
        "home": ("To a lobby watcher who sends no top", 10),
        "our home": ("To our home page", 2),
    }
    for name, (what, most) in pages.items():
        if name in found:
            verdict(what, found[name] / 1000, " KB/s", most=most)
        else:
            line(what, NO_TOP)
    line("Refusals and lost links", tally(found["troubles"]))


def _report_waits(found):
    players = {"plain": "A plain game", "client": "A player with no top", "our table": "Our table"}
    for name, who in players.items():
        if (name, 95) not in found:
            line(who, NO_TOP)
            continue
        waits = ms(*(found[name, rank] for rank in (50, 95, 100)))
        line(f"{who}: median, p95, slowest", f"{waits}, of {found[name, 'moves']:.0f} moves")
        if name != "plain":
            extra = (found[name, 95] - found["plain", 95]) * 1000
            verdict(f"{who}: p95 over a plain game's", extra, " ms", most=100)
    verdict("Closed with 4008", found["dropped"], "", most=0)
    line("Refusals and lost links", tally(found["troubles"]))


def standings(runs):
    """Bytes to each page in a daily of 120, and the wait for `ok` at 256 kbit/s."""
    with section(f"A daily of {ENTRANTS} with {PLAYING} playing: all frames for {COUNTED} s"):
        _report_traffic(medians(runs, {"all": partial(_trial, _traffic)})["all"])
    with section(f"The same daily: the wait for `ok` at {BITS_A_SECOND // 1000} kbit/s"):
        _report_waits(medians(runs, {"all": partial(_trial, _slow_links)})["all"])
