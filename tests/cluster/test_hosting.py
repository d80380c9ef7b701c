"""Each of a host's actions, made on one server, felt on the other, and kept through kill -9."""

import asyncio

from kibitz_server.games.verify import verify
from tests.support.cases import DEAD


async def test_each_action_outlives_the_server_that_took_it(service, east, west):
    ada = await east.player(name="Ada")
    bo, troll, cy = [await west.player(name=name) for name in ("Bo", "Troll", "Cy")]
    terms = {"variant": "klondike", "deal": DEAD["deal"], "countdown_ms": 1000}
    race = (await ada.ok("race.create", **terms, late=True, hints=False, title="Ours"))["race"][
        "id"
    ]

    async def then_die(kind, **fields):
        """Sent again after the server's death, it gets its first answer."""
        host = await east.player(token=ada.token)
        # Stopping a game that moves flat out can lose many times, and a client then asks again.
        while (reply := await host.ask(kind, race=race, **fields)).get(
            "reason"
        ) == "still_stopping":
            pass
        assert reply["type"] == "ok", reply
        first = reply["race"]
        service.servers[0].kill()
        await service.restart(service.servers[0])
        again = (await (await east.player(token=ada.token)).ok(kind, race=race, **fields))["race"]
        assert all(again[name] == first[name] for name in ("state", "locked", "entrants", "title"))
        return again

    async def draw_for_ever(player, game):
        seq = 1
        while (reply := await player.ask("move", game=game, seq=seq, move="draw"))["type"] == "ok":
            seq = reply["seq"]
        assert reply["code"] == "game_over"
        return seq

    for player in (bo, troll):
        await player.ok("race.join", race=race)
    await ada.ok("race.start", race=race)
    games = [(await player.push("event"))["game"] for player in (bo, troll)]
    await then_die("race.lock")
    await cy.refused("forbidden", "race.join", race=race)
    await then_die("race.lock", locked=False)
    await cy.ok("race.join", race=race)

    for player, game, action in [
        (troll, games[1], then_die("race.remove", player=troll.player["id"])),
        (bo, games[0], then_die("race.end")),
    ]:
        drawing = asyncio.create_task(draw_for_ever(player, game))
        await player.push("event", lambda event: event["seq"] > 10)
        final = await action
        log = await service.stored(game)
        assert (log[-1]["outcome"], log[-1]["seq"]) == ("stopped", await drawing + 1)
        assert player.events(game) == log
    await troll.refused("forbidden", "race.join", race=race)
    await cy.push("event", lambda event: event.get("outcome") == "stopped")
    moves = {one["player"]["name"]: one["moves"] for one in final["standings"]}
    assert (final["state"], moves) == ("finished", {"Bo": len(log) - 2, "Cy": 0})
    for game in games:
        assert verify((await west.get(f"/api/games/{game}")).body).outcome == "stopped"
