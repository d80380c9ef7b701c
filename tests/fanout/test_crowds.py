"""What a crowd costs the store, and what a game costs in memory."""

import asyncio
import weakref
from functools import partial

from kibitz_protocol import Player
from kibitz_server.contests import steps
from kibitz_server.games import cache
from kibitz_server.ids import new_id
from kibitz_server.store import players
from kibitz_server.store.devices import NewDevice
from tests.fanout.readers import metric, seqs
from tests.support.cases import DEAD, WIN


async def test_a_stampede_costs_one_load(club):
    ada = await club.player()
    game = await ada.start(WIN)
    last = await ada.play(game, WIN["moves"][:30])
    await club.restart()
    fans = await asyncio.gather(*(club.visitor() for _ in range(200)))
    loads = metric("game_loads_total")
    await asyncio.gather(*(fan.ok("watch", game=game, since=25) for fan in fans))
    assert metric("game_loads_total") == loads + 1
    assert all(seqs(fan, game) == [*range(26, last + 1)] for fan in fans)


async def test_a_race_of_a_thousand_is_dealt_in_one_commit(club):
    host, inside = await club.player(), club.inside
    race = (await host.ok("race.create", variant=WIN["variant"], deal=WIN["deal"]))["race"]["id"]
    others = [Player(id=new_id(), name="Entrant", bot=False) for _ in range(999)]
    new = [(one, NewDevice(one.id, "only", None, one.id, 0)) for one in others]
    await inside.database.write(partial(players.add, new=new))
    room = await inside.races.get(race)
    await asyncio.gather(
        *(
            inside.races.change(room, partial(steps.join, player=one, most=2000), one.id)
            for one in others
        )
    )
    await host.ok("race.join", race=race)
    starts_at = (await host.ok("race.start", race=race))["race"]["starts_at"]
    commits = metric("commit_seconds_count")
    await club.set_time(starts_at)
    await host.push("event")
    # The server's own scheduler may try too, and find it done.
    assert metric("commit_seconds_count") - commits in (1, 2)
    standings = (await inside.races.get(race)).standings.top(2000).standings
    assert len({one.game for one in standings} - {None}) == 1000


async def test_an_idle_game_leaves_memory_and_a_watched_one_stays(club, monkeypatch):
    monkeypatch.setattr(cache, "IDLE_SECONDS", -1)
    ada, loaded = await club.player(), club.inside.game_cache.games
    idle, watched = await ada.start(DEAD), await ada.start(DEAD)
    seq = await ada.play(idle, ["draw"] * 3)
    table = weakref.ref(loaded[idle])
    await ada.ok("unwatch", game=idle)
    await club.inside.game_cache.sweep()
    assert list(loaded) == [watched] and table() is None
    assert await ada.play(idle, ["draw"], seq) == seq + 1
