"""Other people's games and races neither crowd a visitor out nor make their requests dearer."""

import sqlite3
from dataclasses import replace
from functools import partial

from sqlalchemy import create_engine

from kibitz_server.ids import new_id
from kibitz_server.lobby import candidates, feed
from kibitz_server.settings import LOBBY_SHARE
from kibitz_server.store import periods, players, races
from tests.support.cases import DEAD
from tests.support.club import LocalClub

TERMS = {"variant": "klondike", "deal": DEAD["deal"]}


async def test_one_address_cant_crowd_others_out_of_the_lobby(sqlite_url, monkeypatch):
    for module in (feed, candidates):
        monkeypatch.setattr(module, "LISTED", 10)
    async with LocalClub(sqlite_url, rate_limits=True, proxies=1) as club:

        async def arrive(address):
            club.clock.now += 1
            player = await club.player_at(address, name=f"From {address}")
            await player.ok("start", **TERMS)
            await player.ok("race.create", **TERMS)
            return player

        for address in [*range(2, 7), *[1] * 15]:
            player = await arrive(address)
        shown = await player.ok("lobby.watch")
        for listing, who in ((shown["games"], "player"), (shown["races"], "host")):
            flood = [one[who]["name"] == "From 1" for one in listing]
            assert (len(flood), sum(flood[:8]), flood[8:]) == (10, LOBBY_SHARE, [True, True])
        some = await player.ok("lobby.watch", top=2)
        assert (some["games"], some["races"]) == (shown["games"][:2], shown["races"][:2])


async def test_the_lobby_hello_and_the_chores_read_no_more_among_ten_times_the_races(
    club, tmp_path
):
    ada, bo = await club.player(), await club.player()
    mine = (await ada.ok("race.create", **TERMS))["race"]["id"]
    await ada.ok("race.join", race=mine)
    theirs = (await bo.ok("race.create", **TERMS))["race"]["id"]
    (row,) = await club.inside.database.read(races.get, [theirs])
    file, steps = sqlite3.connect(tmp_path / "kibitz.db"), []
    file.set_progress_handler(lambda: steps.append(1), 10)

    async def work_among(count):
        new = [replace(row, id=new_id(), created_at=n) for n in range(count)]
        done = {"state": "finished", "ranks_stored": True, "host": None, "due_at": None}
        new += [replace(row, id=new_id(), **done) for _ in range(count)]
        await club.inside.database.write(partial(races.add, new=new))
        steps.clear()
        assert len(races.public(connection, 50, [], now=0, gone_before=-1)) == 50
        assert races.public(connection, 50, [], now=2**50, gone_before=2**50) == []
        assert (races.without_ranks(connection, 1), periods.next_unscored(connection)) == ([], None)
        assert players.unfinished(connection, [ada.player["id"]]) == [([], [mine], [])]
        return len(steps)

    with create_engine("sqlite://", creator=lambda: file).connect() as connection:
        few, many = await work_among(300), await work_among(2700)
    file.close()
    assert many <= few * 1.1


async def test_asking_for_the_lobby_again_looks_at_few_games(club, monkeypatch):
    for module in (feed, candidates):
        monkeypatch.setattr(module, "LISTED", 5)
    monkeypatch.setattr(feed, "TICK_SECONDS", 3600)
    monkeypatch.setattr(club.inside.lobby, "_shortlisted_at", float("-inf"))
    ada, looks = await club.player(), []
    for _ in range(40):
        await ada.start(DEAD)
    await ada.ok("lobby.watch")
    club.clock.now += 1
    newest = await ada.start(DEAD)
    monkeypatch.setattr(feed.access, "in_lobby", lambda game: looks.append(game.id) or True)
    assert newest in [game["id"] for game in (await ada.ok("lobby.watch"))["games"]]
    assert len(set(looks)) <= 10


async def test_only_a_new_public_race_counts_against_the_share(sqlite_url):
    async with LocalClub(sqlite_url, rate_limits=True) as club:
        ada, bo = await club.player(), await club.player()
        for _ in range(LOBBY_SHARE):
            await ada.refused("unavailable", "race.create", variant="klondike")
            await ada.ok("race.create", **TERMS, key="once")
            await ada.ok("race.create", **TERMS, audience="link")
        race = (await bo.ok("race.create", **TERMS))["race"]["id"]
        assert not club.inside.races.loaded[race].row.surplus
