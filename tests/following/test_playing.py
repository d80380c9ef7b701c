"""What a player is playing, as those who watch them are told."""

import asyncio
from contextlib import aclosing

import pytest

from kibitz_client import NotFound
from kibitz_server.lobby import channels
from kibitz_server.lobby.candidates import LIVE_MS, LIVELY_MS
from tests.races.conftest import Races
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub


class Fan:
    def __init__(self, peer):
        self.peer, self._seen = peer, 0

    @classmethod
    async def of(cls, club, star):
        fan = cls(await club.visitor())
        fan.first = (await fan.peer.ok("player.watch", player=star.player["id"]))["playing"]
        return fan

    async def next(self):
        await self.peer.push("playing", lambda _: len(self.peer.pushes("playing")) > self._seen)
        self._seen += 1
        return self.peer.pushes("playing")[self._seen - 1]["playing"]

    async def next_game(self):
        return (await self.next())["game"]


async def test_a_fan_hears_of_each_public_game_and_of_its_race(any_club):
    club, ada = any_club, await any_club.player()
    fan = await Fan.of(club, ada)
    assert fan.first == {"player": ada.player, "game": None, "race": None}
    game = await ada.start(DEAD)
    assert await fan.next() == {"player": ada.player, "game": game, "race": None}
    assert (await Fan.of(club, ada)).first["game"] == game
    await ada.ok("resign", game=game)
    assert await fan.next_game() is None

    race, (game,) = await Races(club).running(ada)
    assert await fan.next() == {"player": ada.player, "game": game, "race": race}
    await ada.ok("race.end", race=race)
    assert await fan.next() == fan.first
    await fan.peer.refused("not_found", "player.watch", player="nobody")
    await fan.peer.refused("not_found", "player.watch", player=game)


async def test_no_other_game_shows_or_changes_when_the_channel_is_read(any_club, monkeypatch):
    club, ada = any_club, await any_club.player()
    public = await ada.start(DEAD)
    fan, heard = await Fan.of(club, ada), []
    monkeypatch.setattr(club.inside.game_cache, "public_game_changed", heard.append)
    await club.set_time(club.clock.now + 2 * LIVELY_MS)
    for audience in ["link", "nobody"] * 3:
        await ada.play(await ada.start(DEAD, audience=audience), ["draw"])
    _, (hidden,) = await Races(club).running(ada, audience="link")
    await ada.play(hidden, ["draw"])
    assert not heard and (await Fan.of(club, ada)).first == fan.first
    await ada.ok("resign", game=public)
    assert await fan.next_game() is None


async def test_a_channel_stays_with_the_game_that_is_being_played(club):
    ada = await club.player()
    older = await ada.start(DEAD)
    club.clock.now += 1
    newer = await ada.start(DEAD)
    fan = await Fan.of(club, ada)
    club.clock.now += 1000
    await ada.play(older, ["draw"])
    assert fan.first["game"] == (await Fan.of(club, ada)).first["game"] == newer
    club.clock.now += LIVELY_MS
    await ada.play(older, ["draw"], 2)
    assert await fan.next_game() == older
    club.clock.now += LIVE_MS
    assert await fan.next_game() is None
    await ada.play(newer, ["draw"])
    assert await fan.next_game() == newer


async def test_watching_those_you_follow_is_apart_from_watching_one(club):
    ada, bo, me = await club.player(), await club.player(), await club.player()
    game = await bo.start(DEAD)
    for one in (ada, bo):
        club.clock.now += 1
        await me.ok("follow", player=one.player["id"])
    for _twice in range(2):
        playing = (await me.ok("following.watch"))["playing"]
        await me.ok("player.watch", player=ada.player["id"])
    assert [one["game"] for one in playing] == [game, None]
    await bo.ok("resign", game=game)
    assert (await (fan := Fan(me)).next())["player"] == bo.player

    await me.ok("following.unwatch")
    await bo.start(DEAD)
    game = await ada.start(DEAD)
    assert await fan.next_game() == game
    await me.ok("player.unwatch", player=ada.player["id"])
    assert not club.inside.channels._channels


async def test_channels_have_limits(ready_sqlite_url, monkeypatch):
    monkeypatch.setattr(channels, "MOST_CHANNELS", 2)
    async with LocalClub(ready_sqlite_url, max_subscriptions=1) as club:
        stars = [(await club.player()).player["id"] for _ in range(3)]
        fans = [await club.visitor() for _ in range(3)]
        await fans[0].ok("player.watch", player=stars[0])
        await fans[0].refused("limit", "player.watch", player=stars[1])
        await fans[1].ok("player.watch", player=stars[1])
        await fans[2].refused("limit", "player.watch", player=stars[2])
        await fans[2].ok("player.watch", player=stars[1])


async def test_the_librarys_channel_goes_from_game_to_game_across_a_restart(club):
    ada, fan = await club.client(), await club.client(guest=True)
    first = await ada.start(deal=DEAD["deal"])
    async with aclosing(fan.channel(ada.player.id)) as games:
        assert (await anext(games)).id == first.id
        await first.resign()
        coming = asyncio.ensure_future(anext(games))
        async with aclosing(fan.playing(ada.player.id)) as changes:
            race = await ada.create_race(deal=WIN["deal"])
            await race.join()
            await race.start()
            await club.set_time(race.state.starts_at)
            while (await anext(changes)).race != race.id:
                pass
        await (await race.game()).resign()
        await club.restart()
        last = await ada.start(deal=DEAD["deal"])
        while (shown := await coming).id != last.id:  # The race's game unseals as it ends.
            assert shown.state.race == race.id and shown.over
            coming = anext(games)
    await fan.lobby()
    assert not club.inside.channels._channels
    with pytest.raises(NotFound):
        await anext(fan.playing("nobody"))


async def test_the_librarys_channel_lets_go_of_games_that_were_abandoned(ready_sqlite_url):
    async with LocalClub(ready_sqlite_url, max_subscriptions=2) as club:
        ada, fan = await club.player(), await club.client(guest=True)
        async with aclosing(fan.channel(ada.player["id"])) as games:
            for _ in range(3):
                club.clock.now += 1
                game = await ada.start(DEAD)
                await ada.ok("unwatch", game=game)
                assert (await anext(games)).id == game
