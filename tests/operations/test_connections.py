"""Connections that are too many, too slow, or dead."""

import asyncio
import contextlib
from functools import partial

import pytest

from kibitz_protocol import Player
from tests.operations.tools import HANDSHAKE, Wire, get, metrics
from tests.support.cases import DEAD, WIN
from tests.support.club import LocalClub
from tests.support.process import until

PING_FRAME = b"\x89\x00"


async def dropped(club, reason):
    return (await metrics(club)).get(f"kibitz_drops_total:{reason}", 0)


@pytest.mark.parametrize("setting", ["max_connections", "max_address_connections"])
async def test_one_socket_too_many_is_closed_with_1013(limited, setting):
    async with limited(**{setting: 2}) as club:
        ada, bo = await club.player(), await club.player()
        assert await (await club.visitor()).closed() == 1013
        assert (await club.get("/healthz")).status == 200
        await ada.ok("ping")
        bo.drop()

        async def let_in():
            with contextlib.suppress(ConnectionError):
                return await club.player()

        await until(let_in)


@pytest.mark.parametrize("setting", ["max_connections", "max_address_connections"])
async def test_silent_connections_make_way_for_a_visitor(limited, setting):
    async with limited(**{setting: 2}, handshake_ms=600_000) as club:
        ada = await club.player()
        with Wire(club.url) as oldest, Wire(club.url) as newer:
            await club.player()
            assert await oldest.read() == b""
            await newer.send(get("/healthz"))
            assert b" 200 " in await newer.read(until=b"}")
        await ada.ok("ping")


async def test_connections_from_a_proxy_dont_crowd_each_other_out(limited):
    async with limited(proxies=1, max_address_connections=1) as club:
        with Wire(club.url) as first, Wire(club.url) as second:
            for wire in (second, first):
                await wire.send(get("/healthz"))
                assert b" 200 " in await wire.read(until=b"}")


@pytest.mark.parametrize("proxies", [0, 1])
async def test_a_handshake_has_a_time_limit(sqlite_url, proxies):
    async def trickle(wire):
        with contextlib.suppress(ConnectionError):
            for _ in range(1500):
                await wire.send(b"a")
                await asyncio.sleep(0.02)

    async with LocalClub(sqlite_url, handshake_ms=400, proxies=proxies) as club:
        with Wire(club.url, HANDSHAKE) as prompt, Wire(club.url, get("/healthz")) as kept:
            await prompt.read(until=b"\r\n\r\n")
            await kept.read(until=b"}")
            with Wire(club.url) as silent, Wire(club.url, b"GET /ws HTTP/1.1\r\nX: ") as slow:
                assert await asyncio.gather(silent.read(), slow.read(), trickle(slow)) == [
                    b"",
                    b"",
                    None,
                ]
            await prompt.send(b"\x89\x80\0\0\0\0")
            assert b"\x8a\x00" in await prompt.read(until=b"\x8a\x00")
            if proxies:  # A proxy may reuse a connection long afterwards.
                await kept.send(get("/healthz"))
            assert (b" 200 " in await kept.read(until=b"}")) == bool(proxies)


async def test_the_servers_own_slowness_doesnt_count_against_a_request(sqlite_url, monkeypatch):
    async with LocalClub(sqlite_url, handshake_ms=300) as club:
        monkeypatch.setattr(club.inside.database, "healthy", partial(asyncio.sleep, 0.6, True))
        with Wire(club.url, get("/healthz")) as wire:
            assert b" 200 " in await wire.read(until=b"}")


@pytest.mark.parametrize("download", ["csv", "record"])
async def test_a_reader_who_stalls_is_dropped(sqlite_url, download):
    async with LocalClub(sqlite_url, handshake_ms=400) as club:
        ada = await club.player()
        if download == "record":
            path = f"/api/games/{(game := await ada.start(DEAD))}"
            await ada.play(game, ["draw"] * 1000)
        else:
            race = (await ada.ok("race.create", variant="klondike", deal=WIN["deal"]))["race"]["id"]
            path = f"/api/races/{race}/standings.csv"
            await ada.ok("race.join", race=race)
            boards = club.inside.races.loaded[race].standings
            seat = boards.entries[ada.player["id"]]
            boards.update(
                seat._replace(player=Player(id=f"{n:024}", name="Ada" * 10, bot=False))
                for n in range(5000)
            )
        whole, before = (await club.get(path)).body, await dropped(club, "stalled")

        async def gone():
            return await dropped(club, "stalled") > before

        with Wire(club.url, get(path)) as wire:
            await until(gone)
            assert len(await wire.read()) < len(whole)


async def test_everyone_is_pinged_and_only_the_dead_are_dropped(sqlite_url):
    async with LocalClub(sqlite_url, ping_ms=200) as club:
        ada = await club.player()
        game = await ada.start(DEAD)
        with Wire(club.url, HANDSHAKE) as dead:
            assert (await dead.read()).endswith(b"\r\n\r\n" + PING_FRAME * 2)
        assert await ada.play(game, ["draw"]) == 2


async def test_a_peer_that_keeps_talking_is_pinged_too(sqlite_url):
    request = b'{"type":"ping","id":1}'
    async with LocalClub(sqlite_url, ping_ms=200) as club:
        with Wire(club.url, HANDSHAKE) as talker:
            heard = await talker.read(until=b"\r\n\r\n")
            async with asyncio.timeout(20):
                while heard.count(PING_FRAME) < 4:
                    await talker.send(bytes([0x81, 0x80 | len(request), 0, 0, 0, 0]) + request)
                    heard += await talker.read(until=b"}")
                    await asyncio.sleep(0.01)
            assert heard.count(b'"ok"') > 1
