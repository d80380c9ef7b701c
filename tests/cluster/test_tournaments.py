"""A tournament whose people are on two servers, one of which is killed after each step."""

import asyncio
import time

from tests.support.cases import WIN


async def test_every_step_outlives_its_server_and_is_felt_on_the_other(service, east, west):
    hal = await east.player(name="Hal")
    cup = (await hal.ok("tournament.create", title="Cup"))["tournament"]["id"]
    ada, bo, troll = [await west.player(name=name) for name in ("Ada", "Bo", "Troll")]
    terms = {"variant": "klondike", "deal": WIN["deal"], "countdown_ms": 1000}

    async def then_die(verb, **fields):
        """The server is killed with the request in hand. Sent again, it takes effect once."""
        host = await east.player(token=hal.token)
        first = asyncio.create_task(host.ask(f"tournament.{verb}", tournament=cup, **fields))
        await host.socket.ping()
        service.servers[0].kill()
        await asyncio.gather(first, return_exceptions=True)
        await service.restart(service.servers[0])
        host = await east.player(token=hal.token)
        return await host.ok(f"tournament.{verb}", tournament=cup, **fields)

    joins = (one.ok("tournament.join", tournament=cup) for one in (ada, bo, troll))
    added = hal.ok("tournament.round", tournament=cup, **terms)
    race = (await asyncio.gather(added, *joins))[0]["race"]["id"]
    await hal.push("tournament", lambda one: (one["tournament"]["members"], one["away"]) == (3, []))
    await hal.ok("race.start", race=race)
    await ada.ok("race.watch", race=race)
    await ada.play((await ada.push("event"))["game"], WIN["moves"])

    await then_die("remove", player=troll.player["id"])
    closes_at = round(time.time() * 1000) + 3_600_000
    window = (await then_die("round", **terms, closes_at=closes_at, key="k"))["race"]["id"]
    await troll.refused("forbidden", "race.join", race=window)
    await bo.play((await bo.ok("race.join", race=window))["game"]["id"], WIN["moves"][:3])
    final = (await then_die("end"))["tournament"]
    lines = [(one["player"]["name"], one["rounds"]) for one in final["standings"]]
    assert (final["state"], lines) == ("finished", [("Ada", [2, None]), ("Bo", [0, 1])])
    await ada.push("tournament", lambda push: push["tournament"] == final)
